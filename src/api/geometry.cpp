// A World's triangles, and rays against them.
#include "api/access.h"
#include "api/world_scene.h"
#include "kit/findings.h"
#include "scene/pick.h"

namespace orogen {
namespace {

Extent plan_of(const Box& box) { return {Vec2(box.min), Vec2(box.max)}; }

TriangleMesh mesh_of(const Instance& instance, const Material& material, std::span<const Part* const> parts) {
  const Mesh& source = instance.model->mesh;
  const glm::mat3 turn = glm::transpose(glm::inverse(glm::mat3(instance.transform)));
  TriangleMesh mesh{material.name, material.liquid.has_value()};
  std::unordered_map<uint32_t, uint32_t> renumbered;
  const auto add_vertex = [&](uint32_t vertex) {
    const Vec3 position = instance.transform * Vec4(source.positions[vertex], 1);
    const Vec3 up(0, 0, 1);
    const Vec3 normal = normalize_or(turn * (source.normals.empty() ? up : source.normals[vertex]), up);
    const Vec2 uv = source.uv_sets.empty() || source.uv_sets[0].empty() ? Vec2(0) : source.uv_sets[0][vertex];
    mesh.positions.push_back({position.x, position.y, position.z});
    mesh.normals.push_back({normal.x, normal.y, normal.z});
    mesh.uvs.push_back({uv.x, uv.y});
  };
  for (const Part* part : parts) {
    for (const uint32_t vertex : std::span(source.indices).subspan(part->indices.first, part->indices.count)) {
      const auto [entry, is_new] = renumbered.try_emplace(vertex, mesh.positions.size());
      if (is_new) add_vertex(vertex);
      mesh.indices.push_back(entry->second);
    }
  }
  return mesh;
}

void add_meshes(const Instance& instance, const Extent& wanted, std::vector<TriangleMesh>& meshes) {
  std::vector<std::vector<const Part*>> by_material;
  for (const Part& part : instance.model->parts) {
    if (std::holds_alternative<Backdrop>(part.material->shading)) continue;
    if (!plan_of(part.bounds.transformed(instance.transform)).overlaps(wanted)) continue;
    const auto group =
        std::ranges::find(by_material, part.material, [](const auto& parts) { return parts[0]->material; });
    (group == by_material.end() ? by_material.emplace_back() : *group).push_back(&part);
  }
  for (const auto& parts : by_material) meshes.push_back(mesh_of(instance, *parts[0]->material, parts));
}

// How far along the ray it first stands over the box, if ever.
std::optional<double> entry_distance(const Extent& plan, const DVec3& origin, const DVec3& direction) {
  double enter = 0;
  double leave = infinity;
  for (const int axis : {0, 1}) {
    if (direction[axis] == 0) {
      if (origin[axis] < plan.low[axis] || origin[axis] > plan.high[axis]) return std::nullopt;
      continue;
    }
    const auto [near, far] = std::minmax(
        {(plan.low[axis] - origin[axis]) / direction[axis], (plan.high[axis] - origin[axis]) / direction[axis]});
    enter = std::max(enter, near);
    leave = std::min(leave, far);
  }
  return enter <= leave ? std::optional(enter) : std::nullopt;
}

}  // namespace

std::vector<TriangleMesh> World::meshes(const std::optional<Area>& area, Report& report) const {
  Extent wanted = Extent::everywhere();
  if (area) {
    wanted = {};
    wanted.add(DVec2(area->x0, area->y0));
    wanted.add(DVec2(area->x1, area->y1));
  }
  const SceneInfo& info = scene_->of(*map_->map, report).info();
  std::vector<TriangleMesh> meshes;
  for (RegionId id = 0; id < info.regions.size(); ++id) {
    if (!plan_of(info.regions[id]).overlaps(wanted)) continue;
    const RegionRef region = scene_->region(*map_->map, id, report);
    for (const Instance& instance : region->instances) {
      if (instance.role == Role::ground) add_meshes(instance, wanted, meshes);
    }
    report.progress("Building meshes", static_cast<double>(id + 1) / static_cast<double>(info.regions.size()));
  }
  return meshes;
}

std::optional<RayHit> World::cast_ray(const Point& origin, const Point& direction, Report& report) const {
  const DVec3 from(origin[0], origin[1], origin[2]);
  const DVec3 along = glm::normalize(DVec3(direction[0], direction[1], direction[2]));
  if (!std::isfinite(glm::dot(from, along)))
    fail(ErrorCode::bad_argument, "a ray needs an origin, and a direction that is not 0");
  const SceneInfo& info = scene_->of(*map_->map, report).info();
  std::vector<std::pair<double, RegionId>> crossed;
  for (RegionId id = 0; id < info.regions.size(); ++id) {
    if (const auto distance = entry_distance(plan_of(info.regions[id]), from, along))
      crossed.emplace_back(*distance, id);
  }
  std::ranges::sort(crossed);

  std::optional<RayHit> nearest;
  for (const auto& [distance, id] : crossed) {
    if (nearest && nearest->distance < distance) break;
    const RegionRef region = scene_->region(*map_->map, id, report);
    const float range = nearest ? static_cast<float>(nearest->distance) : infinity;
    if (const auto hit = pick({&region, 1}, {from, along}, {.range = range, .props = false, .solid_only = true}))
      nearest = {point_of(hit->position), point_of(hit->normal), hit->distance, hit->part->material->name};
  }
  return nearest;
}

}  // namespace orogen
