// The trees that a new map gets of itself.
#pragma once

#include "games/wc3/create/bases.h"

namespace orogen::wc3 {

// The draft's doodads, and trees in clumps on a third of the dry, gentle cells that are painted as forest. If there are
// any, every base has a wood of the same size instead of what chance would put near it.
Placements with_default_trees(const Version& draft, const Ground& ground, const Settlement& settlement, uint32_t seed);

}  // namespace orogen::wc3
