#include "field/raster.h"
#include "field/weights.h"
#include "support/support.h"

namespace orogen {
namespace {

using testing::ElementsAre;

TEST(Extents, ReachEachBlockOnceAndNoneOffTheGrid) {
  const Extents extents{{{7, 7}, {8, 7}}, {{8, 0}, {9, 1}}, {{-9, -9}, {-1, 40}}, {{100, 0}, {200, 0}}, {}};
  EXPECT_THAT(blocks_reached(extents, 8, {4, 4}), ElementsAre(glm::ivec2(0, 0), glm::ivec2(1, 0)));
  EXPECT_EQ(blocks_reached({Extent::everywhere()}, 8, {3, 2}).size(), 6U);
}

TEST(Extents, AreHeldByTheirWindow) {
  const GridWindow window = window_around({{1.5, -4}, {3.2, 2}}, {10, 10});
  EXPECT_EQ(std::tuple(window.x, window.y, window.cells), std::tuple(1, 0, GridSize{3, 2}));
}

TEST(Motions, TurnAnticlockwiseAndUndoEachOther) {
  const Motion motion = Motion::turning(90).about({10, 0});
  EXPECT_EQ(motion(DVec2(12, 0)), DVec2(10, 2));
  EXPECT_EQ(motion.then(motion.inverse()), Motion());
  EXPECT_EQ(motion.yaw(300), 30);
  EXPECT_EQ(mirror_x.motion().yaw(30), 150);
  EXPECT_EQ(mirror_y.motion().yaw(30), 330);
  EXPECT_EQ(mirror_diagonal.motion().yaw(30), 60);
}

TEST(Orientations, TakeAnArrayOntoItsTurnedSelf) {
  EXPECT_EQ(quarter_turn.size({4, 2}), glm::ivec2(2, 4));
  EXPECT_EQ(quarter_turn.index({4, 0}, {4, 2}), glm::ivec2(2, 4));
  EXPECT_EQ(quarter_turn.inverse().index({2, 4}, {2, 4}), glm::ivec2(4, 0));
  EXPECT_EQ(mirror_x.index({1, 2}, {4, 2}), glm::ivec2(3, 2));
}

TEST(Brush, IsFullInsideItsFadeAndNothingPastItsRadius) {
  const FieldRef brush = brush_weight({{0, 0}, {20, 0}}, 4, 2);
  EXPECT_EQ(brush->at({10, 2}), 1);
  EXPECT_EQ(brush->at({10, -3}), 0.5);
  EXPECT_EQ(brush->at({23, 0}), 0.5);
  EXPECT_EQ(brush->at({10, 4}), 0);
  EXPECT_EQ(brush_weight({{0, 0}}, 5, 0)->at({3, 4}), 1);
  EXPECT_EQ(brush_weight({{0, 0}}, 5, 0, {2, 1})->at({3, 0}), 0);
}

TEST(Brush, AlongADiagonalDoesNotCostTheSquare) {
  const Extents support = brush_weight({{0, 0}, {800, 800}}, 3, 1)->support();
  EXPECT_LT(blocks_reached(support, 8, {101, 101}).size(), 600U);
}

TEST(Rectangle, HoldsItsEdgesAndFadesInside) {
  EXPECT_EQ(rectangle_weight({{0, 0}, {8, 8}}, 0)->at({8, 0}), 1);
  EXPECT_EQ(rectangle_weight({{0, 0}, {8, 8}}, 0)->at({8.01, 0}), 0);
  EXPECT_EQ(rectangle_weight({{0, 0}, {8, 8}}, 2)->at({1, 4}), 0.5);
}

TEST(Product, ClampsItsFactorsAndAsksLaterOnesOnlyWhereItMust) {
  size_t asked = 0;
  const FieldRef costly = field_by_point([&](DVec2 at) {
    ++asked;
    return at.x == 0 ? 7 : no_number;
  });
  const FieldRef product = product_weight({brush_weight({{0, 0}}, 1, 0), constant_field(0.5), costly});
  const std::vector<double> values = product->values(PointList::of({0, 0, {9, 0}}));
  EXPECT_EQ(values[0], 0.5);
  EXPECT_EQ(values[1], 0);
  EXPECT_EQ(asked, 2U);
  EXPECT_LT(hull_of(product->support()).size().x, 2.1);
}

TEST(Repeats, TakeTheGreatestWeightAndTheMeanValue) {
  const std::array copies{Motion(), mirror_x.motion()};
  const FieldRef brush = brush_weight({{1, 0}}, 3, 0);
  EXPECT_EQ(repeated_weight(brush, copies)->at({-4, 0}), 1);
  EXPECT_EQ(repeated_weight(brush, copies)->at({0, 0}), 1);
  const FieldRef value = repeated_value(field_by_point([](DVec2 at) { return at.x + 10; }), brush, copies);
  EXPECT_EQ(value->at({4, 0}), 14);
  EXPECT_EQ(value->at({-4, 0}), 14);
  EXPECT_EQ(value->at({1, 0}), 10);
}

TEST(Clusters, AreSmallAndHoldEachPointOnce) {
  PointList points;
  for (const double x : {0, 5000, 3, 5001}) points.add({x, 0});
  std::vector<uint32_t> seen;
  for_each_cluster(points, 64, [&](const Points& cluster, std::span<const uint32_t> indices) {
    EXPECT_LE(cluster.hull().size().x, 64);
    seen.insert(seen.end(), indices.begin(), indices.end());
  });
  EXPECT_THAT(seen, ElementsAre(0, 2, 1, 3));
}

class Blur : public testing::TestWithParam<double> {};

TEST_P(Blur, KeepsTheSumAndSpreadsByHalfTheRadius) {
  Raster spot({200, 200});
  spot.at(100, 100) = 1;
  const Raster soft = blurred(spot, GetParam());
  double sum = 0;
  double variance = 0;
  for (size_t i = 0; i < soft.size(); ++i) {
    sum += soft[i];
    variance += soft[i] * std::pow(static_cast<double>(i % 201) - 100, 2);
  }
  EXPECT_NEAR(sum, 1, 1e-3);
  EXPECT_NEAR(std::sqrt(variance), GetParam() / 2, 0.03 * GetParam());
}

INSTANTIATE_TEST_SUITE_P(Radii, Blur, testing::Values(2, 6, 32, 33));

TEST(BlurredField, LeavesOutGroundThatIsMissing) {
  const FieldRef half = field_by_point([](DVec2 at) { return at.x < 10 ? 3 : no_number; });
  EXPECT_FLOAT_EQ(static_cast<float>(blurred_field(half, 4, {20, 20})->at({9, 9})), 3);
}

TEST(Slopes, AreOneSidedAtTheEdgeAndBesideAGap) {
  Raster ramp({3, 1});
  ramp.values = {0, 2, 4, static_cast<float>(no_number), 0, 2, 4, 6};
  const Raster slopes = slopes_of(ramp);
  EXPECT_THAT(std::vector(slopes.values.begin(), slopes.values.begin() + 3), testing::Each(2));
}

TEST(Rasters, AreMadeFiniteWithinTheirRange) {
  Raster raster({1, 1});
  raster.values = {2, infinity, static_cast<float>(no_number), 5};
  make_finite(raster);
  EXPECT_THAT(raster.values, ElementsAre(2, 5, 2, 5));
}

}  // namespace
}  // namespace orogen
