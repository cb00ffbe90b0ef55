// Makes changed cliffs legal, by the World Editor's rules.
#pragma once

#include "games/wc3/cliffs/tiers.h"
#include "games/wc3/ground.h"

namespace orogen::wc3 {

// Whether a fault in this cell is to stay. It may be empty.
using Excuse = std::function<bool(glm::ivec2 cell)>;

// Round the touched corners: steps the layers until no cell spans more than two, and takes ramps back until each has
// its flanks. The result does not depend on any order, so what is symmetric stays so.
void mend(Tiers& tiers, const Excuse& is_excused = {});

// Gives the cliffs round the touched corners a kind from the map's list: their neighbours', or one that suits the
// ground. A map that lists none gets its tileset's.
void name_cliffs(Tiers& tiers, Ground& ground, Report& report, const Excuse& is_excused = {});

// Both of those; then water runs into what was dug beside it, and the ground, which is the tiers' own, takes it all.
void finish_cliffs(Tiers& tiers, Ground& ground, Report& report);

}  // namespace orogen::wc3
