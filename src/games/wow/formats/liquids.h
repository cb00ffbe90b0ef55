// MCLQ and MH2O: the sheets of liquid over a chunk.
#pragma once

#include "core/bytes.h"
#include "games/wow/layout.h"
#include "orogen/terrain.h"

namespace orogen::wow {

inline constexpr int liquid_vertices = 9 * 9;
constexpr int liquid_vertex(int column, int row) { return row * 9 + column; }

// One kind of liquid over some of a chunk's cells. Values at vertices that touch no wet cell mean nothing.
struct LiquidLayer {
  LiquidKind kind = LiquidKind::water;
  uint64_t wet = 0;  // See cell_bit.
  std::array<float, liquid_vertices> heights{};
  std::array<uint8_t, liquid_vertices> depths{};  // 255 is opaque.

  [[nodiscard]] bool covers(glm::ivec2 cell) const { return (wet & cell_bit(cell.x, cell.y)) != 0; }
  // On the cell's two drawn triangles.
  [[nodiscard]] double height_at(const Footing& footing) const;
};
using LiquidLayers = std::vector<LiquidLayer>;

LiquidLayers read_mclq(Reader payload, uint32_t chunk_flags);
LiquidLayers read_mh2o(const Reader& payload, int chunk);
// The payload for a tile's 256 chunks.
Bytes write_mh2o(std::span<const LiquidLayers* const> chunks);

}  // namespace orogen::wow
