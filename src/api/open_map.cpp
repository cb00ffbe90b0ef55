#include "api/open_map.h"

#include "api/data.h"
#include "api/games.h"
#include "core/text.h"
#include "exchange/elevation.h"

namespace orogen {
namespace {

const Game* recognise(const Path& path) {
  const Bytes head = std::filesystem::is_directory(path) ? Bytes() : read_file_head(path, 4096);
  const Game* surest = nullptr;
  Match best = Match::no;
  for (const Game* game : games()) {
    if (const Match match = game->recognise(path, head); match > best) {
      best = match;
      surest = game;
    }
  }
  return surest;
}

std::string game_titles() {
  std::string titles;
  for (const Game* game : games())
    titles.append(titles.empty() ? "" : game == games().back() ? " or " : ", ").append(game->title);
  return titles;
}

}  // namespace

bool looks_like_map(const Path& path) { return std::filesystem::exists(path) && recognise(path) != nullptr; }

OpenMap open_map(const Path& what, const OpenOptions& options, Report& report) {
  std::error_code unreadable;
  const bool exists = std::filesystem::exists(what, unreadable);
  const Game* game = exists ? recognise(what) : nullptr;
  const Vfs data = mount_data(options, report);
  if (game != nullptr) return {game->open(what, data, options, report), game, what};
  for (const Game* candidate : games()) {
    if (candidate->open_named == nullptr || std::filesystem::is_regular_file(what, unreadable)) continue;
    if (MapRef map = candidate->open_named(what.string(), data, options, report))
      return {std::move(map), candidate, what};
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
  fail(ErrorCode::bad_file, "{}: {} map of {}", what.string(),
       std::filesystem::is_directory(what) ? "the folder holds no" : "not a", game_titles());
}

void refuse_to_overwrite(const Path& input, const Path& out) {
  if (same_file(input, out))
    fail(ErrorCode::bad_argument, "{}: the output is the input; only `edit --in-place` may change that", out.string());
}

GridWindow window_covering(const Rectangle& region, const GridFrame& frame, GridSize cells) {
  const DVec2 a = frame.to_cell({region.x0, region.y0}) + 0.5;
  const DVec2 b = frame.to_cell({region.x1, region.y1}) + 0.5;
  const int x = floor_within(std::min(a.x, b.x), 0, cells.width);
  const int y = floor_within(std::min(a.y, b.y), 0, cells.height);
  const GridSize size{floor_within(std::max(a.x, b.x), 0, cells.width) - x,
                      floor_within(std::max(a.y, b.y), 0, cells.height) - y};
  if (size.width == 0 || size.height == 0) {
    const DVec2 far_corner = frame.to_world({cells.width, cells.height});
    fail(ErrorCode::bad_argument, "--region {},{},{},{} covers no cell of the map, which spans {},{},{},{}", region.x0,
         region.y0, region.x1, region.y1, frame.origin.x, frame.origin.y, far_corner.x, far_corner.y);
  }
  return {x, y, size};
}

}  // namespace orogen
