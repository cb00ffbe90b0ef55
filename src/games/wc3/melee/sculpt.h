// The ground of a melee map: its layers, relief, water and paint.
#pragma once

#include "games/wc3/melee/zones.h"

namespace orogen::wc3 {

// On the grid of `old`, and with its tileset's own tiles and cliffs.
Ground sculpted_ground(const Ground& old, const Arena& arena, const Layout& layout, const Zones& zones, Report& report);

}  // namespace orogen::wc3
