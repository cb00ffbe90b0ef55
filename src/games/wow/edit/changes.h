// What differs between two maps on the same grid, and joining the parts of them that are neither layer nor object.
#pragma once

#include "games/wow/edit/continent.h"

namespace orogen::wow {

struct ChunkChange {
  ChunkId id{0};
  Layer layer = Layer::height;
  Extent extent;  // In the map's cells: outside it, the layer reads the same.
};

// Between two versions of one edition, at the cost of what changed. Only the chunks that touch `near` are looked at.
std::vector<ChunkChange> changed_chunks(const Continent& continent, const Continent& other, const Extent& near);
// On the grid. See Map::changed_since.
Extents changed_since(const Continent& continent, const Continent& other, Report& report);
// The heights at cell centres, the blend maps between vertices, vertex colours and area ids.
void find_fine_changes(const Continent& before, const Continent& after, const FineChangeSink& found, Report& report);

// Takes over the files that only the game reads, and the sections of tiles that no layer stands for.
Continent merged_rest(const Continent& ours, const Continent& base, const Continent& theirs,
                      std::vector<Conflict>& conflicts, Report& report);

}  // namespace orogen::wow
