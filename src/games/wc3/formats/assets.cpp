#include "games/wc3/formats/assets.h"

#include "image/decode.h"
#include "vfs/mpq.h"

namespace orogen::wc3 {
namespace {

constexpr std::array<std::string_view, 5> archives_in_patch_order{"War3.mpq", "War3Local.mpq", "War3x.mpq",
                                                                  "War3xLocal.mpq", "War3Patch.mpq"};
// Where an export from a CASC install keeps what the classic archives had at their root.
constexpr std::string_view casc_root = "war3.w3mod/";

bool is_casc_install(const Path& folder) {
  const std::optional<Path> build_info = find_ignoring_case(folder, ".build.info");
  if (!build_info) return false;
  const std::string text = read_text_file(*build_info);
  return text.find("/war3") != std::string::npos || text.find("|w3") != std::string::npos ||
         find_ignoring_case(folder, "Warcraft III Launcher.exe");
}

std::array<GamePath, 3> image_paths(const GamePath& path) {
  return {path.with_extension(".blp"), path.with_extension(".dds"), path.with_extension(".tga")};
}

}  // namespace

bool mount_install(const Path& folder, Vfs& data, Report& report) {
  bool is_install = false;
  for (const std::string_view name : archives_in_patch_order) {
    const std::optional<Path> path = find_ignoring_case(folder, name);
    if (!path) continue;
    is_install = true;
    mount_mpq_or_folder(*path, data, report);
  }
  if (!is_install && is_casc_install(folder)) {
    is_install = true;
    warn(report, "casc_install",
         "{}: Warcraft III 1.30 and later keep their files in CASC storage, which Orogen cannot read. Extract "
         "war3.w3mod with a CASC viewer and give that folder as the data, or give an install of 1.29 or earlier",
         folder.string());
  }
  if (is_install) data.mount(open_folder(folder));
  return is_install;
}

Assets::Assets(const ArchiveRef& imports, char tileset, const Vfs& data, Report& report) {
  if (imports) locations_.push_back({imports, ""});
  add_tileset_archives(tileset, data, report);
  override_count_ = locations_.size();
  for (const ArchiveRef& archive : data.archives()) {
    for (const std::string_view prefix : {std::string_view(), casc_root}) {
      const bool is_game = archive->contains(fmt::format("{}TerrainArt/Terrain.slk", prefix));
      if (is_game || prefix.empty()) locations_.push_back({archive, std::string(prefix)});
      has_game_ = has_game_ || is_game;
    }
  }
}

void Assets::add_tileset_archives(char tileset, const Vfs& data, Report& report) {
  const std::string packed = fmt::format("{}.mpq", tileset);
  for (const ArchiveRef& archive : data.archives()) {
    // Extracted data has a folder in its place. Listing an MPQ is slow, and none holds such a folder.
    for (const std::string& folder : {packed + "/", fmt::format("_tilesets/{}.w3mod/", tileset),
                                      fmt::format("{}_tilesets/{}.w3mod/", casc_root, tileset)}) {
      std::error_code ignored;
      if (fs::is_directory(archive->name(), ignored) && !archive->list(folder).empty()) {
        locations_.push_back({archive, folder});
      }
    }
    try {
      if (std::optional<Bytes> bytes = archive->read(packed)) {
        locations_.push_back({open_mpq(std::move(*bytes), archive->name() + "/" + packed), ""});
        return;
      }
    } catch (const Error& error) {
      warn(report, "bad_archive", "{}; it is left out", error.what());
    }
  }
}

std::optional<File> Assets::first_of(std::span<const Location> locations, std::span<const GamePath> paths) {
  for (const auto& [archive, prefix] : locations) {
    for (const GamePath& path : paths) {
      const GamePath member(prefix + path.text());
      if (auto bytes = archive->read(member)) return File{std::move(*bytes), archive->name() + "/" + member.text()};
    }
  }
  return std::nullopt;
}

bool Assets::contains(const GamePath& path) const {
  return std::ranges::any_of(locations_,
                             [&](const Location& at) { return at.archive->contains(at.prefix + path.text()); });
}

std::optional<File> Assets::find(const GamePath& path) const { return first_of(locations_, {&path, 1}); }

std::optional<File> Assets::find_image(const GamePath& path) const { return first_of(locations_, image_paths(path)); }

bool Assets::overrides_image(const GamePath& path) const {
  for (const auto& [archive, prefix] : std::span(locations_).first(override_count_)) {
    for (const GamePath& candidate : image_paths(path)) {
      if (archive->contains(prefix + candidate.text())) return true;
    }
  }
  return false;
}

std::optional<Texture> Assets::texture(const GamePath& path, std::string_view user, Report& report) const {
  try {
    if (const std::optional<File> file = find_image(path)) {
      return Texture{.name = path.text(), .source = file->name, .image = decode_image(file->bytes, file->name)};
    }
    if (has_game_) warn(report, "missing_texture", "{}, for {}, is not in the map or the game data", path.text(), user);
  } catch (const Error& error) {
    warn(report, "bad_texture", "{}; built-in art takes its place", error.what());
  }
  return std::nullopt;
}

const Slk* Assets::table(const GamePath& path, Report& report) const {
  const std::optional<Slk>& table = tables_.get(path, [&]() -> std::optional<Slk> {
    try {
      if (const std::optional<File> file = find(path)) return Slk(file->bytes, file->name);
    } catch (const Error& error) {
      warn(report, "bad_table", "{}; the stock values apply", error.what());
    }
    return std::nullopt;
  });
  return table ? &*table : nullptr;
}

}  // namespace orogen::wc3
