// Bare heights as a scene of no game, quick enough to rebuild at every key press. One unit is one cell.
#pragma once

#include <filesystem>

#include "orogen/formula.h"
#include "scene/scene.h"

namespace orogen {

inline constexpr int max_plane_cells = 2048;

struct Plane {
  SceneRef scene;
  GridSize cells;
  float min = 0;
  float max = 0;
};

// `heights` has one for each vertex, southern row first. Infinite ones go to the nearest that is finite.
Plane plane_of(std::span<const double> heights, GridSize cells, std::optional<double> sea_level);
Plane plane_of(const Formula& formula, GridSize cells, std::optional<double> sea_level);
// Scaled as `convert` would, and shrunk to at most 512 cells a side.
Plane plane_of_elevation(const std::filesystem::path& file, std::optional<double> sea_level, Report& report);

}  // namespace orogen
