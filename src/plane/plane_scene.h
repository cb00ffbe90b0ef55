// Bare heights as a scene of no game, quick enough to rebuild at every key press. One unit is one cell.
#pragma once

#include <span>

#include "orogen/grid.h"
#include "scene/scene.h"

namespace orogen {

struct Plane {
  SceneRef scene;
  GridSize cells;
  float min = 0;
  float max = 0;
};

// `heights` has one for each vertex, southern row first. Infinite ones go to the nearest that is finite.
Plane plane_of(std::span<const double> heights, GridSize cells, std::optional<double> sea_level);

}  // namespace orogen
