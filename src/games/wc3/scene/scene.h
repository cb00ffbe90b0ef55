// What a map looks like: ground, cliffs, water and doodads, in the game's art where the data has it.
#pragma once

#include "games/wc3/edit/version.h"
#include "scene/scene.h"

namespace orogen::wc3 {

// As Map::scene_after. `older` may be null.
SceneRef build_scene(std::shared_ptr<const Version> version, const Scene* older, Report& report);

}  // namespace orogen::wc3
