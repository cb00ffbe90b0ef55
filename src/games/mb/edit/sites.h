// Where a mesh keeps its layers: heights at its vertices, and surfaces and liquids at the middles of its triangles.
#pragma once

#include "games/mb/ground.h"
#include "map/frame.h"
#include "map/layer.h"

namespace orogen::mb {

// The grid that lies over a mesh, with cells as near to the wanted size as fit.
struct Grid {
  Grid(const Extent& plan, double cell_size);

  // Rounding does not put what lies on a grid line just short of it.
  [[nodiscard]] DVec2 cell_of(DVec2 place) const;
  // In the game's units, and no farther out than just past the grid.
  [[nodiscard]] Extents places_of(const Extents& extents) const;
  [[nodiscard]] Extent cells_of(const Extent& places) const { return {cell_of(places.low), cell_of(places.high)}; }

  GridFrame frame;
  GridSize cells;
};

// In game units: a little over the rounding to six decimals.
inline constexpr double height_precision = 0.6e-6;

// Points::sites for a triangle; a vertex's is its number.
constexpr uint64_t triangle_site(uint32_t triangle) { return uint64_t{1} << 32 | triangle; }

PointList vertex_sites(const Ground& ground, const Grid& grid, std::span<const uint32_t> vertices);
PointList triangle_sites(const Ground& ground, const Grid& grid, std::span<const uint32_t> triangles);

// LiquidFill::variety for what was read from a mesh. It names the code, and says that the level is the face itself.
constexpr uint32_t variety_of(int32_t code) { return static_cast<uint32_t>(code) + 1; }

// Height, liquid or surface.
LayerField read_layer(const Ground& ground, const Grid& grid, Layer layer);

}  // namespace orogen::mb
