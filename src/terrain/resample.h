// A terrain on another grid.
#pragma once

#include "terrain/source.h"

namespace orogen {

// A window of `source`, spread over `cells` so that the corners stay where they are. Heights keep their numbers; they
// are averaged when shrinking and follow a Catmull-Rom spline when growing. The other layers take the nearest vertex.
// The filter reaches outside the window, so that neighbouring windows agree along their edge.
TerrainSourceRef resampled(TerrainSourceRef source, const GridWindow& window, GridSize cells);

}  // namespace orogen
