// A map's surfaces as triangles of a mesh, laid out for what their materials do to them.
#pragma once

#include "games/q3/formats/bsp.h"
#include "scene/model.h"

namespace orogen::q3 {

// Indices run clockwise, and the first colour of a vertex is its light.
struct SurfaceShape {
  std::span<const Vertex> vertices;
  std::span<const int32_t> indices;
  std::optional<Vec3> flat_normal;  // Takes the place of the vertices' own wherever the material reads them.
};

// The mesh has a UV set for the texture and one for each lightmap slot in use.
IndexRange append_surface(Mesh& mesh, const SurfaceShape& shape, const Material& material);

}  // namespace orogen::q3
