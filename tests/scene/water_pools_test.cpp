#include "scene/water/looks.h"
#include "scene/water/pools.h"
#include "support/shapes.h"
#include "support/support.h"

namespace orogen::water {
namespace {

using test::HasSubstr;

Pools pools_in(const RegionRef& region) {
  return find_pools(region, 1, [](const MaterialRef& material) { return material->liquid.has_value(); });
}

TEST(Pools, FacesThatShareVerticesShareAPoolAndOnlyFourGetARoom) {
  test::Shapes shapes;
  const MaterialRef water = test::liquid_material("water");
  shapes.floor(water, {0, 0, 0}, {100, 100});
  shapes.floor(water, {100, 0, 0}, {100, 100});
  for (int i = 1; i <= 5; ++i) shapes.floor(water, {0, 0, 20 * i}, {10 * i, 10});
  shapes.quad(water, {500, 0, 0}, {100, 0, 50}, {0, 100, 0});
  const Pools found = pools_in(shapes.region());
  ASSERT_EQ(found.pools.size(), 6);
  EXPECT_EQ(found.pools[0].area, 20000);
  EXPECT_EQ(std::ranges::count(found.pools, true, &Pool::has_room), 4);
  EXPECT_FALSE(found.pools[4].has_room);
  EXPECT_EQ(found.runs.back().indices.first + found.runs.back().indices.count, 7 * 6);  // The slope is in none.
}

TEST(Pools, ASeaGetsNoRoom) {
  test::Shapes shapes;
  shapes.floor(test::liquid_material("sea"), Vec3(0), {9000, 9000});
  const Pool sea = pools_in(shapes.region()).pools.at(0);
  EXPECT_TRUE(sea.is_open);
  EXPECT_FALSE(sea.has_room);
}

TEST(Pools, TheProbeIsLiftedButStaysFourUnitsUnderTheCeiling) {
  test::Shapes shapes;
  shapes.room(test::plain_material("wall", Vec3(1)), {{-200, -300, -50}, {400, 500, 100}});
  shapes.floor(test::liquid_material("water"), Vec3(0), {100, 100});
  const RegionRef region = shapes.region();
  const Pool pool = pools_in(region).pools.at(0);
  EXPECT_FLOAT_EQ(measure_room(region, pool, 64, 1).probe.z, 64);
  const Room high = measure_room(region, pool, 128, 1);
  EXPECT_FLOAT_EQ(high.probe.z, 96);
  EXPECT_LT(glm::distance(high.bounds.min, Vec3(-200, -300, 0)), 2);
  EXPECT_LT(glm::distance(high.bounds.max, Vec3(400, 500, 100)), 2);
}

TEST(Pools, AtMostFourLightsThatReachThePoolAreChosenAndMasked) {
  test::Shapes shapes;
  shapes.floor(test::liquid_material("water"), Vec3(0), {400, 400});
  shapes.quad(test::plain_material("shelf", Vec3(1)), {0, 0, 20}, {0, 400, 0}, {60, 0, 0});
  shapes.quad(test::plain_material("ceiling", Vec3(1)), {-999, -999, 300}, {0, 3000, 0}, {3000, 0, 0});
  std::vector<Light> lights{{.position = {200, 200, 400}, .range = 9000}, {.position = {200, 200, -30}, .range = 9000}};
  const auto chosen = [&] {
    const RegionRef region = shapes.region(lights);
    return choose_lights(region, pools_in(region).pools.at(0), 1);
  };
  EXPECT_TRUE(chosen().lights.empty());
  for (int i = 0; i < 6; ++i) lights.push_back({.position = {100, 200, 200 + i}});
  const PoolLights six = chosen();
  ASSERT_EQ(six.lights.size(), 4);
  EXPECT_EQ(six.mask->image.at(0, 4), Rgba(0));
  EXPECT_EQ(six.mask->image.at(7, 4), Rgba(255));
}

TEST(Overrides, GoByExactNamesAndNeverByAPartOfOne) {
  Report report;
  const Overrides overrides(
      "version 1\r\n# mine\r\nTextures\\Pool.tga include kind = slime\r\n\"textures/a b\" exclude // no\r\n", "f",
      report);
  EXPECT_TRUE(report.warnings().empty());
  EXPECT_EQ(overrides.look(*test::plain_material("textures/pool", Vec3(1)))->kind, LiquidKind::slime);
  EXPECT_FALSE(overrides.look(*test::plain_material("textures/pool_edge", Vec3(1))));
  EXPECT_FALSE(overrides.look(*test::plain_material("textures/water", Vec3(1))));
  EXPECT_FALSE(overrides.look(*test::liquid_material("textures/a b")));
  EXPECT_TRUE(overrides.look(*test::liquid_material("textures/stone")));
  EXPECT_FALSE(overrides.look(*test::liquid_material("textures/hot", LiquidKind::lava)));
}

TEST(Overrides, ProfilesDifferInAbsorptionAndBadLinesAreNamedAndSkipped) {
  Report report;
  const Overrides overrides(
      "a include profile=clear\nb include profile=deep\nc include profile=murky\nd exclude soon\n", "f.txt", report);
  const auto absorption = [&](const char* name) {
    return overrides.look(*test::liquid_material(name)).value().absorption.r;
  };
  EXPECT_LT(absorption("a"), absorption("plain"));
  EXPECT_GT(absorption("b"), absorption("plain"));
  EXPECT_EQ(absorption("c"), absorption("plain"));
  EXPECT_EQ(absorption("d"), absorption("plain"));
  EXPECT_THAT(test::warnings_of(report, "water_override"),
              testing::AllOf(HasSubstr("f.txt:3: the profile 'murky'"), HasSubstr("f.txt:4: 'soon'")));
}

}  // namespace
}  // namespace orogen::water
