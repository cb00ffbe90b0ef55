// The steps cliff, ramp and terrace, and the pathing and shadows that follow the ground.
#include "games/wc3/steps.h"

namespace orogen::wc3 {
namespace {

using testing::Contains;
using testing::IsEmpty;

class CliffSteps : public StepTest {
 protected:
  MapRef plateau() { return after(meadow(), "cliff 3 region=-768,-768,768,768"); }
};

TEST_F(CliffSteps, ATowerStepsItsNeighboursAndKeepsTheRelief) {
  const MapRef tower = after(meadow(), "cliff 9 at=0,0 radius=2 fade=0");
  EXPECT_EQ(illegal_cells(tower), 0);
  for (const auto& [x, layer] : {std::pair(32, 9), {35, 7}, {36, 5}, {37, 3}, {38, 2}}) {
    EXPECT_EQ(land_of(tower).corner({x, 32}).layer(), layer) << x;
    EXPECT_EQ(land_of(tower).corner({x, 32}).relief(), 128);
  }
  EXPECT_THAT(findings_of(reopened(tower)), IsEmpty());
}

TEST_F(CliffSteps, ARampOpensAPlateauAndItsFlanksAreBlocked) {
  EXPECT_FALSE(is_joined(plateau(), {32, 32}, {32, 20}));
  const MapRef open = reopened(after(plateau(), "ramp at=0,-832 width=4"));
  EXPECT_TRUE(is_joined(open, {32, 32}, {32, 20}));
  EXPECT_EQ(cells_of_kind(open, CellKind::slope), 4);
  EXPECT_EQ(cells_of_kind(open, CellKind::flank), 4);
  for (const double y : {-832.0, -960.0}) {
    EXPECT_EQ(open->probe({320, y}, {}, report).walkable, false);
    EXPECT_EQ(open->probe({192, y}, {}, report).walkable, true);
  }
}

TEST_F(CliffSteps, ARampThatIsCutGetsANewFlankAndLevellingLeavesNoWall) {
  const MapRef open = reopened(after(plateau(), "ramp at=0,-832 width=6"));
  const MapRef cut = after(open, "cliff 3 region=256,-1100,640,-700");
  EXPECT_EQ(illegal_cells(cut), 0);
  EXPECT_THAT(cells_of_kind(cut, CellKind::slope), testing::AllOf(testing::Gt(0), testing::Lt(6)));
  EXPECT_EQ(saved(after(open, "cliff 2")).at("war3map.wpm"), saved(meadow()).at("war3map.wpm"));
}

TEST_F(CliffSteps, LevellingTheHeightsAcrossACliffTakesTheCliffAway) {
  const MapRef level = after(plateau(), "height 1 region=-1500,-1500,1500,0");
  EXPECT_TRUE(is_joined(level, {32, 29}, {32, 15}));
  EXPECT_FALSE(is_joined(level, {32, 35}, {32, 15}));
  EXPECT_EQ(land_of(level).height({32, 29}), 128);
  EXPECT_EQ(land_of(level).height({32, 35}), 256);
  EXPECT_EQ(warnings_of(report, "unseen_cliff"), "");
}

TEST_F(CliffSteps, SymmetryRepeatsCliffsAndRamps) {
  const MapRef map = after(meadow(), "symmetry turn-2\ncliff 3 at=-1500,900 radius=6 fade=0\nramp at=-900,1300");
  EXPECT_TRUE(is_half_turn(map));
  EXPECT_EQ(cells_of_kind(map, CellKind::slope), 6);
}

TEST_F(CliffSteps, ARampWithNoCliffNearSaysWhereOneIs) {
  EXPECT_THAT(refusal_of(plateau(), "ramp at=3000,64"), HasSubstr("the nearest cliff is at 832,64"));
  EXPECT_THAT(refusal_of(meadow(), "ramp at=0,0"), HasSubstr("no cliff"));
}

TEST_F(CliffSteps, APasteIsLegalAlongItsSeam) {
  const MapRef map = after(plateau(), "ramp at=0,-832 width=6\ncliff 10 at=0,2560 radius=3 fade=0");
  for (const char* from : {"0,2400,900,3400", "0,-1200,900,0", "-900,-900,900,0"})
    EXPECT_EQ(illegal_cells(after(map, fmt::format("paste . from={} to=-2560,0", from))), 0) << from;
}

TEST_F(CliffSteps, TerracesKeepAHillJoinedAndItsLake) {
  const MapRef hill = draft({64, 64}, [](double x, double y, double) { return 4 - std::hypot(x - 32, y - 32) / 6; }, 0);
  const MapRef map = after(hill, "terrace levels=3");
  EXPECT_EQ(illegal_cells(map), 0);
  EXPECT_EQ(land_of(map).corner({32, 32}).layer() - land_of(map).corner({32, 10}).layer(), 2);
  EXPECT_TRUE(is_joined(map, {32, 32}, {32, 10}));
  EXPECT_NEAR(version_of(*map)->ground.depth({7, 7}), version_of(*hill)->ground.depth({7, 7}), 1);
}

TEST_F(CliffSteps, WadingEndsAt52UnitsForEachQuarterOfACell) {
  const auto pit = [&](double depth) {
    return draft({32, 32}, [=](double x, double y, double) { return x == 16 && y == 16 ? -depth / 128 : 1; }, 0);
  };
  EXPECT_EQ(pit(51)->probe({-30, 30}, {}, report).walkable, true);
  EXPECT_EQ(pit(53)->probe({-30, 30}, {}, report).walkable, false);
  EXPECT_EQ(pit(53)->probe({-70, 30}, {}, report).walkable, true);
}

TEST_F(CliffSteps, AShadowIsAsLongAsASunAt30DegreesMakesIt) {
  const Samples shadows = bake_shadows(land_of(after(meadow(), "cliff 4 region=-768,-768,0,0")));
  // Two cells high, so 3.4 long: 2.4 each way.
  EXPECT_EQ(shadows.bytes[shadows.index(glm::ivec2(32 * 4 + 8))], 255);
  EXPECT_EQ(shadows.bytes[shadows.index(glm::ivec2(32 * 4 + 11))], 0);
}

TEST_F(CliffSteps, CheckFindsHangingWaterAndWhatTheEditorWouldNotMake) {
  const MapRef pond =
      reopened(after(meadow(), "raise -1 region=-512,-512,512,512\nwater 0.8 region=-640,-640,640,640"));
  EXPECT_THAT(findings_of(pond), testing::Not(Contains("hanging_water")));
  EXPECT_THAT(findings_of(reopened(after(pond, "raise -2"))), Contains("hanging_water"));
  EXPECT_THAT(warnings_of(report, "hanging_water"), HasSubstr("ends in the air"));
  EXPECT_THAT(findings_of(after(meadow(), "raise 13 region=0,0,256,256"), Severity::note),
              testing::IsSupersetOf({"steep_ground", "extreme_height"}));
}

TEST_F(CliffSteps, ATinyEditOfARealMapLeavesItsBoatsTheirWater) {
  const Path path = test::corpus() / "wc3/maps/shattered_exile.w3x";
  if (!std::filesystem::exists(path)) GTEST_SKIP() << "OROGEN_CORPUS is absent";
  const auto boat_samples = [](const MapRef& map) {
    const Samples pathing = current_pathing(*version_of(*map));
    return static_cast<double>(
        std::ranges::count_if(pathing.bytes, [](uint8_t bits) { return (bits & path_bit::not_water) == 0; }));
  };
  const MapRef map = open_map(path, report);
  EXPECT_NEAR(boat_samples(after(map, "raise 0.002")) / boat_samples(map), 1, 0.02);
}

}  // namespace
}  // namespace orogen::wc3
