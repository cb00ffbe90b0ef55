// The faults of a map that a player would meet, found one row of tiles at a time.
#pragma once

#include "games/wow/edit/continent.h"

namespace orogen::wow {

std::vector<Finding> check_continent(const Continent& continent, Report& report);

}  // namespace orogen::wow
