// New heights for an open map, from a formula, a height file or a terrain.
#pragma once

#include "world/open_map.h"

namespace orogen {

OpenMap edited_by_formula(const OpenMap& open, std::string_view formula, const EditOptions& options, Report& report);
OpenMap edited_by_heightmap(const OpenMap& open, const Path& file, const EditOptions& options, Report& report);
OpenMap edited_by_terrain(const OpenMap& open, Terrain terrain, int x, int y, Report& report);

}  // namespace orogen
