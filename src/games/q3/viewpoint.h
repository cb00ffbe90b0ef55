// Where players stand, and which of them has the best view.
#pragma once

#include "games/q3/level.h"
#include "scene/camera.h"

namespace orogen::q3 {

// A player is a box of 30 x 30 x 56 units, whose origin is this far above the feet.
inline constexpr float origin_height = 24;

// Where a player's origin comes to rest after spawning.
Vec3 standing_origin(const Bsp& bsp, const Entity& spawn);
// Whether a player would be stuck there.
bool spawns_in_solid(const Bsp& bsp, const Entity& spawn);

Camera choose_viewpoint(const Level& level);

}  // namespace orogen::q3
