// What a map holds, gathered a tile at a time.
#pragma once

#include "games/wow/edit/continent.h"

namespace orogen::wow {

MapInfo describe(const Continent& continent, Report& report);

}  // namespace orogen::wow
