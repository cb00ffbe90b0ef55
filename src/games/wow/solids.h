// The room that doodads and buildings take, from their models.
#pragma once

#include "games/wow/edit/continent.h"

namespace orogen::wow {

// The tight box of what is drawn, in world axes. Empty without a model, or for one that has no triangles.
Box placed_bounds(const Shape& shape, const Placement& placement);
// Gives an object of this map the box of its model. Without one it has none, unless it is shown as a block.
void measure(const Continent& continent, Object& object);
// Moves a probe of the ground up onto the highest model that lies between it and `below_z`.
void stand_on_models(const Continent& continent, DVec2 at, double below_z, Probe& probe);

}  // namespace orogen::wow
