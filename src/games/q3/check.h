// What a player of a level would meet.
#pragma once

#include "games/q3/level.h"
#include "orogen/results.h"

namespace orogen::q3 {

std::vector<Finding> check_level(const Level& level);

}  // namespace orogen::q3
