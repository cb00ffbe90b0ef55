// Routing water, and the land that it carves.
#include "landscape/drainage.h"

#include <numeric>

#include "landscape/distance.h"
#include "landscape/erode.h"
#include "landscape/lands.h"
#include "landscape/mountains.h"
#include "landscape/pyramid.h"

namespace orogen::landscape {
namespace {

using test::raster_of;

// The slow and obvious way: lower a flood until nothing more runs off.
Raster flooded_plainly(const Raster& heights) {
  Raster level = heights;
  for (int y = 1; y < heights.cells.height; ++y) std::fill_n(&level.at(1, y), heights.cells.width - 1, infinity);
  for (bool changed = true; std::exchange(changed, false);) {
    for (int y = 1; y < heights.cells.height; ++y) {
      for (int x = 1; x < heights.cells.width; ++x) {
        for (const glm::ivec2 way : ways) {
          const float lower = std::max(heights.at(x, y), level.at(x + way.x, y + way.y));
          changed = changed || lower < level.at(x, y);
          level.at(x, y) = std::min(level.at(x, y), lower);
        }
      }
    }
  }
  return level;
}

double share_in_hollows(const Raster& heights) {
  const Raster depths = lake_depths(heights);
  return static_cast<double>(std::ranges::count_if(depths.values, [](float depth) { return depth > 1e-3F; })) /
         static_cast<double>(depths.size());
}

double correlation(const Raster& a, const Raster& b) {
  const auto mean = [](const Raster& one) {
    return std::reduce(one.values.begin(), one.values.end(), 0.0) / static_cast<double>(one.size());
  };
  const DVec2 means(mean(a), mean(b));
  DVec3 sums(0);
  for (size_t i = 0; i < a.size(); ++i) {
    const DVec2 off = DVec2(a[i], b[i]) - means;
    sums += DVec3(off.x * off.y, off.x * off.x, off.y * off.y);
  }
  return sums.x / std::sqrt(sums.y * sums.z);
}

TEST(Drainage, FillsHollowsExactlyToTheirBrimsEvenOnTerraces) {
  for (const double step : {1e-6, 0.25}) {
    const Raster heights =
        raster_of({70, 50}, [&](double x, double y) { return std::floor(test::hills(3 * x, 3 * y) / step) * step; });
    EXPECT_EQ(Drainage(heights).filled(heights).values, flooded_plainly(heights).values);
    EXPECT_EQ(Drainage(heights, {.wander_seed = 4}).filled(heights).values, flooded_plainly(heights).values);
  }
}

TEST(Drainage, BringsEveryVertexToAnOutletOnce) {
  const Raster heights = raster_of({90, 60}, test::hills);
  const Drainage drainage(heights);
  const Raster areas = drainage.areas();
  double drained = 0;
  for (size_t i = 0; i < areas.size(); ++i) drained += drainage.is_outlet(i) ? areas[i] : 0;
  EXPECT_EQ(drained, static_cast<double>(areas.size()));
}

TEST(Flow, GoesOnThroughALake) {
  const Raster areas = flow(raster_of({80, 64}, [](double x, double y) {
    return std::abs(y - 40) + 0.1 * x - (std::hypot(x - 30, y - 40) < 6 ? 9 : 0);
  }));
  EXPECT_GT(areas.at(1, 40), 0.75 * static_cast<double>(areas.size()));
}

TEST(Distances, AreStraightLines) {
  const Raster found =
      distances(raster_of({40, 30}, [](double x, double y) { return (x == 7 && y == 21) || x - y == 33 ? 1 : 0; }));
  for (int y = 0; y <= 30; ++y) {
    for (int x = 0; x <= 40; ++x) {
      double nearest = std::hypot(x - 7, y - 21);
      for (int along = 0; along <= 7; ++along) nearest = std::min(nearest, std::hypot(x - 33 - along, y - along));
      ASSERT_NEAR(found.at(x, y), nearest, 1e-5) << x << "," << y;
    }
  }
  EXPECT_THAT(distances(Raster({4, 3})).values, testing::Each(7));
}

TEST(Pyramid, HasTheSameCoarseGridsAtEverySize) {
  EXPECT_THAT(pyramid_levels({300, 150}, 32),
              testing::ElementsAre(GridSize{32, 16}, GridSize{64, 32}, GridSize{128, 64}, GridSize{300, 150}));
  EXPECT_THAT(pyramid_levels({20, 1}, 32), testing::ElementsAre(GridSize{20, 1}));
}

TEST(Mountains, DrainReachTheHighestUpliftAndLeaveTheSeaAlone) {
  Report report;
  const Raster uplift = raster_of({128, 128}, [](double x, double y) { return 30 - std::hypot(x - 64, y - 64) / 2; });
  const Raster heights = mountains(uplift, 1, report);
  EXPECT_EQ(std::ranges::max(heights.values), 30);
  for (size_t i = 0; i < heights.size(); ++i) ASSERT_EQ(heights[i] > 0, uplift[i] > 0) << i;
  EXPECT_LT(share_in_hollows(heights), 0.002);
  EXPECT_GT(correlation(blurred(heights, 12), uplift), 0.6);
}

TEST(Mountains, KeepTheirValleysOnAFinerGridButNotWithAnotherSeed) {
  Report report;
  const auto valleys = [&](int side, uint64_t seed) {
    Raster fine = regridded(mountains(Raster({side, side}, 30), seed, report), {128, 128});
    const Raster broad = blurred(fine, 16);
    for (size_t i = 0; i < fine.size(); ++i) fine[i] -= broad[i];
    return fine;
  };
  EXPECT_GT(correlation(valleys(128, 1), valleys(256, 1)), 0.7);
  EXPECT_LT(correlation(valleys(128, 1), valleys(128, 2)), 0.4);
}

TEST(Erosion, DrainsNoiseAndKeepsItsLargeShapes) {
  Report report;
  const Raster before = raster_of({128, 128}, [](double x, double y) { return 10 * test::hills(x, y); });
  Raster after = erosion(before, Raster(before.cells, 1), 0, report);
  for (size_t i = 0; i < after.size(); ++i) after[i] += before[i];
  EXPECT_GT(share_in_hollows(before), 0.1);
  EXPECT_LT(share_in_hollows(after), 0.005);
  EXPECT_GT(correlation(blurred(before, 10), blurred(after, 10)), 0.9);
}

TEST(Erosion, ActsOnlyWhereItsAmountIs) {
  Report report;
  const Raster heights = raster_of({64, 64}, test::hills);
  const Raster change =
      erosion(heights, raster_of({64, 64}, [](double x, double) { return x < 32 ? 1 : 0; }), 0, report);
  EXPECT_NE(change.at(16, 30), 0);
  EXPECT_EQ(change.at(32, 30), 0);
}

}  // namespace
}  // namespace orogen::landscape
