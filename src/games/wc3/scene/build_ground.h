// Dresses the ground in its tiles: the lowest of a cell as a full tile, and each higher one as a transition over it.
#pragma once

#include "games/wc3/ground.h"
#include "games/wc3/scene/atlas.h"
#include "kit/batch.h"

namespace orogen::wc3 {

struct GroundVertex {
  Vec2 local{0};  // 0..1 from the cell's south-west corner.
  float z = 0;
  Vec3 normal{0, 0, 1};
  float shade = 1;
};

// Cells and corners outside the map repeat its edge.
class GroundBuilder {
 public:
  // In the order of cell_corners. The map's own tiles come first, then any that only its cliffs name, then blight.
  using CellTiles = std::array<uint8_t, 4>;

  GroundBuilder(const Ground& ground, const Assets& assets, Report& report);

  [[nodiscard]] CellTiles tiles_of(glm::ivec2 cell) const;
  [[nodiscard]] const Tile& tile(size_t index) const { return tiles_[index]; }

  void add_cell(Batch& batch, glm::ivec2 cell) const;
  // Any surface within a cell.
  void add_surface(Batch& batch, glm::ivec2 cell, const CellTiles& tiles, std::span<const GroundVertex> vertices,
                   std::span<const uint32_t> indices) const;

 private:
  struct Dress {
    TileAtlas atlas;
    MaterialRef base;
    MaterialRef overlay;
  };

  [[nodiscard]] size_t corner_index(glm::ivec2 corner) const;
  uint8_t find_or_add_tile(const std::string& id, const Assets& assets, Report& report);
  void choose_corner_tiles(const Assets& assets, Report& report);
  void make_dresses(const Assets& assets, Report& report);
  void tint_corners();

  const Ground& ground_;
  std::vector<Tile> tiles_;
  std::vector<Dress> dresses_;  // By tile; empty for one that is not used.
  std::vector<uint8_t> corner_tiles_;
  std::vector<Vec3> corner_tints_;  // For built-in art only.
};

}  // namespace orogen::wc3
