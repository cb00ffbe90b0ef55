// The parts of a campaign map's picture. Sizes are in the game's units; a tree is about one and a half tall.
#pragma once

#include <unordered_map>

#include "games/mb/formats/module.h"
#include "games/mb/scene/layout.h"
#include "games/mb/scene/shore.h"
#include "kit/surround.h"

namespace orogen::mb {

// The map is a miniature: this makes its trees and waves believable.
inline constexpr float units_per_metre = 0.2F;
inline constexpr double longest_bridge = 12;
inline constexpr double widest_clearing = 3.75;  // From the middle of a settlement.

// The triangles of a tile, and those that touch them, which count towards its normals.
struct TileFaces {
  Numbers own;
  Numbers around;
};

// The game's water is a colour on the ground. Here it is a surface, over a bed that sinks away from the shore.
struct Waters {
  Mesh surface;  // With depths. The sea's triangles come first, then the rivers', then those around the tile.
  uint32_t sea_indices = 0;
  uint32_t own_indices = 0;
  uint32_t own_vertices = 0;
  // How far each vertex on a river's bank is drawn from its place, so that the bank is not saw-toothed.
  std::unordered_map<uint32_t, Vec2> bank_shifts;
};
float depth_at(float shore_distance);
Waters shape_waters(const Ground& ground, const ShoreDistances& shore, const TileFaces& faces);
// The outline of the land and the bed, on these triangles.
std::vector<RimEdge> trace_rim(const Ground& ground, const ShoreDistances& shore, const Numbers& triangles);
const OpenSea& open_sea();
// Null for a dry tile.
ModelRef build_water(Waters waters);

// The land, and the bed under `waters`.
ModelRef build_land(const Ground& ground, const TileFaces& faces, const Waters& waters, const Cover& cover);

// Each of them has `thinning` times the layout's area.
void add_trees(const Ground& ground, const Layout& layout, const Numbers& triangles, double thinning,
               std::span<const Party> parties, Region& region);
// Those that stand on these triangles.
void add_settlements(const Ground& ground, const Numbers& triangles, std::span<const Party> parties, Region& region);
// One for each patch of these triangles, which have the bridge code.
std::vector<DVec2> find_crossings(const Ground& ground, const Numbers& bridges, std::span<const Party> parties);
void add_bridge(const Ground& ground, DVec2 crossing, Region& region);

// `older` may be null, or any scene.
SceneRef build_scene(const Ground& ground, ModuleRef module, std::string name, const Scene* older = nullptr);

// A triangle's corners, counter-clockwise from above whichever way it was stored.
inline Corners upward(const Ground& ground, uint32_t triangle) {
  const auto [a, b, c] = ground.corners(triangle);
  return ground.area(triangle) < 0 ? Corners{a, c, b} : Corners{a, b, c};
}

// Scaled, turned about the vertical and moved.
inline Mat4 placed(const Vec3& position, float radians, const Vec3& scale) {
  const Vec2 east(std::cos(radians), std::sin(radians));
  return {Vec4(east * scale.x, 0, 0), Vec4(Vec2(-east.y, east.x) * scale.y, 0, 0), Vec4(0, 0, scale.z, 0),
          Vec4(position, 1)};
}

}  // namespace orogen::mb
