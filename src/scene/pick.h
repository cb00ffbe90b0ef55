// What a ray meets. Vertices count as stored, before any deform.
#pragma once

#include <span>

#include "scene/scene.h"

namespace orogen {

struct Hit {
  float distance = 0;
  Vec3 position{0};
  Vec3 normal{0};  // Of the triangle, towards its front.
  const Instance* instance = nullptr;
  const Part* part = nullptr;
  glm::uvec3 corners{0};  // Vertices of the model's mesh.
  Vec3 weights{0};        // Of the corners.

  [[nodiscard]] Vec2 uv(size_t set) const;
};

struct PickFilter {
  float range = infinity;
  bool entities = true;
  bool props = true;
  bool solid_only = false;  // Leaves out liquids, blended surfaces and sky.
  bool both_sides = false;  // Also meets the sides that are not drawn.
};

// Nearest first, one for each part. They point into the regions.
std::vector<Hit> pick_all(std::span<const RegionRef> regions, const Ray& ray, const PickFilter& filter = {});
std::optional<Hit> pick(std::span<const RegionRef> regions, const Ray& ray, const PickFilter& filter = {});

}  // namespace orogen
