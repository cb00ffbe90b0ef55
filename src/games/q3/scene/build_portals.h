// What the portals and mirrors of a map show, by the engine's rules.
#pragma once

#include "games/q3/level.h"
#include "scene/scene.h"

namespace orogen::q3 {

// For a flat surface whose shader sorts as a portal. Empty if no misc_portal_surface lies near its plane, or that
// entity's camera is missing; the engine then shows no view either.
std::optional<Portal> portal_for(std::span<const Entity> entities, const Box& bounds, const Vec4& plane);

// The nearest of the 162 directions that the game's network protocol can carry.
Vec3 transmitted_direction(const Vec3& direction);

}  // namespace orogen::q3
