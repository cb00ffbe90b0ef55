// The parts of a campaign map's picture. Sizes are in the game's units; a tree is about one and a half tall.
#pragma once

#include "games/mb/formats/module.h"
#include "games/mb/ground.h"
#include "kit/surround.h"

namespace orogen::mb {

// The map is a miniature: this makes its trees and waves believable.
inline constexpr float units_per_metre = 0.2F;

// The game's water is a colour on the ground. Here it is a surface, over a bed that sinks away from the shore.
struct Waters {
  Mesh surface;  // With depths; the sea's triangles come before the rivers'.
  uint32_t sea_indices = 0;
  std::vector<RimEdge> rim;  // The outline of the land and the bed.
};
Waters shape_waters(const Ground& ground);
OpenSea open_sea();
ModelRef build_water(Waters waters, const OpenSea& sea);

// The land, and the bed under `waters`.
ModelRef build_land(const Ground& ground, const Waters& waters);

void add_trees(const Ground& ground, std::span<const Party> parties, Region& region);
void add_settlements(const Ground& ground, std::span<const Party> parties, Region& region);
void add_bridges(const Ground& ground, std::span<const Party> parties, Region& region);

SceneRef build_scene(const Ground& ground, const Module& module, std::string name);

// A triangle's corners, counter-clockwise from above whichever way it was stored.
inline std::array<uint32_t, 3> upward(const WorldMesh& mesh, const Triangle& triangle) {
  const auto [a, b, c] = triangle.corners;
  return mesh.area_vector(triangle.corners).z < 0 ? std::array{a, c, b} : triangle.corners;
}

// Scaled, turned about the vertical and moved.
inline Mat4 placed(const Vec3& position, float radians, const Vec3& scale) {
  const Vec2 east(std::cos(radians), std::sin(radians));
  return {Vec4(east * scale.x, 0, 0), Vec4(Vec2(-east.y, east.x) * scale.y, 0, 0), Vec4(0, 0, scale.z, 0),
          Vec4(position, 1)};
}

}  // namespace orogen::mb
