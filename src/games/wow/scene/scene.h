// A continent as a scene: one region for each tile.
#pragma once

#include "games/wow/edit/continent.h"

namespace orogen::wow {

// Reads only a few tiles near the middle, to choose a view.
SceneRef continent_scene(const Continent& continent, Report& report);
// See Map::scene_after.
SceneRef continent_scene_after(const Continent& continent, const Scene& older, Report& report);

}  // namespace orogen::wow
