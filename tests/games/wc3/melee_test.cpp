// The step melee, the measures of fairness, and the bases of a plain new map.
#include "games/wc3/melee/survey.h"
#include "games/wc3/steps.h"

namespace orogen::wc3 {
namespace {

class Melee : public StepTest {
 protected:
  std::vector<StartMeasures> starts_of(const MapRef& map) { return playfield_of(*map)->starts(report); }

  void expect_like_a_ladder_map(const MapRef& map, size_t players) {
    EXPECT_THAT(findings_of(map), testing::IsEmpty());
    EXPECT_EQ(illegal_cells(map), 0);
    EXPECT_GE(cells_of_kind(map, CellKind::slope), 2 * players);
    EXPECT_EQ(starts_of(map).size(), players);
    for (const StartMeasures& start : starts_of(map)) {
      EXPECT_NEAR(start.mine.value_or(0), 6.25, 0.75);
      EXPECT_NEAR(start.trees, 165, 65);
      EXPECT_NEAR(start.expansion.value_or(0), 40.5, 15.5);
    }
    for (const char* shop : {"ntav", "ngme", "ngad"}) EXPECT_FALSE(named(map, shop).empty()) << shop;
  }
};

TEST_F(Melee, AMapForTwoIsFairStockedAndScripted) {
  const MapRef map = written(after(level_draft({128, 128}), "melee 2 symmetry=turn-2", 1));
  expect_like_a_ladder_map(map, 2);
  EXPECT_TRUE(is_half_turn(map));
  const std::vector<Camp> camps = camps_of(pieces_of(*version_of(*map)));
  EXPECT_NEAR(camps.size(), 21, 5);
  EXPECT_LT(std::ranges::min(camps, {}, &Camp::level).level, 10);
  EXPECT_GE(std::ranges::max(camps, {}, &Camp::level).level, 20);
  const std::string script(as_text(map->container()->read("war3map.j").value()));
  for (const Object& object : map->objects(report)) {
    if (object.kind != ObjectKind::unit) continue;
    EXPECT_NE(script.find(fmt::format("'{}', {:.1f}, {:.1f}", object.name, object.position[0], object.position[1])),
              std::string::npos);
  }
  EXPECT_THAT(script, HasSubstr("ChooseRandomItemEx(ITEM_TYPE_PERMANENT"));
  EXPECT_TRUE(map->container()->contains("war3mapPreview.tga"));
  EXPECT_EQ(version_of(*map)->info->margins.bottom, version_of(*map)->info->margins.top);
}

TEST_F(Melee, TheSeedDecidesTheLayout) {
  const MapRef land = level_draft({96, 96});
  const auto terrain = [&](uint64_t seed) { return write_w3e(land_of(after(land, "melee 2", seed)).to_w3e()); };
  const Bytes first = terrain(1);
  EXPECT_TRUE(first == terrain(1));
  EXPECT_FALSE(first == terrain(2));
}

TEST_F(Melee, ThreePlayersAreFairWithNoExactSymmetry) {
  expect_like_a_ladder_map(after(level_draft({128, 128}, {.tileset = "W"}), "melee 3"), 3);
}

TEST_F(Melee, AnIslandKeepsItsSeaAndAnOceanIsReshapedWithAWarning) {
  const auto cone = [](double x, double y, double) { return 3 - std::hypot(x - 64, y - 64) / 18; };
  const MapRef island = after(draft({128, 128}, cone, 0), "melee 2");
  expect_like_a_ladder_map(island, 2);
  EXPECT_GT(version_of(*island)->ground.depth({4, 4}), 128);
  EXPECT_GT(land_of(island).height({64, 64}), 256);
  expect_like_a_ladder_map(after(draft({96, 96}, [](double, double, double) { return -3; }, 0), "melee 2"), 2);
  EXPECT_THAT(warnings_of(report, "reshaped"), HasSubstr("% was raised from the water"));
}

TEST_F(Melee, AnOpenedMapGetsNewPlayersScriptAndPathing) {
  const MapRef map = reopened(after(meadow({96, 96}), "melee 2"));  // It had four.
  expect_like_a_ladder_map(map, 2);
  EXPECT_THAT(warnings_of(report, "lost"), HasSubstr("script"));
  EXPECT_THAT(saved_text(map, "war3map.j"), HasSubstr("SetPlayers(2)"));
  EXPECT_TRUE(current_pathing(*version_of(*map)).bytes == bake_pathing(version_of(*map)->ground).bytes);
}

TEST_F(Melee, WhatCannotFitSaysWhy) {
  EXPECT_THAT(refusal_of(level_draft({64, 64}), "melee 4"), HasSubstr("128x128 would do"));
  EXPECT_THAT(refusal_of(level_draft({128, 128}), "melee 3 symmetry=turn-2"), HasSubstr("3 players cannot share"));
  EXPECT_THAT(refusal_of(level_draft({96, 128}), "melee 2 symmetry=diagonal"), HasSubstr("square"));
}

TEST_F(Melee, CheckWalksRoundTrees) {
  const MapRef map = meadow();
  EXPECT_THAT(findings_of(map), testing::IsEmpty());
  const DVec2 start = named(map, "sloc").at(0).place();
  ObjectChanges fence;
  for_each_point(glm::ivec2(-4), glm::ivec2(5), [&](glm::ivec2 at) {
    if (std::max(std::abs(at.x), std::abs(at.y)) == 4)
      fence.added.push_back(object_at(map, "trees", start + DVec2(at) * 128.0));
  });
  EXPECT_THAT(findings_of(map->with_objects(fence, report)),
              testing::IsSupersetOf({"unfair_start", "walled_in_start", "unreachable_mine"}));
}

TEST_F(Melee, APlayerLeavesWithItsStartUnlessItGetsAnotherOrOnlyOneWouldBeLeft) {
  const MapRef four = meadow({96, 96});
  const std::vector<Object> starts = named(four, "sloc");
  const MapRef vacated = after(four, "remove " + starts.at(1).id);
  const MapRef three = reopened(vacated);
  EXPECT_THAT(warnings_of(report, "player_removed"), HasSubstr("player 2"));
  ASSERT_EQ(starts_of(three).size(), 3);
  EXPECT_EQ(starts_of(three)[1].player, 2);
  const std::string script = saved_text(three, "war3map.j");
  EXPECT_THAT(script, HasSubstr("SetPlayers(3)"));
  EXPECT_THAT(script, HasSubstr(fmt::format("DefineStartLocation(1, {:.1f}, {:.1f})", starts[2].position[0],
                                            starts[2].position[1])));
  EXPECT_THAT(script, HasSubstr("SetPlayerStartLocation(Player(3), 2)"));
  EXPECT_THAT(script, testing::Not(HasSubstr("(Player(1)")));
  EXPECT_EQ(starts_of(reopened(after(vacated, "place start at=0,0"))).size(), 4);
  EXPECT_EQ(starts_of(reopened(after(four, "remove start"))).size(), 4);
}

TEST_F(Melee, RealLadderMapsAreFair) {
  const Path maps = test::corpus() / "wc3-melee";
  if (!std::filesystem::exists(maps)) GTEST_SKIP() << "OROGEN_CORPUS is absent";
  for (const char* name : {"concealed_hill.w3x", "white_shore.w3x"}) {
    const std::vector<StartMeasures> starts = starts_of(open_map(maps / name, report));
    EXPECT_NEAR(starts.at(0).mine.value_or(0), 6.4, 0.4) << name;
    EXPECT_TRUE(unfairness_of(starts).empty()) << name;
  }
}

TEST_F(Melee, APlainMapGivesEveryStartTheSameMineAndWoodAndFollowsSymmetry) {
  const auto waves = [](double x, double y, double) { return 1 + 0.4 * std::cos((x - 48) / 7 + (y - 48) / 11); };
  const MapRef land = after(draft({96, 96}, waves), "paint forest region=-6000,-6000,-1000,6000");
  const std::vector<StartMeasures> starts = starts_of(written(land));
  ASSERT_EQ(starts.size(), 4);
  for (const StartMeasures& start : starts) {
    EXPECT_EQ(start.trees, 80);
    EXPECT_NEAR(start.mine.value_or(0), starts[0].mine.value_or(1), 1e-3);
  }
  const MapRef wooded = after(land, "paint forest");
  const MapRef turned = written(playfield_of(*wooded)->with_symmetry(copies_on_grid(Symmetry::turn_2, *wooded)));
  std::set<std::tuple<std::string, double, double>> objects;
  for (const Object& object : turned->objects(report))
    objects.emplace(object.name, object.position[0], object.position[1]);
  const auto lacks_twin = [&](const auto& one) { return !objects.contains({get<0>(one), -get<1>(one), -get<2>(one)}); };
  EXPECT_GT(objects.size(), 1000);
  EXPECT_EQ(std::ranges::count_if(objects, lacks_twin), 0);
}

}  // namespace
}  // namespace orogen::wc3
