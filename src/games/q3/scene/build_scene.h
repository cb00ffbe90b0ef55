// A level as a scene of one region.
#pragma once

#include "games/q3/level.h"
#include "scene/scene.h"

namespace orogen::q3 {

SceneRef build_scene(const LevelRef& level, Report& report);

}  // namespace orogen::q3
