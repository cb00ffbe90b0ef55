// A continent as neutral terrain, and the ground at one point of it.
#pragma once

#include "games/wow/edit/continent.h"

namespace orogen::wow {

// Where there is no tile there are holes.
Terrain sample_continent(const Continent& continent, const GridWindow& window, Report& report);
Probe probe_continent(const Continent& continent, DVec2 at, std::optional<double> below_z, Report& report);

}  // namespace orogen::wow
