#include <glm/ext/matrix_transform.hpp>

#include "scene/draw_list.h"
#include "support/shapes.h"
#include "support/support.h"

namespace orogen {
namespace {

// Trees a unit tall and apart, on a square that begins at x = `near`.
Region forest(int side, float near, bool may_be_thinned) {
  test::Shapes shapes;
  shapes.quad(test::plain_material("tree", Vec3(1)), {0, -0.5F, 0}, {0, 0, 1}, {0, 1, 0});
  const ModelRef shape = shapes.model();
  const ModelRef tree = make_model("tree", shape->mesh, shape->parts, nullptr, may_be_thinned);
  Region region;
  for (int row = 0; row < side; ++row) {
    for (int column = -side / 2; column < side / 2; ++column)
      region.instances.push_back({tree, glm::translate(Mat4(1), Vec3(near, 0, 0) + Vec3(row, column, -3)), Role::prop});
  }
  return region;
}

struct DrawnForest {
  size_t trees = 0;
  float ground_covered = 0;
};

DrawnForest drawn_of(const RegionRef& region, float focal_pixels) {
  DrawList list;
  list.build({&region, 1},
             {.clip_from_world = projection_matrix({}, 1, 1, 1e5F) * view_matrix({}), .focal_pixels = focal_pixels});
  DrawnForest drawn{list.counts().props};
  for (const Draw& draw : list.draws()) {
    for (const Instance* tree : draw.instances) drawn.ground_covered += tree->transform[0].x * tree->transform[1].y;
  }
  return drawn;
}

TEST(PropTrees, GiveWhatTryingEveryPropGives) {
  for (const float focal_pixels : {infinity, 400.0F}) {
    const Region region = forest(100, -20, true);
    const DrawnForest plainly = drawn_of(std::make_shared<const Region>(region), focal_pixels);
    EXPECT_EQ(drawn_of(finished_region(region), focal_pixels).trees, plainly.trees);
    EXPECT_THAT(plainly.trees, testing::AllOf(testing::Gt(500U), testing::Lt(6000U)));
  }
}

TEST(PropTrees, AFarForestHasFewerTreesThatCoverAsMuch) {
  const DrawnForest far = drawn_of(finished_region(forest(60, 100, true)), 450);
  EXPECT_LT(far.trees, 3600 / 5);
  EXPECT_NEAR(far.ground_covered, 3600, 800);
  EXPECT_EQ(drawn_of(finished_region(forest(60, 100, true)), 4000).trees, 3600);
  EXPECT_EQ(drawn_of(finished_region(forest(60, 100, false)), 450).trees, 3600);
}

}  // namespace
}  // namespace orogen
