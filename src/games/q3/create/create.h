// A playable Quake 3 map from any terrain, with no map compiler.
#pragma once

#include "map/game.h"

namespace orogen::q3 {

GameLimits arena_limits(const ShapeOptions& options);
void create_arena(const Map& terrain, const Path& path, const ShapeOptions& options, Report& report);

}  // namespace orogen::q3
