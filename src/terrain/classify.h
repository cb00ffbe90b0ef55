// The surface that bare heights get when nobody paints them.
#pragma once

#include "core/math.h"
#include "orogen/terrain.h"

namespace orogen {

// Heights are in cells.
struct Landscape {
  float min = 0;
  float max = 0;
  std::optional<float> sea_level;
  uint32_t seed = 0;
};

// Beach at the shore, meadow and forest on low ground, rock where it is steep, and snow on high peaks. `at` is the
// vertex, from which the borders get their ragged shape.
SurfaceClass natural_surface(const Landscape& landscape, Vec2 at, float height, float slope);

}  // namespace orogen
