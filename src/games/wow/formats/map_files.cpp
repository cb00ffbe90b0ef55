#include "games/wow/formats/map_files.h"

#include <utility>

#include "core/text.h"
#include "games/wow/formats/client.h"

namespace orogen::wow {
namespace {

constexpr std::array<const char*, 9> map_endings{".wdt",     ".wdl",      ".tex",     ".wlw",    "_occ.wdt",
                                                 "_lgt.wdt", "_fogs.wdt", "_mpv.wdt", "_wmo.wdt"};

// The tile that a name such as "Azeroth_32_48" ends in.
std::optional<TileId> tile_named(std::string_view stem) {
  const std::vector<std::string_view> words = split(stem, '_');
  if (words.size() < 3) return std::nullopt;
  const auto number = [&](size_t from_end) {
    return static_cast<int>(
        std::clamp<int64_t>(parse_integer(words[words.size() - from_end]).value_or(-1), -1, map_tiles));
  };
  const TileId tile{number(1), number(2)};
  return tile.valid() ? std::optional(tile) : std::nullopt;
}

// A neighbour whose name merely starts the same, such as Azeroth_old.wdt, is another map.
bool is_map_ending(std::string_view ending, bool lone) {
  const auto is_tile = [&](std::string_view tail) {
    if (lone || !ending.ends_with(tail)) return ending == tail;
    const std::string_view stem = ending.substr(0, ending.size() - tail.size());
    return stem.starts_with('_') && std::ranges::count(stem, '_') == 2 && tile_named(stem).has_value();
  };
  return std::ranges::any_of(tile_endings, is_tile) ||
         (!lone && std::ranges::find(map_endings, ending) != map_endings.end());
}

Path folder_of(const Path& path) { return normal_path(fs::absolute(path)).parent_path(); }

std::optional<Path> folder_above_world(const Path& path) {
  for (Path folder = folder_of(path); folder.has_relative_path(); folder = folder.parent_path()) {
    if (equals_ignoring_case(folder.filename().string(), "World")) return folder.parent_path();
  }
  return std::nullopt;
}

// What the WDT beside a tile says, for one that has no blend map to show its form.
std::optional<bool> deep_alpha_beside(const Path& tile) {
  const std::string stem = tile.stem().string();
  if (!tile_named(stem)) return std::nullopt;
  const std::string name = stem.substr(0, stem.rfind('_', stem.rfind('_') - 1));
  const std::optional<Path> wdt = find_ignoring_case(folder_of(tile), name + ".wdt");
  try {
    return wdt ? std::optional(read_wdt(read_file(*wdt), name).has_deep_alpha()) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;  // It was not asked for, so its faults are not reported.
  }
}

}  // namespace

MapFiles::MapFiles(const Path& path, const Vfs& data, bool lone, Report& report)
    : name_(path.stem().string()), data_(data), path_(path), lone_(lone) {
  const std::optional<Path> root = folder_above_world(path);
  const bool in_client = root && mount_client(*root, data_, report);
  only_loose_ = lone || (!in_client && data.archives().empty());
  if (root && !in_client) data_.mount(open_folder(*root));
  const std::string prefix = to_lower(name_);
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(folder_of(path), unreadable)) {
    const std::string name = to_lower(entry.path().filename().string());
    if (name.starts_with(prefix) && is_map_ending(std::string_view(name).substr(prefix.size()), lone)) {
      loose_[name.substr(prefix.size())] = path.parent_path() / entry.path().filename();
    }
  }
  loose_[lone ? ".adt" : ".wdt"] = path;
}

MapFiles MapFiles::of_wdt(const Path& path, const Vfs& data, Report& report) {
  MapFiles files(path, data, false, report);
  files.find_tiles();
  return files;
}

MapFiles MapFiles::of_tile(const Path& path, const Vfs& data, Report& report) {
  MapFiles files(path, data, true, report);
  const std::string lower = to_lower(path.filename().string());
  for (const std::string_view part : std::span(tile_endings).subspan(1)) {
    const size_t length = lower.size() - std::min(part.size(), lower.size());
    if (lower.ends_with(part) && tile_named(lower.substr(0, length))) {
      fail(ErrorCode::unsupported, "{}: this part of a split tile holds no ground; open {}.adt", path.string(),
           files.name_.substr(0, length));
    }
  }
  const Cells stored =
      to_cells(read_adt(files.read(TileId(), Detail::heights), Detail::heights).stored_corner) / double{tile_cells} +
      0.5;
  const TileId tile =
      tile_named(files.name_)
          .value_or(TileId{floor_within(stored.y, 0, map_tiles - 1), floor_within(stored.x, 0, map_tiles - 1)});
  files.wdt_.tiles = files.tiles_ = {tile};
  files.stems_[tile] = "";
  files.deep_alpha_ = deep_alpha_beside(path);
  return files;
}

std::optional<MapFiles> MapFiles::named(std::string_view name, const Vfs& data) {
  std::string_view bare = name.substr(name.find_last_of("/\\") + 1);
  if (to_lower(bare).ends_with(".wdt")) bare.remove_suffix(4);
  MapFiles files(std::string(bare), data);
  const bool names_another_place =
      name.find_first_of("/\\") != std::string_view::npos && GamePath(name) != files.game_path(".wdt");
  if (names_another_place || !files.exists(".wdt")) return std::nullopt;
  files.find_tiles();
  return files;
}

void MapFiles::find_tiles() {
  const File file = read(".wdt").value();
  wdt_ = read_wdt(file.bytes, file.name);
  deep_alpha_ = wdt_.has_deep_alpha();
  stems_.clear();
  tiles_.clear();
  const auto consider = [&](const std::string& ending) {
    const std::string stem = ending.substr(0, ending.size() - 4);
    const std::optional<TileId> tile = ending.ends_with(".adt") ? tile_named(stem) : std::nullopt;
    if (tile && std::ranges::binary_search(wdt_.tiles, *tile) && exists(ending)) stems_[*tile] = stem;
  };
  for (const auto& [ending, path] : loose_) consider(ending);
  for (const auto& [ending, piece] : replaced_) consider(ending);
  // An MPQ may hold no list of its names, so it is asked for each tile.
  for (const TileId tile : only_loose_ ? std::vector<TileId>() : wdt_.tiles) {
    for (const int digits : {1, 2}) {
      const std::string stem = fmt::format("_{1:0{0}}_{2:0{0}}", digits, tile.column, tile.row);
      if (!has(tile) && exists(stem + ".adt")) stems_[tile] = stem;
    }
  }
  for (const auto& [tile, stem] : stems_) tiles_.push_back(tile);
}

bool MapFiles::came_from(const Path& path) const { return !path_.empty() && same_file(path, path_); }

GamePath MapFiles::game_path(const std::string& ending) const {
  return fmt::format("World/Maps/{0}/{0}{1}", name_, ending);
}

bool MapFiles::exists(const std::string& ending) const {
  const std::shared_lock lock(disk_->mutex);
  for (const Replacements* others : {&replaced_, &std::as_const(disk_->as_opened)}) {
    if (const auto found = others->find(ending); found != others->end()) return found->second.has_value();
  }
  return loose_.contains(ending) || (!only_loose_ && data_.holder(game_path(ending)) != nullptr);
}

std::vector<TileId> MapFiles::absent_tiles() const {
  std::vector<TileId> absent;
  std::ranges::set_difference(wdt_.tiles, tiles_, std::back_inserter(absent));
  return absent;
}

std::string MapFiles::stem(TileId tile) const {
  return lone_ ? "" : has(tile) ? stems_.at(tile) : fmt::format("_{}_{}", tile.column, tile.row);
}

std::optional<File> MapFiles::read(const std::string& ending) const {
  const std::shared_lock lock(disk_->mutex);
  for (const Replacements* others : {&replaced_, &std::as_const(disk_->as_opened)}) {
    const auto found = others->find(ending);
    if (found == others->end()) continue;
    return found->second ? std::optional(File{scratch().read(*found->second), spelling(ending)}) : std::nullopt;
  }
  return read_from_disk(ending);
}

std::optional<File> MapFiles::read_from_disk(const std::string& ending) const {
  if (const auto found = loose_.find(ending); found != loose_.end())
    return File{read_file(found->second), found->second.string()};
  return only_loose_ ? std::nullopt : data_.find(game_path(ending));
}

TileFiles MapFiles::read(TileId tile, Detail detail) const {
  std::optional<File> root = read(stem(tile) + ".adt");
  if (!root) fail(ErrorCode::not_found, "{}: the tile is absent", file_name(tile));
  if (detail == Detail::heights) return {std::move(*root)};
  return {std::move(*root), read(stem(tile) + "_tex0.adt"), read(stem(tile) + "_obj0.adt")};
}

std::optional<Wdl> MapFiles::read_wdl(Report& report) const {
  try {
    if (std::optional<File> file = read(".wdl")) return Wdl(std::move(file->bytes), file->name);
  } catch (const Error& error) {
    warn(report, "bad_horizon", "{}; the horizon is left out", error.what());
  }
  return std::nullopt;
}

std::vector<std::string> MapFiles::endings() const {
  std::set<std::string> found;
  for (const auto& [ending, path] : loose_) found.insert(ending);
  for (const auto& [ending, piece] : replaced_) found.insert(ending);
  std::erase_if(found, [&](const std::string& ending) { return !exists(ending); });
  for (const std::string ending : map_endings) {
    if (exists(ending)) found.insert(ending);
  }
  for (const auto& [tile, stem] : stems_) {
    for (const char* part : tile_endings) {
      if (exists(stem + part)) found.insert(stem + part);
    }
  }
  return {found.begin(), found.end()};
}

std::vector<Path> MapFiles::paths() const {
  std::vector<std::string> all = endings();
  std::ranges::stable_partition(all, [&](const std::string& ending) { return ending == (lone_ ? ".adt" : ".wdt"); });
  std::vector<Path> paths;
  std::set<Path> seen;
  for (const std::string& ending : all) {
    const GamePath member = game_path(ending);
    const auto loose = loose_.find(ending);
    const Archive* holder = loose == loose_.end() ? data_.holder(member) : nullptr;
    std::optional<Path> path = holder != nullptr ? holder->file_holding(member) : std::nullopt;
    if (loose != loose_.end()) path = loose->second;
    if (path && seen.insert(*path).second) paths.push_back(*path);
  }
  return paths;
}

std::string MapFiles::spelling(const std::string& ending) const {
  const auto found = loose_.find(ending);
  return found != loose_.end() ? found->second.filename().string() : name_ + ending;
}

MapFiles MapFiles::with(const Replacements& replacements) const {
  MapFiles files = *this;
  for (const auto& [ending, piece] : replacements) files.replaced_[ending] = piece;
  if (!lone_) files.find_tiles();
  return files;
}

std::set<std::string> MapFiles::out_of_step() const {
  const std::shared_lock lock(disk_->mutex);
  std::set<std::string> found;
  for (const auto& [ending, piece] : replaced_) found.insert(ending);
  for (const auto& [ending, piece] : disk_->as_opened) found.insert(ending);
  return found;
}

void MapFiles::overwrite(const std::set<std::string>& endings, const std::function<void()>& commit) const {
  const std::unique_lock lock(disk_->mutex);
  for (const std::string& ending : endings) {
    if (disk_->as_opened.contains(ending)) continue;
    const std::optional<File> file = read_from_disk(ending);
    disk_->as_opened.emplace(ending, file ? std::optional(scratch().append(file->bytes)) : std::nullopt);
  }
  commit();
}

std::map<TileId, std::string> unlisted_tiles(const MapFiles& files) {
  std::map<TileId, std::string> unlisted;
  if (files.is_lone_tile() || files.path().empty()) return unlisted;
  for (const std::string& ending : files.endings()) {
    const std::optional<TileId> tile =
        ending.ends_with(".adt") ? tile_named(ending.substr(0, ending.size() - 4)) : std::nullopt;
    if (tile && !files.has(*tile)) unlisted[*tile] = files.spelling(ending);
  }
  return unlisted;
}

bool has_distant_copies(const MapFiles& files) {
  return std::ranges::any_of(files.endings(), [](const std::string& ending) {
    return std::ranges::any_of(std::span(tile_endings).last(3),
                               [&](const char* tail) { return ending.ends_with(tail); });
  });
}

std::string describe_absent_tiles(const MapFiles& files) {
  constexpr size_t most_named = 4;
  const std::vector<TileId> absent = files.absent_tiles();
  if (absent.empty()) return {};
  std::string text = fmt::format("{} of the {} tiles that {} lists {} absent:", absent.size(), files.wdt().tiles.size(),
                                 files.spelling(".wdt"), absent.size() == 1 ? "is" : "are");
  for (size_t i = 0; i < std::min(most_named, absent.size()); ++i)
    text += (i > 0 ? ", " : " ") + files.file_name(absent[i]);
  return absent.size() > most_named ? text + ", ..." : text;
}

}  // namespace orogen::wow
