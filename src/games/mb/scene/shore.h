// How far each vertex lies from land, along the edges of the water's faces. The bed sinks with it.
#pragma once

#include "games/mb/ground.h"

namespace orogen::mb {

using ShoreDistances = SharedArray<float, 32>;

ShoreDistances shore_distances(const Ground& ground);
// The same values, from those of another version. `disturbed` are the corners, in both, of the triangles that differ
// in code or shape. It costs the water whose nearest shore that changes.
ShoreDistances shore_distances(const Ground& ground, ShoreDistances older, const Numbers& disturbed);

}  // namespace orogen::mb
