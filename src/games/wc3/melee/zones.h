// A layout, drawn on the corners of the grid.
#pragma once

#include "games/wc3/cliffs/ramps.h"
#include "games/wc3/melee/layout.h"

namespace orogen::wc3 {

enum class Zone : uint8_t { open, wood, sea, highland, summit };

// All is the same on the arena's exact copies.
struct Zones {
  std::vector<Zone> zones;
  std::vector<Ramp> ramps;
  // Cells to the edge of each, negative inside, and known only near it.
  Raster clearings;
  Raster backs;  // The sites' own woods.
  Raster plateaus;
  Raster shallows;
  Raster roads;
  // Cells to the nearest corner that is open, and that is not.
  Raster to_open;
  Raster to_closed;
};

Zones draw_zones(const Arena& arena, const Layout& layout, Dice& dice);

// Whether the first base still reaches its rival when any one choke between them is held.
bool has_second_way(const Arena& arena, const Layout& layout, const Zones& zones);

}  // namespace orogen::wc3
