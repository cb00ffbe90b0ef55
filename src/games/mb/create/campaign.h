// What makes a new mesh a map to play on: fords, a fence around the play area, and no more faces than are asked for.
#pragma once

#include "core/files.h"
#include "games/mb/mesh.h"
#include "orogen/report.h"

namespace orogen::mb {

// `folder` is where the map goes, and may hold the module.ini that it is to fit.
WorldMesh campaign_mesh(WorldMesh mesh, const Path& folder, const ShapeOptions& options, Report& report);

}  // namespace orogen::mb
