// A terrain in Quake's units, cut into the triangles that a new map is drawn, lit and walked on with.
#pragma once

#include <array>
#include <string>

#include "core/math.h"
#include "orogen/terrain.h"
#include "terrain/grid_walk.h"

namespace orogen::q3 {

using GridPoint = glm::ivec2;
using GridTriangle = std::array<GridPoint, 3>;  // Counter-clockwise from above.

// The cells from `min` up to, and not including, `max`.
struct CellBlock {
  GridPoint min;
  GridPoint max;
};

// Of a leaf. Its 49 vertices stay under the 64 that the engine allows a lightmapped surface.
inline constexpr int block_cells = 6;

struct Pool {
  LiquidKind kind = LiquidKind::none;
  float level = 0;
  bool operator==(const Pool&) const = default;
};

class Land {
 public:
  Land(Terrain terrain, float cell_size);

  [[nodiscard]] GridPoint cells() const { return {terrain_.cells.width, terrain_.cells.height}; }
  [[nodiscard]] float cell_size() const { return cell_size_; }
  // From under the lowest ground to the sky, wall to wall.
  [[nodiscard]] const Box& bounds() const { return bounds_; }
  [[nodiscard]] float highest() const { return highest_; }

  // Points and places are in cells from the south-west corner; beyond the edge, it repeats.
  [[nodiscard]] float height(GridPoint point) const { return terrain_.heights[index(point)]; }
  [[nodiscard]] Vec3 position(GridPoint point) const { return {to_world(point), height(point)}; }
  [[nodiscard]] Vec3 normal(GridPoint point) const;
  [[nodiscard]] SurfaceClass surface(GridPoint point) const {
    return terrain_.palette[terrain_.surfaces[index(point)]].kind;
  }
  [[nodiscard]] Vec2 to_world(Vec2 place) const { return Vec2(bounds_.min) + place * cell_size_; }
  [[nodiscard]] float height_at(Vec2 place) const;

  [[nodiscard]] std::array<GridTriangle, 2> triangles(GridPoint cell) const;
  [[nodiscard]] float lowest_in(GridPoint cell) const;
  // The liquid that covers any of a cell; its kind is none for a dry one.
  [[nodiscard]] Pool pool(GridPoint cell) const;
  // The liquid's own level at a vertex, which slopes in a river, or `fallback` where it has none.
  [[nodiscard]] float liquid_level(GridPoint point, float fallback) const;

 private:
  [[nodiscard]] size_t index(GridPoint point) const {
    return terrain_.index(std::clamp(point.x, 0, terrain_.cells.width), std::clamp(point.y, 0, terrain_.cells.height));
  }

  Terrain terrain_;  // With heights in units.
  float cell_size_;
  float highest_ = -infinity;
  Box bounds_;
};

// Bilinear between the values that `at_point` gives the vertices around a place.
template <class AtPoint>
auto interpolate(Vec2 place, const AtPoint& at_point) {
  const GridPoint cell(glm::floor(place));
  return mix_corners(cell, place - Vec2(cell), at_point);
}

template <class Visit>
void for_each_cell(const CellBlock& block, const Visit& visit) {
  for_each_point(block.min, block.max, visit);
}

}  // namespace orogen::q3
