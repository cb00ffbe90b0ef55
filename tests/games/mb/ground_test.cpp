#include "world_maps.h"

namespace orogen::mb {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(SharedArrays, AVersionChangesAloneAndKnowsWhatDiffers) {
  const SharedArray<int, 4> first({0, 1, 2, 3, 4, 5});
  SharedArray<int, 4> second = first;
  second.edit(1) = 10;
  second.edit(2) = 2;
  EXPECT_EQ(second.add(60), 6U);
  EXPECT_EQ(first[1], 1);
  EXPECT_EQ(second[5], 5);
  for (const auto& [one, other] : {std::pair(first, second), std::pair(second, first)}) {
    Numbers differing;
    one.for_each_difference(other, [&](uint32_t index) { differing.push_back(index); });
    EXPECT_THAT(differing, ElementsAre(1, 6));
  }
}

TEST(Grounds, FindsVerticesOfNoFace) {
  WorldMesh mesh = grid_mesh(4, 1);
  mesh.vertices.emplace_back(2.5, 2.4, 9);
  EXPECT_THAT(Ground(mesh).vertices_in({{{2, 2}, {2.6, 2.6}}}), ElementsAre(12, 25));
}

TEST(Grounds, SplittingAnEdgeCutsBothOfItsFacesAndNoVersionBefore) {
  const Ground before(grid_mesh(2, 2));
  Ground ground = before;
  const uint32_t added = ground.split_edge(0, 4, {1, 1, 5});
  EXPECT_THAT(ground.triangles_around({&added, 1}), ElementsAre(0, 1, 8, 9));
  EXPECT_THAT(ground.triangles_along(0, 4), IsEmpty());
  EXPECT_EQ(ground.at({1, 1}).value().height, 5);
  EXPECT_EQ(ground.at({1.5, 1.5}).value().height, 3);
  EXPECT_EQ(ground.root(9), 1U);
  EXPECT_EQ(ground.area(9), 1);
  EXPECT_EQ(before.at({1, 1}).value().height, 1);
  EXPECT_THAT(before.difference(ground).shapes, ElementsAre(0, 1, 8, 9));
  EXPECT_EQ(ground.original().triangle_count(), 8U);
}

TEST(Grounds, AMovedVertexIsFoundOnlyWhereItIsNow) {
  Ground ground(grid_mesh(2, 2));
  ground.move_vertex(4, {3, 2.5, 7});
  EXPECT_THAT(ground.vertices_in({Extent::around({2, 2}, 0.1)}), IsEmpty());
  EXPECT_THAT(ground.vertices_in({Extent::around({3, 2.5}, 0.1)}), ElementsAre(4));
  EXPECT_EQ(ground.at({3, 2.5}).value().height, 7);
  EXPECT_EQ(ground.difference(ground.original()).shapes.size(), 6U);
}

TEST(Grounds, AFlippedEdgeKeepsBothFacesUp) {
  Ground ground(grid_mesh(3, 1));
  ground.flip_edge(5, 10);
  const Numbers pair = ground.triangles_along(6, 9);
  ASSERT_EQ(pair.size(), 2U);
  EXPECT_EQ(ground.area(pair[0]), 0.5);
  EXPECT_EQ(ground.area(pair[1]), 0.5);
}

TEST(Grounds, APolygonStaysWholeUntilItsPartsDiffer) {
  WorldMesh mesh{{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {2, 0, 0}}};
  mesh.add_face(plain, std::array<uint32_t, 4>{0, 1, 2, 3});
  mesh.add_face(snow, std::array<uint32_t, 3>{1, 4, 2});
  Ground ground(mesh);
  EXPECT_EQ(ground.whole().corners, mesh.corners);
  ground.set_code(1, desert);
  const WorldMesh cut = ground.whole();
  ASSERT_EQ(cut.faces.size(), 3U);
  EXPECT_THAT((std::array{cut.faces[0].code, cut.faces[1].code, cut.faces[2].code}), ElementsAre(plain, snow, desert));
}

}  // namespace
}  // namespace orogen::mb
