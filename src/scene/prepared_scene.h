// A scene whose slow work is done ahead, on another thread than the one that draws.
#pragma once

#include "scene/scene.h"

namespace orogen {

// The same scene, with the regions that differ from `older` already built, so that it replaces that one without a gap.
// `older` may be null. A streamed scene, and one in which little changed, needs nothing done.
SceneRef prepared_scene(SceneRef scene, const Scene* older, Report& report);
// The same, with every region built that differs from `older` and lies over `area`, in a streamed scene too.
SceneRef prepared_scene(SceneRef scene, const Scene& older, const Box& area, Report& report);

// The scene inside a prepared one, or else the scene itself. A game knows only its own.
const Scene& unprepared(const Scene& scene);

}  // namespace orogen
