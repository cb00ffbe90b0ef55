// Spawns, weapons and items for a new map.
#pragma once

#include "games/q3/create/props.h"
#include "games/q3/formats/entities.h"

namespace orogen::q3 {

// Spread far apart, on ground that is dry and level wherever the land has such, and clear of the props. Where no clear
// ground is left, the props that are in the way are removed.
std::vector<Entity> populate(const Land& land, std::vector<Prop>& props, Report& report);

}  // namespace orogen::q3
