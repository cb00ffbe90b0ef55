// The layers of a Terrain, as fields.
#pragma once

#include "map/layer.h"
#include "terrain/source.h"

namespace orogen {

// Cells by which a point may miss the grid and still be on it.
inline constexpr double edge_slack = 1e-6;

// Heights are bilinear, and the other layers take the nearest vertex. Throws Error(unsupported) for any layer but
// height, surface, liquid and hole. `report` must outlive the field.
LayerField terrain_field(TerrainSourceRef source, Layer layer, Report& report);

}  // namespace orogen
