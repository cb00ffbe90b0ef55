// What follows from the ground. The author's own values stay wherever an edit left alone what they depend on.
#pragma once

#include "games/wow/edit/continent.h"
#include "games/wow/formats/wdl.h"

namespace orogen::wow {

// Towards the sun of the game's baked shadows, which stands in the north-west. Its height is a guess.
inline constexpr Vec3 baked_sun{0.52F, 0.52F, 0.68F};

// Renews the stored normals of a chunk or a tile where the slope has changed.
void refresh_normals(const Continent& continent, ChunkId id, Normals& normals);
void refresh_normals(const Continent& continent, TileId id, Tile& tile);
// In a tile that has baked shadows, adds those that new ground casts and takes away those of ground that is gone.
void refresh_shadows(const Continent& continent, TileId id, Tile& tile);
// For a tile that has none: the shadows that the ground casts.
void bake_shadows(const Continent& continent, TileId id, Tile& tile);
// See cell_bit.
uint64_t submerged_cells(const LiquidLayers& liquids, const Heights& ground);
// The map of the layer whose plants grow in each cell, and the cells where none grow, as under water.
void refresh_plants(const Chunk& before, Chunk& after);
// A WDL's heights for a tile, with the edits in them.
HorizonHeights edited_horizon(const Continent& continent, TileId id, HorizonHeights heights);
void refresh_horizon(const Continent& continent, TileId id, Wdl& wdl);

}  // namespace orogen::wow
