// Bezier patches as triangles, as fine as the engine makes them at its best setting and with no cracks between them.
#pragma once

#include <map>

#include "games/q3/formats/bsp.h"

namespace orogen::q3 {

struct Triangles {
  std::vector<Vertex> vertices;
  std::vector<int32_t> indices;  // Clockwise.
};

// By surface number. `control_points` stands in for the BSP's vertices, so that their colours can be prepared first.
std::map<size_t, Triangles> tessellate_patches(const Bsp& bsp, const std::vector<Vertex>& control_points);

}  // namespace orogen::q3
