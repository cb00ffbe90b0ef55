// New heights from a formula, a height file or a terrain, each as one edit of the height layer.
#pragma once

#include "map/map.h"

namespace orogen {

MapRef edited_by_formula(const MapRef& map, std::string_view formula, const EditOptions& options, Report& report);
MapRef edited_by_heightmap(const MapRef& before, const Path& file, const EditOptions& options, Report& report);
// Warns if the terrain's other layers differ from the map's, since they are not applied.
MapRef edited_by_terrain(const MapRef& map, Terrain terrain, int x, int y, Report& report);

}  // namespace orogen
