// Dresses the ground in its tiles: the lowest of a cell as a full tile, and each higher one as a transition over it.
#pragma once

#include "games/wc3/scene/scene_art.h"
#include "kit/batch.h"

namespace orogen::wc3 {

struct GroundVertex {
  Vec2 local{0};  // 0..1 from the cell's south-west corner.
  float z = 0;
  Vec3 normal{0, 0, 1};
  float shade = 1;
};

// A corner's look depends on the corners this far round it.
inline constexpr int look_reach = 3;

// For one thread. Cells and corners outside the map repeat its edge.
class GroundBuilder {
 public:
  // In the order of cell_corners, as places of Legend::drawn.
  using CellTiles = std::array<uint8_t, 4>;

  // For the cells of first <= cell < end.
  GroundBuilder(const Ground& ground, const SceneArt& art, glm::ivec2 first, glm::ivec2 end, Report& report);

  [[nodiscard]] CellTiles tiles_of(glm::ivec2 cell) const;

  void add_cell(Batch& batch, glm::ivec2 cell) const;
  // Any surface within a cell.
  void add_surface(Batch& batch, glm::ivec2 cell, const CellTiles& tiles, std::span<const GroundVertex> vertices,
                   std::span<const uint32_t> indices) const;

 private:
  struct CornerLook {
    uint8_t tile = 0;
    Vec3 tint{1};  // For built-in art only.
  };

  struct TileLayer {
    glm::ivec2 cell;
    uint8_t tile;
    int mask;
  };

  void add_vertex(Batch& batch, const TileLayer& layer, const GroundVertex& vertex) const;
  [[nodiscard]] int order_of(uint8_t tile) const;
  [[nodiscard]] const CornerLook& look_at(glm::ivec2 corner) const;
  [[nodiscard]] const Dress& dress(uint8_t tile, bool overlay) const;

  const Ground& ground_;
  const SceneArt& art_;
  Report& report_;
  glm::ivec2 first_;  // The corners that have a look.
  glm::ivec2 last_;
  std::vector<CornerLook> looks_;
  mutable std::array<std::array<const Dress*, 2>, Legend::blight_place + 1> dresses_{};  // Saves asking the art again.
  mutable std::array<std::optional<int>, Legend::blight_place + 1> orders_{};
};

}  // namespace orogen::wc3
