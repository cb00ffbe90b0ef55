// A ground tile's atlas: full tiles, and transitions that cover some of a cell's corners.
#pragma once

#include <bitset>

#include "art/look.h"
#include "scene/texture.h"

namespace orogen::wc3 {

// A mask is the sum of these for the corners that a tile covers, in the order of cell_corners.
inline constexpr std::array<int, 4> corner_masks{2, 1, 4, 8};
inline constexpr int full_mask = 15;

// Built-in paving of straight stones. It ends in straight kerbs, and lies over all natural ground so that they show.
inline bool has_kerbs(const art::Look& look) {
  return look.pattern >= art::Pattern::bricks && look.pattern <= art::Pattern::marble;
}

class TileAtlas {
 public:
  // The built-in art spans 4x4 cells, and has each mask for each place in that block.
  static constexpr int span = 4;
  using Pieces = std::bitset<size_t{16} * span * span>;
  static size_t piece(int mask, glm::ivec2 cell) { return (mask * span + (cell.y & 3)) * span + (cell.x & 3); }

  TileAtlas() = default;
  // The game's: four cells tall whatever its pixels, and twice as wide if it has a second block of full tiles.
  explicit TileAtlas(Texture texture);
  // Built in, with only the pieces that a map needs. `cell_pixels` is 128, or that halved one or more times.
  TileAtlas(const art::Look& look, const Pieces& pieces, int cell_pixels);

  [[nodiscard]] const TextureRef& texture() const { return texture_; }
  [[nodiscard]] bool is_built_in() const { return !slots_.empty(); }
  // The column and row to draw in a cell of the map, whose south-west corner has this variation.
  [[nodiscard]] glm::ivec2 choose(int mask, int variation, glm::ivec2 cell) const;

 private:
  TextureRef texture_;
  std::vector<uint8_t> slots_;  // By piece.
};

}  // namespace orogen::wc3
