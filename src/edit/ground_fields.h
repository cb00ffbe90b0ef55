// What formulas and masks can ask of a map's ground. Each field keeps the map alive, and `report` must outlive it.
#pragma once

#include "map/map.h"

namespace orogen {

// The height in cells: a site's own where it brings one, else the map's.
FieldRef own_height(const Map& map, Report& report);
// Rise over run at the grid's vertices, and bilinear between them.
FieldRef slope_field(const Map& map, Report& report);
// Cells of liquid over the ground, or 0.
FieldRef depth_field(const Map& map, Report& report);
// 1 where the surface that shows most has this name or, if it has none, this class.
FieldRef surface_mask(const FieldRefOf<SurfaceMix>& surfaces, const Surface& surface);
// A class, or one of the game's own names. Throws Error(bad_argument), which calls the game `title`.
Surface surface_called(std::string_view name, const Map& map, std::string_view title, Report& report);

inline GridPlacement placement_of(const GridFrame& frame) {
  return {
      {frame.origin.x, frame.origin.y}, {frame.east.x, frame.east.y}, {frame.north.x, frame.north.y}, frame.cell_size};
}

// A formula over the map's grid, which may name z, slope, depth, level, wx and wy. Its values may be infinite.
FieldRef map_formula(const Map& map, std::string_view text, uint64_t seed, Report& report);
// With each infinite value replaced by the nearest finite one that the field has on the map's grid, and a warning.
FieldRef finite_heights(FieldRef heights, GridSize cells, Report& report);

// Calls `visit` on several threads with the grid's vertices that lie in the extents, a block at a time.
void for_each_vertex_block(const Extents& extents, GridSize cells, const std::function<void(const Points&)>& visit);

}  // namespace orogen
