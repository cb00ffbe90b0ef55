#include "scene/pick.h"

namespace orogen {
namespace {

// In a model's frame, with the direction scaled so that distances stay the world's.
struct LocalRay {
  Vec3 origin;
  Vec3 direction;
  Vec3 inverse;

  [[nodiscard]] bool meets(const Box& box, float range) const {
    const Vec3 a = (box.min - 1e-3F - origin) * inverse;
    const Vec3 b = (box.max + 1e-3F - origin) * inverse;
    const Vec3 enter = glm::min(a, b);
    const Vec3 leave = glm::max(a, b);
    return std::max({enter.x, enter.y, enter.z, 0.0F}) <= std::min({leave.x, leave.y, leave.z, range});
  }
};

std::optional<Hit> nearest_in(const Mesh& mesh, const Part& part, const LocalRay& ray, float range, Sides sides) {
  constexpr float slack = 1e-5F;  // Closes the cracks that rounding leaves along shared edges.
  std::optional<Hit> nearest;
  for (uint32_t i = part.indices.first; i + 2 < part.indices.first + part.indices.count; i += 3) {
    const glm::uvec3 corners(mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]);
    const Vec3& a = mesh.positions[corners.x];
    const Vec3 ab = mesh.positions[corners.y] - a;
    const Vec3 ac = mesh.positions[corners.z] - a;
    const Vec3 across = glm::cross(ray.direction, ac);
    const float facing = glm::dot(ab, across);
    if (facing == 0 || sides == (facing > 0 ? Sides::back : Sides::front)) continue;
    const float u = glm::dot(ray.origin - a, across) / facing;
    if (u < -slack || u > 1 + slack) continue;
    const Vec3 along = glm::cross(ray.origin - a, ab);
    const float v = glm::dot(ray.direction, along) / facing;
    const float distance = glm::dot(ac, along) / facing;
    if (!(v >= -slack && u + v <= 1 + slack && distance > 0 && distance < range)) continue;
    range = distance;
    nearest = Hit{distance, {}, glm::cross(ab, ac), nullptr, &part, corners, {1 - u - v, u, v}};
  }
  return nearest;
}

bool is_pickable(const Material& material, const PickFilter& filter) {
  const auto* stages = std::get_if<Stages>(&material.shading);
  if (stages != nullptr && stages->stages.empty() && !material.liquid) return false;
  return !filter.solid_only ||
         (material.sort <= sort_opaque && !material.liquid && !std::holds_alternative<Backdrop>(material.shading));
}

// `found` returns how far it is still worth looking.
template <class Found>
void trace(std::span<const RegionRef> regions, const Ray& ray, const PickFilter& filter, const Found& found) {
  float range = filter.range;
  for (const RegionRef& region : regions) {
    for (const Instance& instance : region->instances) {
      const bool is_entity = instance.role == Role::entity || instance.is_object;
      if ((is_entity && !filter.entities) || (instance.role == Role::prop && !filter.props)) continue;
      const Mat4 to_local = glm::inverse(instance.transform);
      LocalRay local{to_local * Vec4(ray.origin, 1), to_local * Vec4(ray.direction, 0), {}};
      for (int i = 0; i < 3; ++i) local.inverse[i] = local.direction[i] == 0 ? 1e30F : 1 / local.direction[i];
      const Model& model = *instance.model;
      for (uint32_t at = 0; at < model.tree.size();) {
        const CullNode& node = model.tree[at];
        const bool met = local.meets(node.bounds, range);
        const bool leaf = node.next == at + 1;
        at = met ? at + 1 : node.next;
        if (!met || !leaf) continue;
        for (const uint32_t number : std::span(model.part_order).subspan(node.first, node.count)) {
          const Part& part = model.parts[number];
          if (!local.meets(part.bounds, range) || !is_pickable(*part.material, filter)) continue;
          auto hit = nearest_in(model.mesh, part, local, range, filter.both_sides ? Sides::both : part.material->sides);
          if (!hit) continue;
          hit->instance = &instance;
          hit->position = ray.origin + ray.direction * hit->distance;
          hit->normal = normalize_or(glm::transpose(glm::mat3(to_local)) * hit->normal, {0, 0, 1});
          range = found(*hit);
        }
      }
    }
  }
}

}  // namespace

Vec2 Hit::uv(size_t set) const {
  const auto& sets = instance->model->mesh.uv_sets;
  if (set >= sets.size() || sets[set].empty()) return Vec2(0);
  return sets[set][corners.x] * weights.x + sets[set][corners.y] * weights.y + sets[set][corners.z] * weights.z;
}

std::vector<Hit> pick_all(std::span<const RegionRef> regions, const Ray& ray, const PickFilter& filter) {
  std::vector<Hit> hits;
  trace(regions, ray, filter, [&](const Hit& hit) {
    hits.push_back(hit);
    return filter.range;
  });
  std::ranges::stable_sort(hits, {}, &Hit::distance);
  return hits;
}

std::optional<Hit> pick(std::span<const RegionRef> regions, const Ray& ray, const PickFilter& filter) {
  std::optional<Hit> nearest;
  trace(regions, ray, filter, [&](const Hit& hit) { return (nearest = hit)->distance; });
  return nearest;
}

}  // namespace orogen
