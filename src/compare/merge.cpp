#include "compare/merge.h"

#include "compare/diff.h"
#include "compare/merge_parts.h"

namespace orogen {
namespace {

// What `resize` would make the one grid into the other with, if they line up.
std::optional<Growth> growth_between(const Map& from, const Map& to) {
  constexpr double slack = 1e-3;  // Cells.
  const GridFrame frame = from.frame();
  const DVec2 low = frame.to_cell(to.frame().origin);
  const DVec2 high = frame.to_cell(to.frame().to_world(Extent::of(to.cells()).high));
  const glm::ivec2 first(glm::clamp(glm::round(low), -1e6, 1e6));
  const glm::ivec2 last = first + glm::ivec2(to.cells().width, to.cells().height);
  if (!(glm::distance(low, DVec2(first)) < slack && glm::distance(high, DVec2(last)) < slack)) return std::nullopt;
  return Growth{-first.x, -first.y, last.x - from.cells().width, last.y - from.cells().height};
}

bool same_grid(const Map& a, const Map& b) { return growth_between(a, b) == Growth(); }

bool is_unchanged(const OpenMap& side, const OpenMap& base, Report& report) {
  return same_grid(*base.map, *side.map) && !layers_differ(*side.map, *base.map, report) &&
         compare_maps(base, side, report).changes.empty();
}

// Null if it cannot be brought there.
MapRef on_grid_of(const MapRef& map, const Map& model, Report& report) {
  const std::optional<Growth> growth = growth_between(*map, model);
  if (!growth) return nullptr;
  try {
    return *growth == Growth() ? map : map->resized(*growth, report);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::unsupported && error.code() != ErrorCode::bad_argument) throw;
    return nullptr;
  }
}

}  // namespace

Merge merge_maps(const OpenMap& base, const OpenMap& ours, const OpenMap& theirs, Report& report) {
  for (const OpenMap* side : {&ours, &theirs}) {
    if (side->game == base.game) continue;
    fail(ErrorCode::bad_argument, "{} is a map of {} and {} one of {}; only versions of one map can be merged",
         base.path.string(), base.game->title, side->path.string(), side->game->title);
  }
  // This also carries what no layer tells. A mesh is left to its game, which must keep ours' companion files its own.
  const bool can_take_whole = !ours.map->is_mesh() || !same_grid(*base.map, *theirs.map);
  if (can_take_whole && is_unchanged(ours, base, report)) return {theirs.map};

  Merge merge;
  const bool we_resized = !same_grid(*base.map, *ours.map);
  if (we_resized && !same_grid(*base.map, *theirs.map) && !same_grid(*ours.map, *theirs.map))
    merge.conflicts.push_back({"grid", "both changed the map's size"});
  const Map& grid = we_resized ? *ours.map : *theirs.map;
  const MergeSides sides{on_grid_of(base.map, grid, report), on_grid_of(ours.map, grid, report),
                         on_grid_of(theirs.map, grid, report)};
  if (!sides.base || !sides.ours || !sides.theirs) {
    if (is_unchanged(theirs, base, report)) return {ours.map};
    return {ours.map, {{"grid", "the maps' grids do not line up, so nothing of theirs was taken"}}};
  }
  merge.map = sides.ours->merged_rest(*sides.base, *sides.theirs, merge.conflicts, report);
  merge.map = merge_layers(std::move(merge.map), sides, merge.conflicts, report);
  merge.map = merge_objects(merge.map, sides, merge.conflicts, report);
  return merge;
}

}  // namespace orogen
