// Changes to a whole map, after which its tiles are other files.
#pragma once

#include "games/wow/edit/continent.h"

namespace orogen::wow {

// `orientation` is in the world's axes.
Continent reoriented(const Continent& continent, const Orientation& orientation, Report& report);
// By whole tiles.
Continent resized(const Continent& continent, const Growth& growth, Report& report);

}  // namespace orogen::wow
