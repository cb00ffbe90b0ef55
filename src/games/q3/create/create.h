// A playable Quake 3 map from any terrain, with no map compiler.
#pragma once

#include "map/game.h"

namespace orogen::q3 {

GameLimits arena_limits(const ShapeOptions& options);
GridFrame arena_frame(GridSize cells, const ShapeOptions& options);
std::vector<ObjectType> arena_object_types(std::string_view name, const ShapeOptions& options);
void create_arena(const Map& terrain, const Path& path, const ShapeOptions& options, Report& report);

}  // namespace orogen::q3
