// MCLQ and MH2O: the sheets of liquid over a chunk.
#pragma once

#include <optional>

#include "core/bytes.h"
#include "games/wow/layout.h"
#include "orogen/terrain.h"

namespace orogen::wow {

inline constexpr int liquid_vertices = 9 * 9;
constexpr int liquid_vertex(int column, int row) { return row * 9 + column; }

// A bit for each cell.
struct LiquidAttributes {
  uint64_t fishable = UINT64_MAX;
  uint64_t deep = 0;  // Swimming there tires.

  bool operator==(const LiquidAttributes&) const = default;
};

// One kind of liquid over some of a chunk's cells. Values at vertices that touch no wet cell mean nothing.
struct LiquidLayer {
  LiquidKind kind = LiquidKind::water;
  uint64_t wet = 0;  // See cell_bit.
  std::array<float, liquid_vertices> heights{};
  std::array<uint8_t, liquid_vertices> depths{};  // 255 is opaque.
  uint16_t variety = 0;                           // Its row of LiquidType.dbc, or 0 for the usual one of its kind.
  uint16_t object = 0;                            // The row of LiquidObject that later clients name for a format.
  std::optional<std::array<glm::u16vec2, liquid_vertices>> coordinates;  // Of its texture.
  std::optional<LiquidAttributes> attributes = LiquidAttributes();

  [[nodiscard]] bool covers(glm::ivec2 cell) const { return (wet & cell_bit(cell.x, cell.y)) != 0; }
  // On the cell's two drawn triangles.
  [[nodiscard]] double height_at(const Footing& footing) const;

  bool operator==(const LiquidLayer&) const = default;
};
using LiquidLayers = std::vector<LiquidLayer>;

LiquidLayers read_mclq(Reader payload, uint32_t chunk_flags);
// A layer that cannot be read is left out, and its fault is added to `damage`.
LiquidLayers read_mh2o(const Reader& payload, int chunk, std::vector<std::string>& damage);
// The payload for a tile's 256 chunks. One that is null keeps the records that it has in the `old` payload.
Bytes write_mh2o(std::span<const LiquidLayers* const> chunks, ByteView old = {});
// Also sets the flags of the chunk's header that say which records follow.
Bytes write_mclq(const LiquidLayers& layers, uint32_t& chunk_flags);

// The cells that have this vertex for a corner.
uint64_t cells_around(glm::ivec2 vertex);
// The highest layer over any of these cells, by its height at a point, or null.
const LiquidLayer* top_liquid(const LiquidLayers& layers, uint64_t cells, const Footing& footing);
// What LiquidLayer::depths holds for so many yards of liquid.
uint8_t depth_byte(double yards);

}  // namespace orogen::wow
