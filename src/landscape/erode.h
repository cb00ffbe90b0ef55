// Valleys, gullies and fans, worn into a land that keeps its large shapes.
#pragma once

#include "field/raster.h"

namespace orogen::landscape {

// What is to be added to the heights. `amounts` counts from 0, which changes nothing, to 1, after which the land
// drains. Water leaves by the grid's edge. Both must be finite.
Raster erosion(const Raster& heights, const Raster& amounts, uint64_t seed, Report& report);

}  // namespace orogen::landscape
