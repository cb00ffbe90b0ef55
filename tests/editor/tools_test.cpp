#include "editor/editor_fixture.h"
#include "editor/plain_words.h"

namespace orogen::editor {
namespace {

using test::HasSubstr;

TEST_F(Editor, InEveryGameAStrokeHasItsTwinIsOneEntryAndReplays) {
  for (const char* name : {"land.w3x", "World/Maps/a/a.wdt", "module/map.txt"}) {
    SCOPED_TRACE(name);
    const Path path = new_map(name);
    open(path);
    tools->set_symmetry(Symmetry::turn_2);
    tools->brush.radius = 4;
    tools->pick(ToolId::raise);
    settle();
    tools->press(pointer({-10, 8}));
    tools->move(pointer({0, 8}));
    settle();
    EXPECT_NEAR(height({-5, 8}), 3.4, 0.2) << "while the button is down";
    tools->move(pointer({6, 8}));
    tools->release();
    settle();
    EXPECT_NEAR(height({5, -8}), height({-5, 8}), 0.1);
    EXPECT_EQ(history().size(), 2);
    EXPECT_EQ(entry_title(history().entry(1)), "Raise");
    const World replayed = World::open(path, {}, report).with_steps(history().script(), report);
    EXPECT_TRUE(replayed.diff(history().world(), report).empty());
    work->undo();
    settle();
    EXPECT_NEAR(height({-5, 8}) + height({2, 8}), 4, 1e-3);
    work->close();
  }
  EXPECT_EQ(said(Tone::error), "");
}

TEST_F(Editor, AStrokeDependsOnItsPathAndNotOnTheFrames) {
  open(new_map("land.w3x"));
  // From the side, where ground that rises would otherwise move the pointer's place.
  const Lens slanted(camera_looking_at({0, -3000, 2000}, {0, 0, 256}, 60), Vec2(1000));
  const auto drawn_with = [&](int moves_a_frame) {
    tools->pick(ToolId::raise);
    tools->press({slanted, {400, 500}});
    for (int move = 1; move <= 12; ++move) {
      tools->move({slanted, Vec2(400, 500) + Vec2(15, -4) * static_cast<float>(move)});
      if (move % moves_a_frame == 0) settle();
    }
    tools->release();
    settle();
    const std::string steps = history().entry(0);
    work->undo();
    settle();
    return steps;
  };
  const std::string steps = drawn_with(1);
  EXPECT_GT(std::ranges::count(steps, '\n'), 2);
  EXPECT_EQ(drawn_with(5), steps);
  EXPECT_EQ(drawn_with(100), steps);
}

TEST_F(Editor, EachShapingToolDoesWhatItSays) {
  open(new_map("land.w3x"));
  tools->brush.strength = 1;
  draw(ToolId::lower, {{-8, 0}, {8, 0}});
  const double trench = height({0, 0});
  EXPECT_LT(trench, -1);
  draw(ToolId::smooth, {{-8, 0}, {8, 0}});
  EXPECT_GT(height({0, 0}), trench + 0.2);
  const double bank = height({0, 3});
  draw(ToolId::erode, {{-8, 3}, {8, 3}});
  EXPECT_NE(height({0, 3}), bank);
  draw(ToolId::flatten, {{0, 12}, {0, 0}});
  EXPECT_NEAR(height({0, 0}), 2, 0.01);
  draw(ToolId::noise, {{0, 12}, {0, 0}});
  EXPECT_GT(std::abs(height({0, 4}) - height({0, 7})), 0.01);
  tools->brush.formula = "top = 5; # A comment\ntop";
  draw(ToolId::formula, {{10, -10}});
  EXPECT_NEAR(height({10, -10}), 5, 0.01);
  draw(ToolId::lower, {{-12, -12}}, {.control = true});
  EXPECT_GT(height({-12, -12}), 2.5);
  EXPECT_EQ(said(), "");

  tools->brush.formula = "z +";
  draw(ToolId::formula, {{0, 0}, {4, 0}, {8, 0}});
  EXPECT_EQ(history().size(), 7);
  EXPECT_EQ(std::ranges::count(said(), '^'), 1);
}

TEST_F(Editor, ALakeOnASlopeHasABedAndBanks) {
  open(new_map("land.w3x"));
  run("height 2+0.3*x\nplace trees at=0,0");
  tools->brush.radius = 4;
  draw(ToolId::water, {{0, -3}, {0, 3}});
  const double level = probe({0, 0}).liquid.value().height / ground().cell();
  EXPECT_NEAR(level, 1.8, 0.05);
  EXPECT_LT(height({0, 0}), level - 0.5);
  EXPECT_GT(height({-5, 0}), level);
  EXPECT_TRUE(objects_near({0, 0}).empty()) << "no tree is left standing in it";
  EXPECT_EQ(entry_title(history().entry(1)), "Water");
  draw(ToolId::water, {{0, -3}, {0, 3}}, {.control = true});
  EXPECT_FALSE(probe({0, 0}).liquid);
}

TEST_F(Editor, ACliffRisesOneLevelAndARampLeadsUpIt) {
  open(new_map("land.w3x"));
  run("remove all");
  const int level = probe({0, 0}).level;
  draw(ToolId::cliff, {{-8, 6}, {8, 6}});
  EXPECT_EQ(probe({0, 6}).level, level + 1);
  draw(ToolId::cliff, {{8, 6}, {8, -4}}, {.shift = true});
  EXPECT_EQ(probe({8, -4}).level, level + 1);
  EXPECT_EQ(probe({-4.5, -0.5}).walkable, false);
  draw(ToolId::ramp, {{-4, 0}});
  EXPECT_EQ(probe({-4.5, -0.5}).walkable, true);
}

TEST_F(Editor, LandThatRisesFromACampaignMapsSeaIsDry) {
  generate("-1", folder / "map.txt", {.cells = GridSize{32, 32}, .sea_level = 0, .cell_size = 1}, report);
  open(folder / "map.txt");
  draw(ToolId::raise, {{-3, 0}, {3, 0}});
  EXPECT_FALSE(probe({0, 0}).liquid);
  EXPECT_GT(height({0, 0}), 1);
  EXPECT_TRUE(probe({0, 12}).liquid);
}

TEST_F(Editor, TheEyedropperTakesUpWhatWasPaintedAndARoadJoinsTwoClicks) {
  open(new_map("land.w3x"));
  tools->brush.surface = "Lrok";
  draw(ToolId::paint, {{-8, 8}, {8, 8}});
  EXPECT_EQ(probe({0, 8}).surface, "Lrok");
  drag({{0, -8}}, {.alt = true});
  EXPECT_EQ(tools->brush.surface, "Lgrs");
  tools->pick(ToolId::raise);
  draw(ToolId::dropper, {{3, 8}});
  EXPECT_EQ(tools->brush.surface, "Lrok");
  EXPECT_EQ(tools->tool().id, ToolId::paint);
  draw(ToolId::road, {{-12, -8}});
  drag({{12, -8}});
  EXPECT_NE(probe({0, -8}).surface, "Lgrs");
}

TEST_F(Editor, OnlyWhatTheGameHoldsIsOffered) {
  open(new_map("land.w3x"));
  EXPECT_TRUE(tools->offers(ToolId::blight));
  EXPECT_FALSE(tools->offers(ToolId::hole));
  EXPECT_THAT(test::error_of([&] { tools->pick_typed(std::vector<std::string>{"hole", "on"}); }),
              HasSubstr("has no hole"));
  tools->pick(ToolId::blight);
  open(new_map("World/Maps/a/a.wdt"));
  EXPECT_EQ(tools->tool().id, ToolId::go);
  EXPECT_FALSE(tools->offers(ToolId::cliff));
  draw(ToolId::hole, {{0, 0}, {4, 0}});
  EXPECT_TRUE(probe({1, 1}).hole);
  tools->brush.area = 12;
  draw(ToolId::area, {{20, 20}});
  draw(ToolId::tint, {{20, 20}});
  tools->brush.area = 1;
  draw(ToolId::area, {{20, 20}}, {.alt = true});
  EXPECT_EQ(tools->brush.area, 12);
  EXPECT_EQ(history().size(), 3);
  open(new_map("map.txt"));
  EXPECT_TRUE(tools->offers(ToolId::select));
  EXPECT_FALSE(tools->offers(ToolId::scatter));
  open(new_map("land.pk3", 4));
  EXPECT_EQ(tools->offered(), std::vector{ToolId::go});
}

TEST_F(Editor, TheConsolePicksABrush) {
  open(new_map("land.w3x"));
  const auto pick = [&](const std::vector<std::string>& words) { tools->pick_typed(words); };
  pick({"raise", "3", "radius=4", "strength=0.5"});
  drag({{-8, 0}, {8, 0}});
  EXPECT_NEAR(height({0, 0}), 3.5, 0.05);
  EXPECT_EQ(height({0, 5}), 2);
  pick({"height", "max(z, 9)"});
  drag({{0, 10}});
  EXPECT_EQ(height({0, 10}), 9);
  EXPECT_THAT(test::error_of([&] { pick({"raise"}); }), HasSubstr("missing"));
  EXPECT_THAT(test::error_of([&] { pick({"raise", "1", "radius=big"}); }), HasSubstr("takes a number"));
  EXPECT_THAT(test::error_of([&] { pick({"mirror", "x"}); }), HasSubstr("no tool"));
  pick({"none"});
  EXPECT_EQ(tools->tool().id, ToolId::go);
}

TEST_F(Editor, ObjectsAreSelectedMovedTurnedScaledAndRemovedWithTheirTwins) {
  open(new_map("land.w3x"));
  run("remove all\nsymmetry mirror-x");
  tools->brush.object = "rocks";
  draw(ToolId::place, {{4, 4}});
  drag({{8, 4}});
  draw(ToolId::select, {{12, 8}, {-12, 0}});
  ASSERT_EQ(tools->selected().size(), 4);
  drag({{4, 4}, {4, 0}, {4, -6}});
  EXPECT_EQ(history().size(), 4);
  EXPECT_EQ(objects_near({8, -6}).size() + objects_near({-4, -6}).size(), 2);

  drag({{0, 12}});
  EXPECT_TRUE(tools->selected().empty());
  drag({{8, -6}});
  const Object before = tools->selected().at(0);
  tools->turn(1, false);
  tools->turn(1, false);
  tools->resize(2);
  settle();
  EXPECT_NEAR(Motion().yaw(tools->selected().at(0).yaw - before.yaw), 90, 0.01);
  EXPECT_GT(objects_near({-8, -6}).at(0).scale, before.scale * 1.3);
  drag({{-8, -6}}, {.shift = true});
  tools->remove_selected();
  settle();
  EXPECT_EQ(objects_near({0, 0}, 20).size(), 2);

  tools->brush.object = "trees";
  tools->brush.radius = 3;
  draw(ToolId::scatter, {{8, 4}, {8, 10}});
  EXPECT_GT(objects_near({-8, 7}, 3).size(), 5);
  drag({{8, 4}, {8, 10}}, {.control = true});
  EXPECT_EQ(objects_near({0, 0}, 20).size(), 2);
  EXPECT_EQ(said(Tone::error), "");
}

TEST_F(Editor, ARegionIsPastedAsItWasCopiedTurnedMirroredAndOnAnotherMap) {
  open(new_map("land.w3x"));
  run(fmt::format("raise 3 at={} radius=2", ground().typed(place({-6, 8}))));
  draw(ToolId::region, {{-14, 4}, {-2, 12}});
  tools->copy();
  tools->paste();
  tools->pose.fade = 0;
  tools->move(pointer({8, 8}));
  EXPECT_GT(tools->marks(lens()).size(), 100) << "the ghost";
  drag({{8, 8}});
  EXPECT_EQ(height({10, 8}), 5);
  EXPECT_THAT(history().entry(1), testing::StartsWith("paste . "));

  run("height 1");
  tools->turn(1, false);
  drag({{0, -8}});
  EXPECT_EQ(height({0, -6}), 4) << said();

  open(new_map("World/Maps/a/a.wdt"));
  tools->paste();
  tools->turn(-1, false);
  tools->mirror();
  drag({{20, 20}});
  EXPECT_NEAR(height({22, 20}), 5, 0.01) << "X is north in WoW, so its mirror keeps east and west";
  EXPECT_THAT(history().entry(0), HasSubstr("mirror=x"));
}

TEST_F(Editor, TheCursorLiesOnTheGroundWithItsTwins) {
  open(new_map("land.w3x"));
  run("remove all\nsymmetry turn-4");
  tools->pick(ToolId::paint);
  tools->brush.radius = 3;
  tools->move(pointer({8, 2}));
  const std::vector<Mark> marks = tools->marks(lens());
  for (const DVec2 middle : {DVec2(8, 2), {-2, 8}, {-8, -2}, {2, -8}}) {
    const auto is_ring = [&](const Mark& mark) {
      return std::ranges::all_of(mark.points, [&](Vec2 point) {
        return std::abs(glm::distance(point, pointer(middle).pixel) - 3 * 1000.0F / 32) < 1;
      });
    };
    EXPECT_EQ(std::ranges::count_if(marks, is_ring), 1);
  }
}

}  // namespace
}  // namespace orogen::editor
