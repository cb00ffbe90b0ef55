// From shapes to models that can be drawn.
#pragma once

#include "games/wow/formats/shape.h"
#include "games/wow/scene/materials.h"

namespace orogen::wow {

// With a building's own liquids, and a simpler version for the distance.
ModelRef build_prop(std::string name, const Shape& shape, Materials& materials, Report& report);
// From -0.5 to 0.5 each way.
ModelRef plain_block();

}  // namespace orogen::wow
