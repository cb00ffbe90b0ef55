// A world as triangles, in the game's own axes and units.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "orogen/results.h"

namespace orogen {

// The triangles of one material in one part of the world.
struct TriangleMesh {
  std::string material;
  bool is_liquid = false;
  std::vector<std::array<float, 3>> positions;
  std::vector<std::array<float, 3>> normals;  // One for each position, as are the texture coordinates.
  std::vector<std::array<float, 2>> uvs;
  std::vector<uint32_t> indices;  // Three for each triangle, anticlockwise from its front.
};

struct RayHit {
  Point position{};
  Point normal{};  // Of the triangle, towards its front.
  double distance = 0;
  std::string material;
};

}  // namespace orogen
