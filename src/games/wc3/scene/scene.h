// What a map looks like: ground, cliffs, water and doodads, in the game's art where the data has it.
#pragma once

#include "games/wc3/edit/document.h"
#include "scene/scene.h"

namespace orogen::wc3 {

SceneRef build_scene(const DocumentRef& document, const std::shared_ptr<const Ground>& ground, Report& report);

}  // namespace orogen::wc3
