// What lies past the edge of a map that is seen whole: open sea round an island, else the cut sides of a block of land.
#pragma once

#include <functional>

#include "scene/scene.h"

namespace orogen {

struct RimPoint {
  Vec3 ground{0};
  float depth = 0;  // Of the sea over it; 0 on land.
};
// The map lies to the left of the way from the first point to the second.
using RimEdge = std::array<RimPoint, 2>;

struct OpenSea {
  MaterialRef material;
  std::function<Vec2(Vec2)> uv;      // From a position.
  std::function<Rgba(float)> color;  // From a depth.
};

// The level of the sea, if one sea covers most of the rim.
std::optional<float> island_sea_level(std::span<const RimEdge> rim);

// Props, so that no export holds them. `sea` reaches as far as the scene's fog; it may be empty for a dry rim.
std::vector<Instance> build_surround(std::span<const RimEdge> rim, const SceneInfo& scene, const OpenSea& sea);

}  // namespace orogen
