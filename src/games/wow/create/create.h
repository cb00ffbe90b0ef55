// Writes neutral terrain as a new map for 3.3.5a, one tile at a time.
#pragma once

#include "map/game.h"

namespace orogen::wow {

GameLimits limits(const ShapeOptions& options);
void create(const Map& terrain, const Path& path, const ShapeOptions& options, Report& report);

}  // namespace orogen::wow
