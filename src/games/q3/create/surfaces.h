// The drawn surfaces of a new map. Each function appends to the BSP.
#pragma once

#include "games/q3/create/look.h"

namespace orogen::q3 {

// The ground of a block, and the liquid over it.
void add_block_surfaces(Bsp& bsp, const CellBlock& block, const Land& land, const Sunlight& sunlight, Look& look);
void add_prop_surface(Bsp& bsp, const Prop& prop, const Sunlight& sunlight, Look& look);
// The six sides of the box around the world.
void add_sky_surfaces(Bsp& bsp, const Box& bounds, Look& look);

}  // namespace orogen::q3
