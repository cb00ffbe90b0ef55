// Flat, connected bodies of water in a level whose light is baked, and what surrounds each.
#pragma once

#include <functional>

#include "scene/scene.h"

namespace orogen::water {

inline constexpr int max_room_reflections = 4;
inline constexpr int max_pool_lights = 4;

struct Pool {
  Box bounds;
  Vec3 middle{0};  // A point on the water, near its centre of area.
  float area = 0;
  bool is_open = false;   // Wide, and under the sky.
  bool has_room = false;  // Among the largest that walls enclose, so it gets a room reflection and a light mask.
};

// Consecutive triangles of one pool.
struct PoolRun {
  const Instance* instance = nullptr;
  IndexRange indices;
  int pool = 0;
};

struct Pools {
  std::vector<Pool> pools;    // Largest first.
  std::vector<PoolRun> runs;  // By instance, then by first index. Sloping water is in none.
};
Pools find_pools(const RegionRef& region, float unit, const std::function<bool(const MaterialRef&)>& is_water);

struct Room {
  Vec3 probe{0};  // Where the reflection is captured.
  Box bounds;     // What it is projected on. They include the pool.
};
// `lift` is in Quake units; the probe stays four of them under the ceiling.
Room measure_room(const RegionRef& region, const Pool& pool, float lift, float unit);

struct PoolLights {
  std::vector<Light> lights;
  // Over the pool's bounds, southern row first: where each light, one a channel, reaches. Null is everywhere.
  TextureRef mask;
};
PoolLights choose_lights(const RegionRef& region, const Pool& pool, float unit);

}  // namespace orogen::water
