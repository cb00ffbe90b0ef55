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
inline constexpr double kill_plane = -500;     // Lower down a player dies, unless the tile sets another floor.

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

// The other way round, within one chunk.
inline int vertex_at(glm::ivec2 half_cells) {
  const glm::ivec2 cell = half_cells / 2;
  return half_cells.x % 2 == 0 ? corner_vertex(cell.x, cell.y) : centre_vertex(cell.x, cell.y);
}

// A chunk's column and row on the whole map.
using ChunkId = glm::ivec2;
inline constexpr int map_chunks = map_tiles * tile_chunks;

inline bool is_on_map(ChunkId chunk) {
  return std::min(chunk.x, chunk.y) >= 0 && std::max(chunk.x, chunk.y) < map_chunks;
}
inline TileId tile_of(ChunkId chunk) { return {chunk.y / tile_chunks, chunk.x / tile_chunks}; }
inline int index_in_tile(ChunkId chunk) { return chunk.y % tile_chunks * tile_chunks + chunk.x % tile_chunks; }
inline ChunkId chunk_of(TileId tile, int index) {
  return ChunkId(tile.column, tile.row) * tile_chunks + ChunkId(index % tile_chunks, index / tile_chunks);
}
inline Cells corner_of(ChunkId chunk) { return chunk * chunk_cells; }
// These two give one just off the map for any place that lies off it.
inline ChunkId chunk_at(Cells at) {
  return {floor_within(at.x / chunk_cells, -1, map_chunks), floor_within(at.y / chunk_cells, -1, map_chunks)};
}
inline TileId tile_at(Cells at) {
  return {floor_within(at.y / tile_cells, -1, map_tiles), floor_within(at.x / tile_cells, -1, map_tiles)};
}

// Takes the rounding error off coordinates that are meant to be whole numbers.
inline DVec2 on_lattice(DVec2 at) {
  const DVec2 whole = glm::floor(at + 0.5);
  return glm::mix(at, whole, glm::lessThan(glm::abs(at - whole), DVec2(1e-7)));
}

// One bit for each of a chunk's cells.
constexpr uint64_t cell_bit(int column, int row) { return uint64_t{1} << (row * chunk_cells + column); }

// The drawn triangle over a point of a tile.
struct Footing {
  int chunk = 0;
  glm::ivec2 cell{0};  // In the chunk.
  DVec2 within{0};     // 0..1 in the cell.
  std::array<int, 3> vertices{};
  std::array<double, 3> weights{};

  [[nodiscard]] Cells in_chunk() const { return Cells(cell) + within; }
  // The value on the triangle, of those that `at_vertex` gives.
  template <class AtVertex>
  [[nodiscard]] auto blend(const AtVertex& at_vertex) const {
    const auto centre = at_vertex(vertices[0]);
    return centre + (at_vertex(vertices[1]) - centre) * weights[1] + (at_vertex(vertices[2]) - centre) * weights[2];
  }
};

// A point outside the tile is moved to its edge.
Footing footing_at(Cells in_tile);
// The same within one chunk.
Footing footing_in_chunk(Cells in_chunk);

}  // namespace orogen::wow
