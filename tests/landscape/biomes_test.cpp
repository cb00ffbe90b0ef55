#include "landscape/biomes.h"

#include "landscape/lands.h"
#include "landscape/mountains.h"

namespace orogen::landscape {
namespace {

using enum SurfaceClass;

class IslandBiomes : public testing::Test {
 protected:
  static Land make_island() {
    Report report;
    const Raster uplift =
        test::raster_of({128, 128}, [](double x, double y) { return 20 - std::hypot(x - 64, y - 64) * 0.36; });
    Raster heights = mountains(uplift, 2, report);
    for (size_t i = 0; i < heights.size(); ++i) heights[i] += std::min(0.5F * uplift[i], 0.4F);
    return test::land_of(std::move(heights), true);
  }

  // Of the dry land with this ground: its share, and the mean of the values there.
  [[nodiscard]] DVec2 share_and_mean(const Biomes& biomes, SurfaceClass kind, const Raster& values) const {
    DVec3 sums(0);
    for (size_t i = 0; i < values.size(); ++i) {
      if (!land.is_wet(i)) sums += biomes.ground[i] == kind ? DVec3(1, 1, values[i]) : DVec3(1, 0, 0);
    }
    return {sums.y / sums.x, sums.z / sums.y};
  }
  [[nodiscard]] double share(Climate climate, SurfaceClass kind) const {
    return share_and_mean(find_biomes(land, climate, 0), kind, land.heights).x;
  }

  Land land = make_island();
};

TEST_F(IslandBiomes, LieInBeltsFromTheBeachToTheSnow) {
  const Biomes biomes = find_biomes(land, Climate::alpine, 0);
  std::vector<double> heights;
  for (const SurfaceClass kind : {sand, forest, rock, snow}) {
    EXPECT_GT(share_and_mean(biomes, kind, land.heights).x, 0.005) << static_cast<int>(kind);
    heights.push_back(share_and_mean(biomes, kind, land.heights).y);
  }
  EXPECT_TRUE(std::ranges::is_sorted(heights));
  const Raster slopes = slopes_of(land.heights);
  EXPECT_GT(share_and_mean(biomes, rock, slopes).y, share_and_mean(biomes, gravel, slopes).y);
  EXPECT_GT(share_and_mean(biomes, gravel, slopes).y, share_and_mean(biomes, grass, slopes).y);
}

TEST_F(IslandBiomes, DifferByClimate) {
  EXPECT_GT(share(Climate::alpine, snow), 2 * share(Climate::temperate, snow));
  EXPECT_EQ(share(Climate::tropical, snow), 0);
  EXPECT_GT(share(Climate::tropical, forest), share(Climate::temperate, forest));
  EXPECT_LT(share(Climate::arid, forest), 0.06);
  EXPECT_GT(share(Climate::arid, sand) + share(Climate::arid, dirt), 0.5);
}

TEST_F(IslandBiomes, HaveTreesInTheirForestsAndAFewAtTheirEdges) {
  const Biomes biomes = find_biomes(land, Climate::temperate, 0);
  EXPECT_GT(share_and_mean(biomes, forest, biomes.trees).y, 0.95);
  EXPECT_THAT(share_and_mean(biomes, grass, biomes.trees).y, testing::AllOf(testing::Gt(0.02), testing::Lt(0.4)));
  EXPECT_EQ(share_and_mean(biomes, rock, biomes.trees).y, 0);
}

TEST(Biomes, DoNotMakeALowPlainOneBeach) {
  const Land land = test::land_of(
      test::raster_of({100, 100}, [](double x, double y) { return x < 20 ? -1 : 0.1 + 0.05 * test::hills(x, y); }),
      true);
  const Biomes biomes = find_biomes(land, Climate::temperate, 0);
  EXPECT_LT(std::ranges::count(biomes.ground, sand), 101 * 24);
  EXPECT_EQ(std::ranges::count(biomes.ground, snow), 0);
}

TEST(Biomes, CoverLevelLandASeaAndOneCell) {
  for (const Land& land :
       {test::land_of(Raster({30, 30})), test::land_of(Raster({30, 30}, -9), true), test::land_of(Raster({1, 1}))}) {
    const Biomes biomes = find_biomes(land, Climate::alpine, 0);
    EXPECT_THAT(biomes.ground, testing::Each(testing::AnyOf(grass, forest, steppe, gravel)));
    EXPECT_THAT(biomes.trees.values, testing::Each(testing::Le(1)));
  }
}

}  // namespace
}  // namespace orogen::landscape
