// A terrain file from a neutral terrain.
#pragma once

#include "games/wc3/formats/tilesets.h"
#include "games/wc3/formats/w3e.h"
#include "games/wc3/formats/w3i.h"
#include "orogen/options.h"
#include "orogen/terrain.h"

namespace orogen::wc3 {

// The unplayable cells around a new map, as the World Editor leaves them.
inline constexpr Margins editor_margins{6, 6, 4, 8};

// Later tiles lie over earlier ones. The tileset keeps its order, with borrowed sand under its grass.
void sort_tiles(std::vector<std::string>& ids, const Tileset& tileset);

// As often as the World Editor picks each: some variations are plain, and others have features that should be rare.
uint8_t pick_variation(glm::ivec2 at, uint64_t seed);

// One layer, with the tileset's tiles and any that it must borrow.
W3e make_terrain(const Terrain& terrain, const ShapeOptions& options, Report& report);

}  // namespace orogen::wc3
