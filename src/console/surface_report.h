// What lies along the middle of the view, for finding out why it looks wrong.
#pragma once

#include "view/map_view.h"

namespace orogen {

// The nearest eight surfaces that would be drawn, with the map, the camera and the GL renderer.
Value surface_report(MapView& view);
Value describe(const Camera& camera);

}  // namespace orogen
