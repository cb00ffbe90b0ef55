// A grid of heights as few triangles: a Delaunay mesh that grows by the vertex where it is most wrong.
#pragma once

#include <span>

#include "core/math.h"
#include "orogen/grid.h"

namespace orogen {

struct GridMesh {
  std::vector<glm::ivec2> vertices;  // Of the grid.
  std::vector<uint32_t> indices;     // Counter-clockwise from above.
  float error = 0;                   // The greatest vertical distance of any vertex of the grid from the mesh.
};

// Stops at `max_error`, or before it would pass `max_triangles`. The heights must be finite.
GridMesh triangulate(std::span<const float> heights, GridSize cells, float max_error, size_t max_triangles = SIZE_MAX);

// Every vertex, and two triangles a cell.
GridMesh whole_grid(GridSize cells);

}  // namespace orogen
