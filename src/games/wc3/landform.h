// What a terrain's corners amount to: which cells are ground, cliffs or ramps, and how high the ground is.
#pragma once

#include <optional>

#include "games/wc3/formats/w3e.h"
#include "terrain/grid_walk.h"

namespace orogen::wc3 {

enum class CellKind : uint8_t {
  level,  // One layer.
  slope,  // The walkable part of a ramp, drawn as ground.
  cliff,
  flank,  // The side of a ramp.
};

// Two cells in line that one ramp model covers.
struct Flank {
  glm::ivec2 cell{0};  // The south-west one.
  glm::ivec2 size{0};  // 2x1 or 1x2.
  std::string name;    // Its outer corners NW, NE, SE, SW: A/B for plain and L/H for ramp corners, low/high.
  int base_layer = 0;
};

// Points are in cells from the south-west corner, and heights in world units. Outside the map its edge repeats.
class Landform {
 public:
  explicit Landform(W3e terrain);

  [[nodiscard]] const W3e& terrain() const { return terrain_; }
  [[nodiscard]] GridSize cells() const { return terrain_.cells; }
  [[nodiscard]] const Corner& corner(glm::ivec2 at) const { return terrain_.at(at.x, at.y); }
  [[nodiscard]] bool has_cell(glm::ivec2 cell) const;
  [[nodiscard]] CellKind kind(glm::ivec2 cell) const { return kinds_[terrain_.index(cell.x, cell.y)]; }
  [[nodiscard]] bool is_ground(glm::ivec2 cell) const { return kind(cell) <= CellKind::slope; }
  [[nodiscard]] const std::vector<Flank>& flanks() const { return flanks_; }
  // In the order of cell_corners.
  [[nodiscard]] std::array<int, 4> layers(glm::ivec2 cell) const;
  // The cell's place in the map's list of cliffs; it may lie past the list's end.
  [[nodiscard]] int cliff_index(glm::ivec2 cell) const;

  // 64 at the low corners of a ramp's slope, else 0.
  [[nodiscard]] float lift(glm::ivec2 at) const { return lifted_[terrain_.index(at.x, at.y)] * (cell_size / 2); }
  [[nodiscard]] float height(glm::ivec2 at) const {
    return corner(at).relief() + layer_height(corner(at).layer()) + lift(at);
  }
  // From relief alone, so that light does not break at a cliff, except that ramps lean.
  [[nodiscard]] Vec3 normal(glm::ivec2 at) const;

  [[nodiscard]] float height_at(Vec2 point) const;
  [[nodiscard]] float relief_at(Vec2 point) const;
  [[nodiscard]] glm::ivec2 cell_at(Vec2 point) const;
  [[nodiscard]] glm::ivec2 nearest_corner(Vec2 point) const;
  [[nodiscard]] bool has_water(glm::ivec2 cell) const;
  // The stored level, where the point's cell has water; it may lie under the ground.
  [[nodiscard]] std::optional<float> water_level_at(Vec2 point) const;

  // Interpolates value(corner) over the cell that holds the point.
  template <class Function>
  [[nodiscard]] auto bilinear(Vec2 point, const Function& value) const {
    const glm::ivec2 cell = cell_at(point);
    return mix_corners(cell, {saturate(point.x - cell.x), saturate(point.y - cell.y)}, value);
  }

 private:
  void classify(glm::ivec2 cell);
  void find_flank(glm::ivec2 cell, glm::ivec2 along);

  W3e terrain_;
  std::vector<CellKind> kinds_;  // Indexed as the cells' south-west corners.
  std::vector<uint8_t> lifted_;
  std::vector<Flank> flanks_;
};

}  // namespace orogen::wc3
