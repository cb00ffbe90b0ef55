// What a tile needs, beyond its ground, to be played on.
#pragma once

#include "games/wow/edit/continent.h"

namespace orogen::wow {

// Gives a tile what it has none of: a zone for chunks of area 0, plants, and the shadows of ground and trees.
void dress_tile(const Continent& continent, TileId id, uint32_t area, Tile& tile);

// Where a player may arrive.
struct Landing {
  DVec3 position{0};
  bool is_dry = false;
  double cost = infinity;  // Least on level, dry and open ground in the middle of the map.
};
Landing landing_in(const Continent& continent, TileId id, const Tile& tile);

}  // namespace orogen::wow
