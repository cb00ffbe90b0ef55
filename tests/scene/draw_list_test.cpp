#include "scene/draw_list.h"

#include <glm/ext/matrix_transform.hpp>

#include "scene/pick.h"
#include "support/shapes.h"
#include "support/support.h"

namespace orogen {
namespace {

using testing::ElementsAre;

// From the origin, along +X.
Culling looking_east() { return {projection_matrix({}, 1, 1, 1e5F) * view_matrix({})}; }

Part& wall(test::Shapes& shapes, const MaterialRef& material, float x) {
  return shapes.quad(material, {x, -10, -10}, {0, 0, 20}, {0, 20, 0});
}

std::vector<std::string> names_in(const DrawList& list) {
  std::vector<std::string> names;
  for (const Draw& draw : list.draws()) names.push_back((*draw.material)->name);
  return names;
}

TEST(DrawList, OpaqueComesNearestFirstThenBlendedAndNothingFromBehind) {
  test::Shapes shapes;
  wall(shapes, test::liquid_material("glass"), 50);
  wall(shapes, test::plain_material("far", Vec3(1)), 5000);
  wall(shapes, test::plain_material("behind", Vec3(1)), -100);
  wall(shapes, test::plain_material("near", Vec3(1)), 100);
  const RegionRef region = shapes.region();
  DrawList list;
  list.build({&region, 1}, looking_east());
  EXPECT_THAT(names_in(list), ElementsAre("near", "far", "glass"));
  EXPECT_EQ(list.counts().triangles, 6);
}

TEST(DrawList, ChunksTakeTheirPolicyFromTheirDistance) {
  test::Shapes shapes;
  const MaterialRef ground = test::plain_material("ground", Vec3(1));
  for (const float x : {100.0F, 110.0F, 600.0F, 5000.0F}) {
    Part& part = wall(shapes, ground, x);
    part.coarse = {part.indices.first, 3};
  }
  const RegionRef region = shapes.region();
  Culling culling = looking_east();
  culling.detail = {500, 1000};
  DrawList list;
  list.build({&region, 1}, culling);
  EXPECT_THAT(list.counts().chunks, ElementsAre(2, 1, 1));
  EXPECT_EQ(list.counts().triangles, 6);
  EXPECT_EQ(list.draws().size(), 3);
}

TEST(DrawList, PropsOfOneModelShareADrawAndEntitiesCanBeHidden) {
  test::Shapes shapes;
  wall(shapes, test::plain_material("tree", Vec3(1)), 0);
  const ModelRef model = shapes.model();
  Region region;
  for (const float x : {100.0F, 200.0F, -300.0F})
    region.instances.push_back({model, glm::translate(Mat4(1), {x, 0, 0}), Role::prop});
  region.instances.push_back({model, glm::translate(Mat4(1), {50, 0, 0}), Role::entity});
  const RegionRef shared = std::make_shared<Region>(region);
  Culling culling = looking_east();
  culling.entities = false;
  DrawList list;
  list.build({&shared, 1}, culling);
  ASSERT_EQ(list.draws().size(), 1);
  EXPECT_EQ(list.draws()[0].instances.size(), 2);
}

TEST(Pick, GivesHitsNearestFirstWithTheirCoordinates) {
  test::Shapes shapes;
  wall(shapes, test::plain_material("far", Vec3(1)), 200);
  wall(shapes, test::liquid_material("water"), 100);
  shapes.quad(test::plain_material("facing away", Vec3(1)), {50, -10, -10}, {0, 20, 0}, {0, 0, 20});
  const RegionRef region = shapes.region();
  const Ray ray{{0, 5, -5}, {1, 0, 0}};
  const std::vector<Hit> hits = pick_all({&region, 1}, ray);
  ASSERT_EQ(hits.size(), 2);
  EXPECT_EQ(hits[0].part->material->name, "water");
  EXPECT_EQ(hits[0].uv(0), Vec2(0.25F, 0.75F));
  EXPECT_EQ(hits[0].normal, Vec3(-1, 0, 0));
  EXPECT_FLOAT_EQ(pick({&region, 1}, ray, {.solid_only = true})->distance, 200);
  EXPECT_FLOAT_EQ(pick({&region, 1}, ray, {.both_sides = true})->distance, 50);
  EXPECT_FALSE(pick({&region, 1}, ray, {.range = 90}));
}

}  // namespace
}  // namespace orogen
