// Meshes out: of a map as it is drawn, or of bare terrain in built-in art.
#pragma once

#include "world/open_map.h"

namespace orogen {

// Bare terrain goes to a mesh as it would to a game, with the same sea and paint. Its `create` is empty.
const Game& mesh_as_game();

// These give the keys that `convert` prints.
Value write_terrain_mesh(const TerrainSource& terrain, const Path& path, const ShapeOptions& options, Report& report);
Value write_map_mesh(const OpenMap& open, const Path& path, const ShapeOptions& options, Report& report);

}  // namespace orogen
