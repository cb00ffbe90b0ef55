// What a terrain's corners amount to: which cells are ground, cliffs or ramps, and how high the ground is.
#pragma once

#include <optional>

#include "games/wc3/formats/w3e.h"
#include "kit/block_grid.h"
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

struct CornerChange {
  glm::ivec2 at{0};
  Corner corner;
};

// Points are in cells from the south-west corner, and heights in world units. Outside the map its edge repeats.
// A copy costs nothing, and shares all the corners that neither changes.
class Landform {
 public:
  explicit Landform(const W3e& terrain);

  [[nodiscard]] W3e to_w3e() const;
  // The same ground, but quicker to ask about the corners of first <= corner <= last, which may reach off the map.
  [[nodiscard]] Landform focused(glm::ivec2 first, glm::ivec2 last) const;
  [[nodiscard]] Landform focused() const { return focused({0, 0}, size()); }

  // It costs what is changed. Cells round about become cliffs, slopes or flanks as their corners now say.
  void change(std::span<const CornerChange> changes);
  // The grid must stay as it is.
  void set_header(W3eHeader header) { header_ = std::make_shared<W3eHeader>(std::move(header)); }
  // The corners that differ from those of a ground on the same grid, in their record or in the cell that they start.
  [[nodiscard]] Extents changed_since(const Landform& other) const { return sites_.changed_since(other.sites_); }

  [[nodiscard]] const W3eHeader& terrain() const { return *header_; }
  [[nodiscard]] GridSize cells() const { return header_->cells; }
  [[nodiscard]] glm::ivec2 size() const { return {cells().width, cells().height}; }
  [[nodiscard]] const Corner& corner(glm::ivec2 at) const { return site(at).corner; }
  // How many corners have each place of the list of tiles.
  [[nodiscard]] const std::array<uint32_t, max_tiles>& tile_uses() const { return tile_uses_; }
  [[nodiscard]] bool has_cell(glm::ivec2 cell) const;
  [[nodiscard]] bool has_corner(glm::ivec2 at) const { return glm::clamp(at, {0, 0}, size()) == at; }
  [[nodiscard]] CellKind kind(glm::ivec2 cell) const { return site(cell).kind; }
  [[nodiscard]] bool is_ground(glm::ivec2 cell) const { return kind(cell) <= CellKind::slope; }
  // The one that covers the cell, if any.
  [[nodiscard]] std::optional<Flank> flank_at(glm::ivec2 cell) const;
  // In the order of cell_corners.
  [[nodiscard]] std::array<int, 4> layers(glm::ivec2 cell) const;
  // The cell's place in the map's list of cliffs; it may lie past the list's end.
  [[nodiscard]] int cliff_index(glm::ivec2 cell) const;

  // 64 at the low corners of a ramp's slope, else 0.
  [[nodiscard]] float lift(glm::ivec2 at) const { return site(at).lift(); }
  [[nodiscard]] float height(glm::ivec2 at) const {
    const Site& found = site(at);
    return found.corner.relief() + layer_height(found.corner.layer()) + found.lift();
  }
  // From relief alone, so that light does not break at a cliff, except that ramps lean.
  [[nodiscard]] Vec3 normal(glm::ivec2 at) const;

  [[nodiscard]] float height_at(Vec2 point) const;
  [[nodiscard]] float relief_at(Vec2 point) const;
  // What cliffs and ramps add to the relief.
  [[nodiscard]] float steps_at(Vec2 point) const;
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
  // A corner, and what follows from it and its neighbours.
  struct Site {
    Corner corner;
    CellKind kind = CellKind::level;  // Of the cell to the north-east.
    bool lifted = false;

    [[nodiscard]] float lift() const { return lifted ? cell_size / 2 : 0; }
    bool operator==(const Site&) const = default;
  };
  using Sites = BlockGrid<Site, 8>;

  [[nodiscard]] const Site& site(glm::ivec2 at) const {
    const glm::uvec2 local(at - focus_first_);
    if (local.x < focus_size_.x && local.y < focus_size_.y) return (*focus_)[size_t{local.y} * focus_size_.x + local.x];
    return sites_.at(at);
  }
  [[nodiscard]] bool is_slope(glm::ivec2 cell) const;
  [[nodiscard]] bool is_lifted(glm::ivec2 at) const;
  [[nodiscard]] CellKind find_kind(glm::ivec2 cell) const;
  [[nodiscard]] std::optional<Flank> flank_shape(glm::ivec2 cell, glm::ivec2 along) const;
  // Brings the sites up to date with the layers and ramps of first <= corner <= last.
  void classify(glm::ivec2 first, glm::ivec2 last);

  std::shared_ptr<const W3eHeader> header_;
  Sites sites_;
  std::array<uint32_t, max_tiles> tile_uses_{};
  std::shared_ptr<const std::vector<Site>> focus_;  // A plain copy of a rectangle of the sites.
  glm::ivec2 focus_first_{0};
  glm::uvec2 focus_size_{0};
};

}  // namespace orogen::wc3
