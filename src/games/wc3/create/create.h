// New maps from a neutral terrain.
#pragma once

#include "games/wc3/create/make_terrain.h"
#include "map/game.h"

namespace orogen::wc3 {

GameLimits map_limits(const ShapeOptions& options);

// The 512 bytes by which older patches list a map of these members. Empty if they are no map's.
Bytes prefix_for(std::span<const NewMember> members, Report& report);

GridFrame new_map_frame(GridSize cells, const ShapeOptions& options);
// As Game::draft.
MapRef draft_map(const Map& plane, const ShapeOptions& options, Report& report);

// A whole melee map, or for a path that ends in .w3e its terrain alone.
void create_map(const Map& source, const Path& path, const ShapeOptions& options, Report& report);

}  // namespace orogen::wc3
