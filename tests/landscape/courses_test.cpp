// Rivers and roads.
#include "landscape/lands.h"
#include "landscape/rivers.h"
#include "landscape/road.h"

namespace orogen::landscape {
namespace {

using test::land_of;
using test::raster_of;

Land hilly_island() {
  return land_of(
      raster_of({128, 128},
                [](double x, double y) { return 11 - std::hypot(x - 64, y - 64) / 5 + 3 * test::hills(x, y); }),
      true);
}

TEST(Rivers, NeverClimbWidenAndEndInTheSeaOrAnotherRiver) {
  const Land land = hilly_island();
  const Rivers rivers = find_rivers(land, {.count = 4});
  ASSERT_EQ(rivers.count, 4);
  for (size_t number = 0; number < rivers.courses.size(); ++number) {
    const Course& course = rivers.courses[number];
    for (size_t i = 1; i < course.size(); ++i)
      ASSERT_LE(course[i].level, course[i - 1].level + 1e-6) << number << " at " << i;
    EXPECT_GT(course.back().half_width, course.front().half_width);
    const Beside joined = CourseIndex(std::span(rivers.courses).first(number), 2).nearest(course.back().place);
    EXPECT_TRUE(course.back().level == 0 || joined.past_edge() < 0) << number;
  }
}

TEST(Rivers, HaveABedUnderTheirWaterAndBanksOverIt) {
  const Rivers rivers = find_rivers(hilly_island(), {.count = 1});
  const Course& main = rivers.courses.at(0);
  const CourseIndex index({&main, 1}, valley_reach);
  const Station& middle = main[main.size() / 2];
  const DVec2 along = glm::normalize(main[main.size() / 2 + 1].place - middle.place);
  const DVec2 bank = middle.place + DVec2(-along.y, along.x) * (middle.half_width + 1);
  for (const double ground : {middle.level - 2, middle.level + 5}) {
    EXPECT_LT(ground_beside_rivers(index, middle.place, ground, false), middle.level - 0.2);
    EXPECT_THAT(ground_beside_rivers(index, bank, ground, false) - index.nearest(bank).level,
                testing::AllOf(testing::Gt(0.1), testing::Lt(0.6)));
  }
  EXPECT_EQ(ground_beside_rivers(index, {0, 0}, 3.25, false), 3.25);
}

TEST(Rivers, FillADeepHollowOnTheirWayWithOneLevelLake) {
  const auto valley = [](double x, double y) {
    return 0.05 * x + 0.2 * std::abs(y - 32) - std::max(6 - 0.5 * std::hypot(x - 50, y - 32), 0.0);
  };
  const Rivers rivers = find_rivers(land_of(raster_of({128, 64}, valley)), {.count = 1});
  const float level = rivers.standing.at(50, 32);
  EXPECT_GT(level, valley(50, 32) + 2);
  EXPECT_LT(level, valley(38, 32));
  EXPECT_EQ(rivers.standing.at(53, 34), level);
  EXPECT_TRUE(std::isnan(rivers.standing.at(100, 32)));
}

TEST(Rivers, AreNoneAtSeaAndDoNotRunSideBySideOnAPlain) {
  EXPECT_EQ(find_rivers(land_of(Raster({40, 40}, -1), true), {}).count, 0);
  EXPECT_EQ(find_rivers(land_of(Raster({1, 1})), {}).count, 0);
  const Rivers plain = find_rivers(land_of(Raster({96, 96})), {.count = 3});
  ASSERT_EQ(plain.count, 3);
  for (size_t number = 1; number < plain.courses.size(); ++number) {
    const CourseIndex earlier(std::span(plain.courses).first(number), 1);
    const auto overlaps = [&](const Station& station) { return earlier.nearest(station.place).past_edge() < 0; };
    EXPECT_LE(std::ranges::count_if(plain.courses[number], overlaps), 2);
  }
}

double steepest_of(const Course& course) {
  double steepest = 0;
  for (size_t i = 1; i < course.size(); ++i)
    steepest = std::max(steepest, std::abs(course[i].level - course[i - 1].level) /
                                      glm::distance(course[i].place, course[i - 1].place));
  return steepest;
}

TEST(Roads, ClimbASteepSlopeInBendsWithinTheirGrade) {
  Report report;
  const Land land = land_of(raster_of({96, 64}, [](double, double y) { return 0.5 * y; }));
  const Course course = find_road(land, {.from = {48, 8}, .to = {48, 56}, .grade = 0.2}, report).course;
  ASSERT_GT(course.size(), 100U);
  EXPECT_EQ(course.front().place, DVec2(48, 8));
  EXPECT_EQ(course.back().place, DVec2(48, 56));
  EXPECT_LE(steepest_of(course), 0.2);
  for (const Station& station : course) ASSERT_NEAR(station.level, land.heights.between(station.place), 3);
}

TEST(Roads, GoRoundAWallAndSayWhereOneWithNoGapStopsThem) {
  Report report;
  const auto wall_up_to = [](double end) {
    return land_of(raster_of({80, 80}, [=](double x, double y) { return std::abs(x - 40) < 3 && y <= end ? 12 : 0; }));
  };
  const RoadOptions options{.from = {10, 20}, .to = {70, 20}};
  const Course round = find_road(wall_up_to(60), options, report).course;
  EXPECT_GT(std::ranges::max(round, {}, [](const Station& station) { return station.place.y; }).place.y, 60);
  const Road stopped = find_road(wall_up_to(80), options, report);
  EXPECT_TRUE(stopped.course.empty());
  EXPECT_EQ(stopped.stopped_at, DVec2(37, 20));
}

TEST(Roads, CrossWaterWhereItIsNarrow) {
  Report report;
  const Land land = land_of(
      raster_of({80, 80}, [](double x, double y) { return std::abs(x - 40) < 2 + std::abs(y - 50) / 3 ? -0.5 : 0.2; }),
      true);
  const Course course = find_road(land, {.from = {5, 25}, .to = {75, 25}, .ford_depth = 0.1}, report).course;
  const Station crossing =
      std::ranges::min(course, {}, [](const Station& station) { return std::abs(station.place.x - 40); });
  EXPECT_NEAR(crossing.place.y, 50, 4);
  EXPECT_GT(crossing.level, -0.11);
}

TEST(Roads, AreLevelAcrossAndMeetTheHillWithinReach) {
  EXPECT_EQ(ground_beside_road({1.5, 2, 1.5}, 4), 2);
  EXPECT_THAT(ground_beside_road({3, 2, 1.5}, 4), testing::AllOf(testing::Gt(2), testing::Lt(4)));
  EXPECT_EQ(ground_beside_road({1.5 + earthworks_reach - 0.01, 2, 1.5}, 40), 40);
}

}  // namespace
}  // namespace orogen::landscape
