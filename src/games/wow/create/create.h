// Writes neutral terrain as a new map for 3.3.5a, one tile at a time.
#pragma once

#include "games/wow/edit/continent.h"
#include "map/game.h"

namespace orogen::wow {

GameLimits limits(const ShapeOptions& options);
// On the tiles around the origin.
GridFrame new_frame(GridSize cells, const ShapeOptions& options);
void create(const Map& land, const Path& path, const ShapeOptions& options, Report& report);
// The same map, whose files are only temporary.
Continent new_continent(const Map& land, const ShapeOptions& options, const Vfs& data, Report& report);

}  // namespace orogen::wow
