#include "world/open_map.h"

#include <fstream>

#include "core/edit_lock.h"
#include "core/run_guards.h"
#include "core/text.h"
#include "exchange/elevation.h"
#include "world/contract.h"
#include "world/data.h"
#include "world/games.h"

namespace orogen {
namespace {

// A folder that only looks like one game's, and holds another's maps too, is a collection.
void refuse_mixed_folder(const Path& folder, const Game& likely) {
  std::set<Path> own;
  std::set<Path> foreign;
  for (const auto& entry : fs::directory_iterator(folder)) {
    const Game* game = entry.is_regular_file() ? game_writing(entry.path()) : nullptr;
    if (game != nullptr && game->recognise(entry.path(), read_file_head(entry.path(), 4096)) == Match::by_content)
      (game == &likely ? own : foreign).insert(entry.path().filename());
  }
  if (own.empty() || foreign.empty()) return;
  fail(ErrorCode::bad_argument, "{}: the folder holds maps of several games; name one, such as {} or {}",
       folder.string(), own.begin()->string(), foreign.begin()->string());
}

const Game* recognise(const Path& path) {
  const bool is_folder = fs::is_directory(path);
  if (is_folder) check_readable_folder(path);
  const Bytes head = is_folder ? Bytes() : read_file_head(path, 4096);
  const Game* surest = nullptr;
  Match best = Match::no;
  for (const Game* game : games()) {
    if (const Match match = game->recognise(path, head); match > best) {
      best = match;
      surest = game;
    }
  }
  if (is_folder && best == Match::by_name) refuse_mixed_folder(path, *surest);
  return surest;
}

// Points to the likeliest map further down, such as in World/Maps, looking at no more files than is quick.
std::string hint_at_map_below(const Path& folder) {
  std::set<std::pair<bool, Path>> found;  // Whole maps come before their parts.
  std::error_code unreadable;
  int budget = 500;
  for (fs::recursive_directory_iterator entry(folder, unreadable), end; entry != end && --budget > 0;
       entry.increment(unreadable)) {
    if (!entry->is_regular_file(unreadable) || !std::ifstream(platform::system_path(entry->path()))) continue;
    const Bytes head = read_file_head(entry->path(), 4096);
    const auto takes = [&](const Game* game) { return game->recognise(entry->path(), head) == Match::by_content; };
    if (std::ranges::any_of(games(), takes)) found.emplace(game_writing(entry->path()) == nullptr, entry->path());
  }
  return found.empty() ? "" : fmt::format("; did you mean {}?", found.begin()->second.string());
}

std::string game_titles() {
  std::string titles;
  for (const Game* game : games())
    titles.append(titles.empty() ? "" : game == games().back() ? " or " : ", ").append(game->title);
  return titles;
}

}  // namespace

bool looks_like_map(const Path& path) { return fs::exists(path) && recognise(path) != nullptr; }

OpenMap open_map(const Path& what, const OpenOptions& options, Report& report) {
  check_options(options);
  std::error_code unreadable;
  const bool exists = fs::exists(what, unreadable);
  if (unreadable == std::errc::permission_denied)
    fail(ErrorCode::io, "{}: cannot read: {}", what.string(), unreadable.message());
  const Game* game = exists ? recognise(what) : nullptr;
  const Vfs data = mount_data(options, report);
  const auto kept = std::make_shared<const OpenOptions>(options);
  const auto stamps = std::make_shared<FileStamps>();
  stamps->add(what);  // Before it is read, so that no change can slip in between.
  const auto opened = [&](MapRef map, const Game* own) {
    for (const Path& file : map->files()) {
      stamps->add(file);
      InputGuard::note_input(file);
    }
    return OpenMap{std::move(map), own, what, kept, stamps};
  };
  if (game != nullptr) return opened(game->open(what, data, options, report), game);
  for (const Game* candidate : games()) {
    if (candidate->open_named == nullptr || fs::is_regular_file(what, unreadable)) continue;
    if (MapRef map = candidate->open_named(what.string(), data, options, report))
      return opened(std::move(map), candidate);
  }
  if (!exists) {
    std::vector<std::string> names;
    for (const Game* candidate : games()) {
      if (candidate->map_names != nullptr) std::ranges::move(candidate->map_names(data), std::back_inserter(names));
    }
    fail(ErrorCode::not_found, "{}: no such file or folder, and {}{}", what.string(),
         options.data.empty() ? "no --data to look the name up in" : "no map of that name in the game data",
         suggestion(what.string(), names));
  }
  if (is_elevation_file(what))
    fail(ErrorCode::unsupported, "{}: these are heights, not a map; `orogen convert` makes one of them", what.string());
  if (fs::is_directory(what))
    fail(ErrorCode::bad_file, "{}: the folder holds no map of {}{}", what.string(), game_titles(),
         hint_at_map_below(what));
  fail(ErrorCode::bad_file, "{}: not a map of {}", what.string(), game_titles());
}

void refuse_to_overwrite(std::span<const Path> inputs, const Path& out) {
  if (std::ranges::any_of(inputs, [&](const Path& input) { return same_file(input, out); }))
    fail(ErrorCode::bad_argument, "{}: the output is the input; only --in-place may change that", out.string());
}

void check_window(const OpenMap& open, const GridWindow& window) {
  const GridSize size = open.map->cells();
  if (std::min({window.x, window.y, window.cells.width, window.cells.height}) < 0 ||
      window.cells.width > size.width - window.x || window.cells.height > size.height - window.y) {
    fail(ErrorCode::bad_argument, "{}: a window of {}x{} cells at {},{} leaves the grid of {}x{}", open.path.string(),
         window.cells.width, window.cells.height, window.x, window.y, size.width, size.height);
  }
}

GridWindow window_covering(const Area& region, const GridFrame& frame, GridSize cells) {
  const DVec2 a = frame.to_cell({region.x0, region.y0}) + 0.5;
  const DVec2 b = frame.to_cell({region.x1, region.y1}) + 0.5;
  const int x = floor_within(std::min(a.x, b.x), 0, cells.width);
  const int y = floor_within(std::min(a.y, b.y), 0, cells.height);
  const GridSize size{floor_within(std::max(a.x, b.x), 0, cells.width) - x,
                      floor_within(std::max(a.y, b.y), 0, cells.height) - y};
  if (size.width == 0 || size.height == 0) {
    const DVec2 far_corner = frame.to_world({cells.width, cells.height});
    fail(ErrorCode::bad_argument, "the region {},{},{},{} covers no cell of the map, which spans {},{},{},{}",
         region.x0, region.y0, region.x1, region.y1, frame.origin.x, frame.origin.y, far_corner.x, far_corner.y);
  }
  return {x, y, size};
}

}  // namespace orogen
