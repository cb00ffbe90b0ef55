// Spawns, weapons and items for a new map.
#pragma once

#include "games/q3/create/land.h"
#include "games/q3/formats/entities.h"

namespace orogen::q3 {

// Spread far apart, on ground that is dry and level wherever the land has such.
std::vector<Entity> populate(const Land& land, Report& report);

}  // namespace orogen::q3
