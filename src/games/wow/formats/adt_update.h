// Writes changes into a tile's own files, in the form that they have. What did not change keeps its bytes.
#pragma once

#include <utility>

#include "games/wow/formats/adt.h"

namespace orogen::wow {

// `before` is what the files hold, read with Detail::all. Placements are not looked at.
void update_ground(TileFiles& files, const Tile& before, const Tile& after);

// A placement that a tile is to hold.
struct Listed {
  Placement placement;
  std::optional<size_t> was;  // Its index in the placements that the files hold.
  bool relisted = true;       // If not, it is named by the same chunks as before; else by those that it reaches.
};
// Those that are left out are removed. Doodads come before buildings.
void update_placements(TileFiles& files, TileId id, std::span<const Listed> listed);

// The objects that a chunk lists, by their places among the tile's doodads and among its buildings.
struct ChunkListing {
  std::vector<uint32_t> doodads;
  std::vector<uint32_t> buildings;
};
// For each chunk; empty for a split tile that came without them. The files do not change.
std::vector<ChunkListing> read_listings(TileFiles& files);

// Turns or mirrors all that the tile holds, and moves it to `to`. `in_world` is the whole of that motion.
void move_tile(TileFiles& files, const Motion& in_world, TileId to, std::optional<bool> deep_alpha);
// A turn or mirror of the world, as columns and rows see it.
Orientation on_columns_and_rows(const Motion& in_world);

// A square of entries, row by row, laid down again.
template <class T>
void reorient_square(std::span<T> entries, int side, const Orientation& turn) {
  const std::vector<T> old(entries.begin(), entries.end());
  for (int i = 0; i < side * side; ++i) {
    const glm::ivec2 to = turn.index({i % side, i / side}, glm::ivec2(side - 1));
    entries[to.y * side + to.x] = old[i];
  }
}

// The same for a bit each, with a row in each word.
template <class Row, size_t Side>
void reorient_bits(std::array<Row, Side>& rows, const Orientation& turn) {
  constexpr int side = Side;
  constexpr int width = 8 * sizeof(Row) / Side;  // Bits to an entry.
  const std::array<Row, Side> old = std::exchange(rows, {});
  for (int i = 0; i < side * side; ++i) {
    const glm::ivec2 to = turn.index({i % side, i / side}, glm::ivec2(side - 1));
    const auto entry = static_cast<Row>(old[i / side] >> (i % side * width) & ((1U << width) - 1));
    rows[to.y] |= static_cast<Row>(entry << (to.x * width));
  }
}

}  // namespace orogen::wow
