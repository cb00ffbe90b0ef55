// Neutral terrain as a welded mesh of two triangles a cell.
#pragma once

#include "map/game.h"

namespace orogen::mb {

GameLimits limits(const ShapeOptions& options);
GridFrame new_frame(GridSize cells, const ShapeOptions& options);
void create(const Map& source, const Path& path, const ShapeOptions& options, Report& report);

}  // namespace orogen::mb
