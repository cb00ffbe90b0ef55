// MCLY with MCAL: the textures of a chunk, and how much of each shows.
#pragma once

#include "games/wow/formats/alpha.h"
#include "games/wow/layout.h"
#include "map/layer.h"

namespace orogen::wow {

inline constexpr size_t game_layers = 4;              // The most that a client up to 3.3.5a draws in a chunk.
inline constexpr int texel_steps = alpha_side - 1;    // A chunk's last texel is its neighbour's first.
inline constexpr double share_precision = 0.9 / 255;  // Just under the step between two weights.

// Stands for ground that has no layer, or one whose texture the tile does not list.
const Surface* untextured();

struct PaintLayer {
  static constexpr uint32_t unlisted = UINT32_MAX;

  const Surface* surface = untextured();
  // An index into Tile::textures, which a damaged file may go past. A new one is listed when it is written.
  uint32_t texture = unlisted;
  uint32_t flags = 0;
  uint32_t ground_effect = 0;  // The row of GroundEffectTexture.dbc that says what grows on it.

  bool operator==(const PaintLayer&) const = default;
};

// For each row of cells, two bits a cell: the layer whose plants grow there.
using LayerMap = std::array<uint16_t, chunk_cells>;

struct Paint {
  std::vector<PaintLayer> layers;
  std::vector<AlphaMap> weights;  // The share of each layer after the first, which takes what they leave.
  bool opacities = false;         // It is stored in 4 bits, as layers laid over one another.
  bool whole = true;              // If not, the last row and column of 4-bit maps and shadows repeat those before.

  // From 0 to 255.
  [[nodiscard]] int share(size_t layer, int texel) const;
  [[nodiscard]] SurfaceMix mix_at_texel(int texel) const;
  // These two take a point in the chunk's cells.
  [[nodiscard]] SurfaceMix mix_at(Cells at) const;
  [[nodiscard]] size_t strongest_layer(Cells at) const;
  // The name of the texture that shows most; empty where there is none.
  [[nodiscard]] std::string_view texture_at(Cells at) const;
  [[nodiscard]] LayerMap strongest_layers() const;

  void drop_unseen_layers();

  bool operator==(const Paint&) const = default;
};

// Where a texel lies in its chunk.
inline Cells cells_of_texel(int texel) {
  return Cells(glm::ivec2(texel % alpha_side, texel / alpha_side) * chunk_cells) / double{texel_steps};
}

}  // namespace orogen::wow
