// The verbs that change a layer, and the options that say where.
#include "edit/on_plane.h"

namespace orogen {
namespace {

using test::HasSubstr;
using test::OnPlane;

TEST_F(OnPlane, TheOptionsMultiplyIntoOneWeight) {
  run("raise 8 at=0,0 radius=10 region=0,-500,500,500 where=\"wy >= 0\" strength=0.5 fade=0");
  EXPECT_EQ(height(50, 50), 4);
  for (const DVec2 outside : {DVec2(-10, 50), DVec2(50, -10), DVec2(80, 80)})
    EXPECT_EQ(height(outside.x, outside.y), 0);
}

TEST_F(OnPlane, ABrushFadesOverHalfItsRadiusAndAStrokeJoinsItsPoints) {
  run("raise 2 at=-100,0,100,0 radius=4");
  EXPECT_EQ(height(0, 20), 2);
  EXPECT_EQ(height(0, 30), 1);
  EXPECT_EQ(height(0, 40), 0);
}

TEST_F(OnPlane, APlaceMayBeAShareOfTheMapAndANumberPasted) {
  run("raise −1.5 at=75%,25% radius=1");
  EXPECT_EQ(height(160, -160), -1.5);
}

TEST_F(OnPlane, FormulasSeeTheGround) {
  start([](double x, double, double) { return x < 32 ? -2 : 0.5 * (x - 32); });
  run("water 0\nheight \"z + depth + 10*slope + level\"");
  EXPECT_EQ(height(-200, 0), 0);
  EXPECT_EQ(height(200, 0), 15);
}

TEST_F(OnPlane, AnInfiniteHeightBecomesTheNearestFiniteOne) {
  run("height 4.0/x");
  EXPECT_EQ(height(0, 0), 4);
  EXPECT_THAT(test::warnings_of(report, "infinite_height"), HasSubstr("nearest finite"));
}

TEST_F(OnPlane, SmoothingSpreadsASpikeAndLeavesASlope) {
  start([](double x, double y, double) { return 0.25 * x + (x == 32 && y == 32 ? 10 : 0); });
  run("smooth");
  EXPECT_NEAR(height(0, 0), 8 + 1.5, 0.2);
  EXPECT_GT(height(0, 10), 8.5);
  EXPECT_NEAR(height(160, 0), 12, 1e-5);
}

TEST_F(OnPlane, PaintChangesWhereTheWeightIsAHalfAndCanBeLimitedToASurface) {
  run("paint Moss at=0,0 radius=8\npaint snow on=Moss region=0,-320,320,320\npaint sand on=grass "
      "region=-320,0,320,320");
  EXPECT_EQ(at(60, -10).surface, "grass");
  EXPECT_EQ(at(50, -10).surface, "snow");
  EXPECT_EQ(at(-50, -10).surface, "Moss");
  EXPECT_EQ(at(-50, 10).surface, "sand");
  EXPECT_EQ(at(50, 10).surface, "snow");
}

TEST_F(OnPlane, WaterFillsOnlyWhatIsLowerAndALakeThatIsLetDownLeavesItsShallows) {
  start([](double x, double y, double) {
    return x < 40 ? std::abs(x - 20) / 2 - 5 : 9 - (std::hypot(x - 52, y - 32) < 5);
  });
  run("water 8.5 region=150,-100,300,100\nwater 0 kind=lava");
  EXPECT_EQ(at(-120, 0).liquid.value().kind, LiquidKind::lava);
  EXPECT_EQ(at(-40, 0).liquid.value().height, 0);
  EXPECT_FALSE(at(0, 0).liquid);
  run("water -3");
  EXPECT_EQ(at(-120, 0).liquid.value().height, -30);
  EXPECT_FALSE(at(-40, 0).liquid);
  EXPECT_EQ(at(200, 0).liquid.value().height, 85);
  run("water none");
  EXPECT_FALSE(at(200, 0).liquid);
}

TEST_F(OnPlane, HolesOpenAndTintsMix) {
  run("hole on at=0,0 radius=3 fade=0\nhole off at=20,0 radius=0\ntint 255,127,27 strength=0.5");
  EXPECT_TRUE(at(0, 0).hole);
  EXPECT_FALSE(at(20, 0).hole);
  EXPECT_EQ(map->field<Tint>(Layer::tint, report)->at({5, 5}), Tint(191, 127, 77));
}

TEST_F(OnPlane, SymmetryRepeatsAStepAndItsFormula) {
  const std::map<std::string, std::vector<DVec2>> twins{
      {"mirror-x", {{-100, 200}}}, {"mirror-y", {{100, -200}}}, {"mirror-xy", {{-100, 200}, {100, -200}, {-100, -200}}},
      {"diagonal", {{200, 100}}},  {"turn-2", {{-100, -200}}},  {"turn-4", {{-200, 100}, {-100, -200}, {200, -100}}}};
  for (const auto& [mode, places] : twins) {
    start([](double, double, double) { return 1; });
    run("symmetry " + mode + "\nraise wx/100 at=100,200 radius=0");
    for (const DVec2 place : places) EXPECT_EQ(height(place.x, place.y), 2) << mode;
    EXPECT_EQ(std::ranges::count(map->sample_all(report).heights, 2), std::ssize(places) + 1) << mode;
  }
}

TEST_F(OnPlane, CopiesThatOverlapDoNotAddUp) {
  run("symmetry turn-4\nraise 1 at=10,0 radius=5 fade=0");
  EXPECT_EQ(height(0, 0), 1);
}

TEST_F(OnPlane, AStepThatReachesNoGroundWarns) {
  run("raise 1\nraise 1 at=9000,0 radius=3\npaint rock strength=0.4\nwater -5");
  EXPECT_EQ(
      test::warnings_of(report, "no_effect"),
      "test, line 2, column 1: this raise reaches no ground\ntest, line 3, column 1: this paint reaches no ground\n"
      "test, line 4, column 1: this water reaches no ground\n");
}

TEST_F(OnPlane, AMistakeNamesItsPlaceAndLeavesAllAsItWas) {
  EXPECT_THAT(error_in("symmetry turn-2\nraise 1\npaint rokc"),
              testing::AllOf(HasSubstr("line 3, column 7"), HasSubstr("did you mean rock?")));
  EXPECT_EQ(state.symmetry, Symmetry::none);
  EXPECT_EQ(height(0, 0), 0);
  EXPECT_THAT(error_in("raise 1 at=0,0 radius=1,5"),
              HasSubstr("column 23: '1,5' is not a number; decimals are written with a point"));
  EXPECT_THAT(error_in("raise 1 at=0,0"), HasSubstr("radius= is missing"));
  EXPECT_THAT(error_in("raise 1 radius=2"), HasSubstr("needs at="));
  EXPECT_THAT(error_in("raise 1 at=5%,0 radius=2"), HasSubstr("is not X,Y"));
  EXPECT_THAT(error_in("raise 1 strength=2"), HasSubstr("not from 0 to 1"));
  EXPECT_THAT(error_in("symmetry miror-x"), HasSubstr("did you mean mirror-x?"));
  EXPECT_THAT(error_in("height slop"),
              HasSubstr("column 8: formula, column 1: unknown name `slop`; did you mean slope?"));
  EXPECT_EQ(error_in("blight on"), "test, line 1, column 1: Toy has no blight");
}

TEST_F(OnPlane, ErodingUnderABrushLeavesTheRestAlone) {
  start([](double x, double y, double) { return 20 - std::hypot(x - 32, y - 32) / 2; });
  const MapRef before = map;
  run("erode 1 at=100,0 radius=10");
  EXPECT_NE(height(100, 0), 15);
  const Extent changed = hull_of(map->changed_since(*before, report));
  EXPECT_GE(changed.low.x, 30);
  EXPECT_EQ(height(0, 0), 20);
}

TEST_F(OnPlane, ARiverIsWetClearsItsTreesAndIsFordedByARoad) {
  start([](double x, double y, double) { return 0.05 * x + 0.1 * std::abs(y - 32); });
  run("scatter trees\nrivers count=1\nroad from=-150,-250 to=-150,250 surface=Moss");
  size_t wet = 0;
  size_t ford = 0;
  for (int x = -310; x < 0; x += 10) {
    for (int y = -100; y <= 100; y += 10) {
      const Probe probe = at(x, y);
      wet += probe.liquid ? 1 : 0;
      if (!probe.liquid || probe.surface != "Moss") continue;
      ++ford;
      EXPECT_LT(probe.liquid->height - *probe.height, 2.5);
    }
  }
  EXPECT_GT(wet, 80U);
  EXPECT_GE(ford, 6U);
  for (const Object& tree : objects()) {
    const Probe ground = at(tree.position[0], tree.position[1]);
    ASSERT_TRUE(!ground.liquid && ground.surface != "Moss") << tree.id;
  }
}

TEST_F(OnPlane, ARoadWithNoWaySaysWhereItIsStopped) {
  start([](double x, double, double) { return x > 40 ? 30 : 0; });
  EXPECT_THAT(error_in("road from=-200,0 to=200,0"),
              HasSubstr("column 21: there is no way here with a grade of 0.3: it is stopped at 80,0, 12 cells short"));
}

TEST_F(OnPlane, BiomesPlantTheirForests) {
  start([](double x, double y, double) { return 3 * std::sin(x / 9) * std::cos(y / 7); });
  run("paint lava\nbiomes tropical");
  const std::vector<Object> trees = objects();
  ASSERT_GT(trees.size(), 200U);
  const auto in_forest = [&](const Object& tree) { return at(tree.position[0], tree.position[1]).surface == "forest"; };
  EXPECT_GT(std::ranges::count_if(trees, in_forest), std::ssize(trees) * 8 / 10);
}

}  // namespace
}  // namespace orogen
