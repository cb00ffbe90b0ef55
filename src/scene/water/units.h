// Water's distances are given in Quake's units, and scaled to each world's own.
#pragma once

#include "scene/scene.h"

namespace orogen::water {

// The world's units in one of Quake's.
inline float unit_of(const SceneInfo& scene) { return scene.units_per_metre / 32; }

inline constexpr float body_height = 56;
inline constexpr float eye_height = 50;

}  // namespace orogen::water
