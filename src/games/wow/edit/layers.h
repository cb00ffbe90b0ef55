// Edits of each layer. Each gives the next version, and leaves a value that comes out as it was exactly as it is.
#pragma once

#include "games/wow/edit/continent.h"

namespace orogen::wow {

// What stands on the ground moves with it.
Continent with_heights(const Continent& continent, const Edit& edit, Report& report);
Continent with_paint(const Continent& continent, const Edit& edit, Report& report);
Continent with_liquids(const Continent& continent, const Edit& edit, Report& report);
Continent with_holes(const Continent& continent, const Edit& edit, Report& report);
Continent with_tints(const Continent& continent, const Edit& edit, Report& report);
Continent with_areas(const Continent& continent, const Edit& edit, Report& report);

// The nearest that the format holds.
Rgba color_of_tint(const Tint& tint);
uint32_t area_of_number(double number);

}  // namespace orogen::wow
