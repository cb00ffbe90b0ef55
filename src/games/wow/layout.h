// How the world is cut up. Units are yards; +X is north and +Y west. Columns run east and rows south.
#pragma once

#include <array>
#include <compare>

#include "core/math.h"

namespace orogen::wow {

inline constexpr int map_tiles = 64;  // A side, as are the next three.
inline constexpr int tile_chunks = 16;
inline constexpr int chunk_cells = 8;
inline constexpr int tile_cells = tile_chunks * chunk_cells;
inline constexpr int chunks_per_tile = tile_chunks * tile_chunks;
inline constexpr int chunk_vertices = 9 * 9 + 8 * 8;

inline constexpr double tile_size = 1600.0 / 3;
inline constexpr double cell_size = tile_size / tile_cells;
inline constexpr double yards_per_metre = 1 / 0.9144;
inline constexpr double height_limit = 32500;  // The horizon's heights are 16-bit.

// Sorts row by row from the north-west.
struct TileId {
  int row = 0;
  int column = 0;

  [[nodiscard]] bool valid() const { return row >= 0 && row < map_tiles && column >= 0 && column < map_tiles; }
  [[nodiscard]] int index() const { return row * map_tiles + column; }
  auto operator<=>(const TileId&) const = default;
};

// A place in cells: x runs east and y south, from the north-west corner of a chunk, a tile or the whole map.
// Positions always come from these, never from the stored ones, which stray enough to open cracks.
using Cells = DVec2;

inline Cells corner_of(TileId tile) { return Cells(tile.column, tile.row) * double{tile_cells}; }
inline Cells corner_of_chunk(int chunk) { return glm::ivec2(chunk % tile_chunks, chunk / tile_chunks) * chunk_cells; }

inline constexpr double origin_cells = map_tiles * tile_cells / 2.0;
inline DVec2 to_world(Cells at) { return (origin_cells - DVec2(at.y, at.x)) * cell_size; }
inline Cells to_cells(DVec2 world) { return origin_cells - DVec2(world.y, world.x) / cell_size; }

// A chunk's rows of 9 corners alternate with rows of 8 cell centres.
constexpr int corner_vertex(int column, int row) { return row * 17 + column; }
constexpr int centre_vertex(int column, int row) { return row * 17 + 9 + column; }

// In half cells, which makes whole numbers of the centres too.
inline glm::ivec2 half_cells_of(int chunk, int vertex) {
  const int row = vertex / 17;
  const int column = vertex % 17;
  return glm::ivec2(chunk % tile_chunks, chunk / tile_chunks) * (2 * chunk_cells) +
         (column > 8 ? glm::ivec2(2 * column - 17, 2 * row + 1) : glm::ivec2(2 * column, 2 * row));
}
inline Cells cells_of(int chunk, int vertex) { return Cells(half_cells_of(chunk, vertex)) * 0.5; }

// One bit for each of a chunk's cells.
constexpr uint64_t cell_bit(int column, int row) { return uint64_t{1} << (row * chunk_cells + column); }

// The drawn triangle over a point of a tile.
struct Footing {
  int chunk = 0;
  glm::ivec2 cell{0};  // In the chunk.
  DVec2 within{0};     // 0..1 in the cell.
  std::array<int, 3> vertices{};
  std::array<double, 3> weights{};
};

// A point outside the tile is moved to its edge.
Footing footing_at(Cells in_tile);

}  // namespace orogen::wow
