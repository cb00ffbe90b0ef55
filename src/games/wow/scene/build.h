// From tiles to models, in world coordinates.
#pragma once

#include "games/wow/scene/materials.h"
#include "games/wow/scene/patch.h"
#include "kit/surround.h"

namespace orogen::wow {

// One part for each chunk, with fine and coarse indices. `varied` hides the repeats of built-in art.
ModelRef build_ground(const Patch& patch, Materials& materials, bool varied, Report& report);
// The same from an earlier model of the patch, where nothing has changed but the heights around some of its chunks.
ModelRef reshape_ground(const Patch& patch, const Model& earlier, ChunkSet chunks);
// Null for a dry patch.
ModelRef build_liquids(const Patch& patch, Materials& materials, Report& report);
// The outline of a map, and the sea that may lie past it.
struct Rim {
  std::vector<RimEdge> edges;
  LiquidKind sea = LiquidKind::none;
};
Rim rim_of(const Continent& continent);
// In the colours of that place.
OpenSea open_sea(LiquidKind kind, DVec2 place, Materials& materials, Report& report);
// For a streamed map: the sea past those sides of a tile that lie on the map's bounds, and the land's cut sides there.
void add_outer_sea(const Continent& continent, TileId id, const SceneInfo& scene, const OpenSea& sea, Region& region);
// The land within sight of one tile.
ModelRef build_horizon(const Wdl& wdl, const Continent& continent, TileId centre);

// Counter-clockwise from above. Cells are given by their corners: north-west, north-east, south-west, south-east.
using CellCorners = std::array<uint32_t, 4>;
inline void add_two_triangles(std::vector<uint32_t>& indices, const CellCorners& cell) {
  indices.insert(indices.end(), {cell[0], cell[2], cell[3], cell[0], cell[3], cell[1]});
}
inline void add_four_triangles(std::vector<uint32_t>& indices, const CellCorners& cell, uint32_t centre) {
  indices.insert(indices.end(), {centre, cell[1], cell[0], centre, cell[0], cell[2], centre, cell[2], cell[3], centre,
                                 cell[3], cell[1]});
}

// The indices from `first` to the end.
inline IndexRange range_from(const Mesh& mesh, size_t first) {
  return {static_cast<uint32_t>(first), static_cast<uint32_t>(mesh.indices.size() - first)};
}

}  // namespace orogen::wow
