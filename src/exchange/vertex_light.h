// glTF has no lightmaps, but every program multiplies a texture by vertex colours.
#pragma once

#include <span>

#include "exchange/mesh_file.h"

namespace orogen {

// Cuts the lightmapped meshes into faces no longer than `finest_edge`, or as much longer as keeps their number within
// reason, and multiplies their vertices' colours by the light there.
void light_vertices(std::span<FlatMesh* const> meshes, float finest_edge);

}  // namespace orogen
