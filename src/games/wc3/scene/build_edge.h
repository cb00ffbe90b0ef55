// The map's surround: its rim follows the cliffs, and round an island its own tiles go on under the sea. Each function
// builds what lies beside the cells of first <= cell < end, so that an edit at the rim rebuilds only its own stretch.
#pragma once

#include "games/wc3/scene/build_ground.h"
#include "games/wc3/scene/build_water.h"

namespace orogen::wc3 {

// The height of the sea, if most of the edge lies under one and none of it is dry land below that.
std::optional<float> open_sea_level(const Ground& ground);

// The cut faces of the land, and of the water unless the sea goes on.
Region build_sides(const Ground& ground, const WaterBuilder& water, glm::ivec2 first, glm::ivec2 end, const Box& bounds,
                   bool has_sea);
// `reach` is how far it goes, in world units.
Region build_sea(const Ground& ground, const GroundBuilder& tiles, const WaterBuilder& water, glm::ivec2 first,
                 glm::ivec2 end, float level, float reach);

}  // namespace orogen::wc3
