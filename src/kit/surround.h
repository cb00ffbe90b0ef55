// What lies past the edge of a map that is seen whole: open sea round an island, else the cut sides of a block of land.
#pragma once

#include <functional>

#include "kit/batch.h"

namespace orogen {

struct RimPoint {
  Vec3 ground{0};
  float depth = 0;  // Of the sea over it; on land 0, or how far below the ground the sea lies, negated.
};
// The map lies to the left of the way from the first point to the second.
using RimEdge = std::array<RimPoint, 2>;

struct OpenSea {
  MaterialRef material;
  std::function<Vec2(Vec2)> uv;      // From a position.
  std::function<Rgba(float)> color;  // From a depth.
};

// One model for each side of the map, so that a view of its middle draws none. They are props, which no export holds.
class RimBatches {
 public:
  explicit RimBatches(const Box& map) : map_(map) {}

  Batch& at(Vec2 position);
  void finish(const std::string& name, Region& region);

 private:
  Box map_;
  std::array<Batch, 4> batches_;
};

// The level of the sea, if one sea covers most of the rim.
std::optional<float> island_sea_level(std::span<const RimEdge> rim);

// The height down to which the cut sides of a map with these bounds reach.
float cut_bottom(const Box& map);
// `repeat` is the world units that one copy of the texture covers.
void add_cut_sides(std::span<const RimEdge> rim, const Box& map, const TextureRef& texture, float repeat,
                   Region& region);
// The same, of plain earth.
void add_cut_sides(std::span<const RimEdge> rim, const Box& map, Region& region);
// The cut face of water that reaches the rim.
void add_water_sides(std::span<const RimEdge> rim, const Box& map, const Vec3& color, Region& region);

// Cut sides, and the open sea or its cut face. `sea` reaches as far as the scene's fog; it may be empty for a dry rim.
void add_surround(std::span<const RimEdge> rim, const SceneInfo& scene, const OpenSea& sea, Region& region);

}  // namespace orogen
