// The map's surround: its rim follows the cliffs, and round an island its own tiles go on under the sea.
#pragma once

#include "games/wc3/scene/build_ground.h"
#include "games/wc3/scene/build_water.h"

namespace orogen::wc3 {

// The height of the sea, if most of the edge lies under one and none of it is dry land below that.
std::optional<float> open_sea_level(const Ground& ground);

// `reach` is how far the sea goes, in world units.
Region build_edge(const Ground& ground, const GroundBuilder& tiles, const WaterBuilder& water, const Box& bounds,
                  float reach);

}  // namespace orogen::wc3
