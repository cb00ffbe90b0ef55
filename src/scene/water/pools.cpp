#include "scene/water/pools.h"

#include <map>
#include <numeric>

#include "core/disjoint_sets.h"
#include "scene/pick.h"

namespace orogen::water {
namespace {

constexpr float farthest_wall = 3000;  // Quake units.
constexpr float open_water_side = 1400;

constexpr std::array level_ways{Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 1, 0), Vec3(0, -1, 0)};

struct FlatTriangle {
  const Instance* instance;
  uint32_t first_index;
  std::array<Vec3, 3> corners;

  [[nodiscard]] Vec3 centre() const { return (corners[0] + corners[1] + corners[2]) / 3.0F; }
  [[nodiscard]] float area() const {
    return std::abs(glm::cross(corners[1] - corners[0], corners[2] - corners[0]).z) / 2;
  }
};

std::vector<FlatTriangle> flat_triangles(const Region& region, float tolerance,
                                         const std::function<bool(const MaterialRef&)>& is_water) {
  std::vector<FlatTriangle> triangles;
  for (const Instance& instance : region.instances) {
    const Mesh& mesh = instance.model->mesh;
    for (const Part& part : instance.model->parts) {
      if (instance.role == Role::prop || !is_water(part.material)) continue;
      for (uint32_t i = part.indices.first; i + 2 < part.indices.first + part.indices.count; i += 3) {
        FlatTriangle triangle{&instance, i, {}};
        Box box;
        for (int k = 0; k < 3; ++k)
          box.add(triangle.corners[k] = instance.transform * Vec4(mesh.positions[mesh.indices[i + k]], 1));
        if (box.size().z <= tolerance && triangle.area() < infinity) triangles.push_back(triangle);
      }
    }
  }
  std::ranges::sort(triangles, {}, [](const FlatTriangle& t) { return std::pair(t.instance, t.first_index); });
  return triangles;
}

// For each triangle, the first of those that it is joined to through shared corners.
std::vector<size_t> connect(const std::vector<FlatTriangle>& triangles, float tolerance) {
  DisjointSets sets(triangles.size());
  std::map<std::array<float, 3>, size_t> owners;
  for (size_t i = 0; i < triangles.size(); ++i) {
    for (const Vec3& corner : triangles[i].corners) {
      const Vec3 key = glm::round(corner / tolerance);
      sets.join(owners.try_emplace({key.x, key.y, key.z}, i).first->second, i);
    }
  }
  std::vector<size_t> firsts(triangles.size());
  for (size_t i = 0; i < firsts.size(); ++i) firsts[i] = sets.first_of(i);
  return firsts;
}

float distance_to_wall(const RegionRef& region, const Vec3& from, const Vec3& direction, float range) {
  const auto hit =
      pick({&region, 1}, {from, direction}, {.range = range, .entities = false, .props = false, .solid_only = true});
  return hit ? hit->distance : range;
}

bool lights_point(const RegionRef& region, const Light& light, const Vec3& point, float unit) {
  const float range = glm::distance(light.position, point) - 12 * unit;  // Lamps are often set into a wall.
  return range <= 0 || distance_to_wall(region, point, glm::normalize(light.position - point), range) == range;
}

}  // namespace

Pools find_pools(const RegionRef& region, float unit, const std::function<bool(const MaterialRef&)>& is_water) {
  const std::vector<FlatTriangle> triangles = flat_triangles(*region, unit / 2, is_water);
  const std::vector<size_t> roots = connect(triangles, unit / 2);
  std::map<size_t, std::vector<size_t>> members;
  for (size_t i = 0; i < triangles.size(); ++i) members[roots[i]].push_back(i);

  std::vector<std::pair<Pool, size_t>> found;
  for (const auto& [root, group] : members) {
    Pool pool;
    Vec3 moment(0);
    for (const size_t i : group) {
      for (const Vec3& corner : triangles[i].corners) pool.bounds.add(corner);
      pool.area += triangles[i].area();
      moment += triangles[i].centre() * triangles[i].area();
    }
    const Vec3 centre = pool.area > 0 ? moment / pool.area : pool.bounds.centre();
    pool.middle =
        triangles[std::ranges::min(group, {}, [&](size_t i) { return glm::distance(triangles[i].centre(), centre); })]
            .centre();
    found.emplace_back(pool, root);
  }
  std::ranges::stable_sort(found, std::greater(), [](const auto& entry) { return entry.first.area; });

  Pools result;
  std::map<size_t, int> numbers;
  int rooms = 0;
  for (auto& [pool, root] : found) {
    const float reach = farthest_wall * unit;
    const Vec3 above = pool.middle + Vec3(0, 0, 32 * unit);
    const auto is_clear = [&](const Vec3& way) { return distance_to_wall(region, above, way, reach) == reach; };
    pool.is_open = std::sqrt(pool.area) > open_water_side * unit && is_clear({0, 0, 1});
    const bool is_sea = pool.is_open && std::ranges::any_of(level_ways, is_clear);
    pool.has_room = !is_sea && pool.area > 0 && rooms++ < max_room_reflections;
    numbers[root] = static_cast<int>(result.pools.size());
    result.pools.push_back(pool);
  }
  for (size_t i = 0; i < triangles.size(); ++i) {
    const PoolRun run{triangles[i].instance, {triangles[i].first_index, 3}, numbers[roots[i]]};
    PoolRun* last = result.runs.empty() ? nullptr : &result.runs.back();
    if (last != nullptr && last->instance == run.instance && last->pool == run.pool &&
        last->indices.first + last->indices.count == run.indices.first) {
      last->indices.count += 3;
    } else {
      result.runs.push_back(run);
    }
  }
  return result;
}

Room measure_room(const RegionRef& region, const Pool& pool, float lift, float unit) {
  const float reach = farthest_wall * unit;
  const float ceiling = distance_to_wall(region, pool.middle + Vec3(0, 0, unit / 2), {0, 0, 1}, reach) + unit / 2;
  Room room{pool.middle + Vec3(0, 0, std::max(std::min(lift * unit, ceiling - 4 * unit), unit / 2)), pool.bounds};
  room.bounds.add(pool.middle + Vec3(0, 0, ceiling));
  // The middle one of three rays each way, so that a pillar or a doorway does not pass for the wall.
  for (const Vec3& way : level_ways) {
    std::array<float, 3> distances{};
    for (int i = 0; i < 3; ++i) {
      const Vec3 direction = glm::normalize(way + Vec3(way.y, -way.x, 0) * (0.4F * static_cast<float>(i - 1)));
      distances[i] = distance_to_wall(region, room.probe, direction, reach) * glm::dot(direction, way);
    }
    std::ranges::sort(distances);
    room.bounds.add(room.probe + way * distances[1]);
  }
  room.bounds = room.bounds.grown(unit);
  return room;
}

PoolLights choose_lights(const RegionRef& region, const Pool& pool, float unit) {
  constexpr size_t most_tried = 32;
  constexpr int mask_side = 8;
  const Vec3 lift(0, 0, 2 * unit);
  const auto strength = [&](const Light& light) {
    const float distance =
        0.7F * pool.bounds.distance_to(light.position) + 0.3F * glm::distance(pool.middle, light.position);
    return light.range / (distance + 64 * unit);
  };
  std::vector<Light> candidates;
  std::ranges::copy_if(region->lights, std::back_inserter(candidates), [&](const Light& light) {
    const bool faces_up = light.normal.z > 0.7F;
    return light.position.z > pool.middle.z + unit && !faces_up && strength(light) > 0.2F;
  });
  std::ranges::stable_sort(candidates, std::greater(), strength);
  candidates.resize(std::min(candidates.size(), most_tried));

  PoolLights result;
  for (const Light& light : candidates) {
    const Vec3 nearest = glm::mix(glm::clamp(light.position, pool.bounds.min, pool.bounds.max), pool.middle, 0.25F);
    // The faces of one lamp would all shine on the same spot.
    const auto is_same_lamp = [&](const Light& other) {
      return other.normal != Vec3(0) && glm::distance(other.position, light.position) < 100 * unit;
    };
    if (result.lights.size() < max_pool_lights && std::ranges::none_of(result.lights, is_same_lamp) &&
        (lights_point(region, light, pool.middle + lift, unit) || lights_point(region, light, nearest + lift, unit)))
      result.lights.push_back(light);
  }
  if (!pool.has_room || result.lights.empty()) return result;
  Image mask(mask_side, mask_side, Rgba(0));
  for (int i = 0; i < mask_side * mask_side; ++i) {
    const glm::ivec2 texel(i % mask_side, i / mask_side);
    const Vec3 point = pool.bounds.min + pool.bounds.size() * Vec3((Vec2(texel) + 0.5F) / float{mask_side}, 1) + lift;
    for (int k = 0; k < std::ssize(result.lights); ++k)
      mask.pixels[i][k] = lights_point(region, result.lights[k], point, unit) ? 255 : 0;
  }
  result.mask = make_texture({.name = "built-in/light-mask",
                              .image = std::move(mask),
                              .wrap_u = Wrap::clamp,
                              .wrap_v = Wrap::clamp,
                              .mipmaps = false});
  return result;
}

}  // namespace orogen::water
