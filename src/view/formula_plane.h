// Bare heights as a scene of no game, quick enough to rebuild at every key press. One unit is one cell.
#pragma once

#include <filesystem>

#include "orogen/formula.h"
#include "plane/plane_scene.h"

namespace orogen {

inline constexpr int max_plane_cells = 2048;

Plane plane_of(const Formula& formula, GridSize cells, std::optional<double> sea_level);
// Scaled as `convert` would, and shrunk to at most 512 cells a side.
Plane plane_of_elevation(const std::filesystem::path& file, std::optional<double> sea_level, Report& report);

}  // namespace orogen
