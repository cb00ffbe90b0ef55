// Mending the usual faults of elevation data.
#pragma once

#include "exchange/elevation.h"

namespace orogen {

// Gives every sample that is not finite a value that blends with its surroundings, and returns how many there were.
size_t fill_voids(Elevation& elevation);

// Turns the stairs of coarse levels into slopes. No sample moves by more than half a step, so cliffs stay.
void smooth_terraces(Elevation& elevation);

}  // namespace orogen
