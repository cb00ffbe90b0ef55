#include <map>
#include <random>

#include "scene/scene.h"
#include "world_maps.h"

namespace orogen::mb {
namespace {

bool same_pixels(const TextureRef& a, const TextureRef& b) {
  return a == b || (a && b && a->image.pixels == b->image.pixels);
}

bool same_part(const Part& a, const Part& b) {
  if (a.indices.count != b.indices.count || a.material->name != b.material->name) return false;
  const auto* one = std::get_if<Splat>(&a.material->shading);
  const auto* other = std::get_if<Splat>(&b.material->shading);
  return one == nullptr ||
         (same_pixels(one->weights, other->weights) && same_pixels(one->more_weights, other->more_weights));
}

bool same_instance(const Instance& a, const Instance& b) {
  const Mesh& one = a.model->mesh;
  const Mesh& other = b.model->mesh;
  return a.transform == b.transform && a.tint == b.tint && one.positions == other.positions &&
         one.normals == other.normals && one.colors == other.colors && one.depths == other.depths &&
         one.indices == other.indices && std::ranges::equal(a.model->parts, b.model->parts, same_part);
}

class MeshScenes : public WorldMaps {
 protected:
  // Hills with a sea in the west, a wood, a town, and a river with a bridge.
  MapRef coast() {
    write_file(folder / "parties.txt",
               "partiesfile version 1\n2 2\n" + party("Town", 0x2400, 60) + party("Farm", 0x400, 90));
    WorldMesh mesh =
        grid_mesh(56, 2, [](DVec2 at) { return at.x < 31 ? 0 : 1 + std::sin(at.x / 9) * std::cos(at.y / 7); });
    for (Face& face : mesh.faces) {
      const DVec3 middle = mesh.middle(mesh.corners_of(face));
      if (middle.x < 30) face.code = water;
      if (middle.x > 50 && middle.y < 30) face.code = forest;
      if (middle.x > 30 && std::abs(middle.y - 56) < 2) face.code = std::abs(middle.x - 70) < 2 ? bridge : river;
    }
    return open(mesh);
  }

  std::vector<Region> loaded(const Scene& scene) {
    std::vector<Region> regions(scene.info().regions.size());
    for (RegionId id = 0; id < regions.size(); ++id) regions[id] = scene.load(id, report);
    return regions;
  }

  size_t count_of(const std::vector<Region>& regions, std::string_view name) {
    size_t count = 0;
    for (const Region& region : regions)
      count += std::ranges::count_if(
          region.instances, [&](const Instance& one) { return one.model->name.find(name) != std::string::npos; });
    return count;
  }
};

TEST_F(MeshScenes, AReloadedSceneEqualsAFreshOneThroughEditsAndUndos) {
  std::mt19937 chance(5);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same edits every time.
  std::vector<MapRef> versions{coast()};
  SceneRef scene = versions[0]->scene(report);
  std::vector<Region> regions = loaded(*scene);
  EXPECT_EQ(count_of(regions, "bridge"), 1U);
  MapRef map = versions[0];
  for (int step = 0; step < 42; ++step) {
    const DVec2 place = step < 7 ? DVec2(70, 61) : DVec2(chance() % 113, chance() % 113);
    const FieldRef brush = disc(place, 3 + static_cast<double>(chance() % 6));
    Object town = map->find_object("p_Town", report).value();
    town.position = {place.x, place.y / 3, 0};
    const std::array edits{raising(step % 2 == 0 ? 2 : -3, brush), painting(forest, brush), flooding(3, brush),
                           drying(brush), painting(step % 2 == 0 ? mountain : bridge, brush)};
    const size_t kind = step % 7;
    if (kind < edits.size()) map = map->with(edits.at(kind), report);
    if (kind == 5) map = map->with_objects({.changed = {town}}, report);
    if (kind == 6) map = versions[versions.size() - 1 - chance() % 6];
    versions.push_back(map);

    const SceneRef next = map->scene_after(*scene, report);
    const std::vector<RegionId> changed = next->changed_regions(*scene).value();
    for (const RegionId id : changed) regions[id] = next->reload(id, *scene, regions[id], report);
    scene = next;
    const SceneRef fresh = map->scene(report);
    const std::vector<Region> wanted = loaded(*fresh);
    for (size_t id = 0; id < wanted.size(); ++id)
      ASSERT_TRUE(std::ranges::equal(regions[id].instances, wanted[id].instances, same_instance)) << step << " " << id;
    EXPECT_EQ(scene->info().bounds.min, fresh->info().bounds.min);
    EXPECT_EQ(scene->info().bounds.max, fresh->info().bounds.max);
    EXPECT_EQ(scene->info().places.at(0).position, fresh->info().places.at(0).position);
  }
}

TEST_F(MeshScenes, ADabChangesOnlyTheTilesAroundItAndKeepsTheirBlendMaps) {
  const MapRef map = coast();
  const SceneRef scene = map->scene(report);
  const SceneRef after = map->with(raising(5, disc({90, 28}, 2)), report)->scene_after(*scene, report);
  const std::vector<RegionId> changed = after->changed_regions(*scene).value();
  ASSERT_THAT(changed.size(), testing::AllOf(testing::Ge(1), testing::Le(4)));
  EXPECT_EQ(after->load(changed[0], report).instances[0].model->parts[0].material,
            scene->load(changed[0], report).instances[0].model->parts[0].material);
  EXPECT_EQ(after->info().default_camera.eye, scene->info().default_camera.eye);
  EXPECT_GT(after->info().bounds.max.z, 5);
  EXPECT_FALSE(coast()->scene_after(*scene, report)->changed_regions(*scene));
}

TEST_F(MeshScenes, TilesAgreeOnTheNormalsOfTheirCommonVertices) {
  std::map<std::array<float, 3>, Vec3> normals;
  size_t shared = 0;
  const auto hills = [](DVec2 at) { return 4 * std::sin(at.x / 5) * std::cos(at.y / 3); };
  for (const Region& region : loaded(*open(grid_mesh(40, 2, hills))->scene(report))) {
    const Instance& land = region.instances.at(0);
    for (size_t i = 0; i < land.model->mesh.positions.size() && land.role == Role::ground; ++i) {
      const Vec3& at = land.model->mesh.positions[i];
      const auto [entry, is_new] = normals.try_emplace({at.x, at.y, at.z}, land.model->mesh.normals[i]);
      shared += is_new ? 0 : 1;
      EXPECT_LT(glm::distance(entry->second, land.model->mesh.normals[i]), 1e-5);
    }
  }
  EXPECT_GT(shared, 80U);
}

TEST_F(MeshScenes, AVastNewForestIsThinned) {
  const MapRef map = open(grid_mesh(40, 10));
  const SceneRef scene = map->with(painting(snow_forest), report)->scene_after(*map->scene(report), report);
  EXPECT_THAT(count_of(loaded(*scene), "tree"), testing::AllOf(testing::Gt(8000), testing::Lt(19000)));
}

}  // namespace
}  // namespace orogen::mb
