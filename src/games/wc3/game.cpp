#include "games/wc3/game.h"

#include "core/text.h"
#include "games/wc3/create/create.h"
#include "games/wc3/map.h"
#include "games/wc3/verbs.h"
#include "vfs/mpq.h"

namespace orogen::wc3 {
namespace {

bool is_map_extension(std::string_view extension) { return extension == ".w3x" || extension == ".w3m"; }

Match recognise(const Path& path, ByteView head) {
  const std::string extension = extension_of(path);
  const bool named = is_map_extension(extension) || extension == ".w3e" || extension == ".w3n";
  if (fs::is_directory(path)) {
    if (find_ignoring_case(path, member::terrain)) return Match::by_content;
    return named || find_ignoring_case(path, member::info) ? Match::by_name : Match::no;
  }
  if (as_text(head).starts_with("W3E!") || as_text(head).starts_with("HM3W")) return Match::by_content;
  try {
    if (as_text(head).starts_with("MPQ") && open_mpq(path)->contains(member::terrain)) return Match::by_content;
  } catch (const Error&) {
    return named ? Match::by_name : Match::no;  // Opening it will say what is wrong.
  }
  return named ? Match::by_name : Match::no;
}

std::vector<std::string> maps_in(const Archive& archive, const GamePath& folder) {
  std::vector<std::string> names;
  for (const ArchiveEntry& entry : archive.list(folder)) {
    if (is_map_extension(GamePath(entry.name).extension())) names.push_back(entry.name);
  }
  return names;
}

// By its path, its file name, or its name without the number of players: "BootyBay" for "Maps/(2)BootyBay.w3m".
bool answers_to(const GamePath& map, const GamePath& wanted) {
  const std::string stem(map.with_extension("").filename());
  return map == wanted || map.filename() == wanted.text() || stem == wanted.text() ||
         stem.substr(stem.find(')') + 1) == wanted.text();
}

MapRef open_inside(const Archive& outer, const std::string& name, const Vfs& data, Report& report) {
  const std::string full_name = outer.name() + "/" + name;
  const ArchiveRef archive = open_mpq(outer.read(name).value_or(Bytes()), full_name);
  const Form form = fs::is_regular_file(full_name) ? Form::archive : Form::nested;
  return make_map(open_version(form, full_name, archive, data, report));
}

MapRef open_campaign(const ArchiveRef& campaign, const std::vector<std::string>& maps, Vfs data,
                     const OpenOptions& options, Report& report) {
  data.mount(campaign);
  std::string names;
  for (const std::string& name : maps) {
    if (options.map.empty() ? maps.size() == 1 : answers_to(name, options.map)) {
      return open_inside(*campaign, name, data, report);
    }
    names += (names.empty() ? "" : ", ") + name;
  }
  fail(ErrorCode::not_found, "{}: choose one of its maps with --map: {}", campaign->name(), names);
}

MapRef open(const Path& path, const Vfs& data, const OpenOptions& options, Report& report) {
  if (fs::is_directory(path)) {
    return make_map(open_version(Form::folder, path, open_folder(path), data, report));
  }
  if (as_text(read_file_head(path, 4)) == "W3E!" || (extension_of(path) == ".w3e" && !is_mpq(path))) {
    return make_map(open_version(Form::terrain_file, path, nullptr, data, report));
  }
  const ArchiveRef archive = open_mpq(path);
  if (!archive->contains(member::terrain)) {
    const std::vector<std::string> maps = maps_in(*archive, {});
    if (!maps.empty()) return open_campaign(archive, maps, data, options, report);
  }
  return make_map(open_version(Form::archive, path, archive, data, report));
}

MapRef open_named(std::string_view name, const Vfs& data, const OpenOptions& /*options*/, Report& report) {
  if (data.holder("TerrainArt/Terrain.slk") == nullptr) return nullptr;
  for (const ArchiveRef& archive : data.archives()) {
    for (const std::string& map : maps_in(*archive, "Maps")) {
      if (answers_to(map, name)) return open_inside(*archive, map, data, report);
    }
  }
  return nullptr;
}

std::optional<SurfaceClass> class_of_tile(std::string_view id) {
  const StockTile* tile = find_stock_tile(id);
  return tile != nullptr ? std::optional(tile->kind) : std::nullopt;
}

}  // namespace

const Game& game() {
  static const Game row{.name = "wc3",
                        .title = "Warcraft III",
                        .extensions = {".w3x", ".w3m", ".w3e"},
                        .recognise = recognise,
                        .open = open,
                        .open_named = open_named,
                        .mount = mount_install,
                        .limits = map_limits,
                        .surface_class = class_of_tile,
                        .create = create_map,
                        .archive_prefix = prefix_for,
                        .has_fixed_cell = true,
                        .new_frame = new_map_frame,
                        .new_maps_resize = true,
                        .draft = draft_map,
                        .verbs = own_verbs};
  return row;
}

}  // namespace orogen::wc3
