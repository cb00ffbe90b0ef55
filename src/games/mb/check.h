// What a player, or the game itself, would stumble over.
#pragma once

#include "games/mb/formats/map_text.h"
#include "games/mb/formats/module.h"
#include "games/mb/ground.h"

namespace orogen::mb {

// Faults of the file alone, which are quick to find: its spelling, its codes and its faces. `source` may be null.
std::vector<Finding> check_file(const WorldMesh& mesh, const MapText* source, const std::string& file);
// Faults of the map as a place to play in.
std::vector<Finding> check_play(const Ground& ground, const Module& module, const std::string& file);

}  // namespace orogen::mb
