#include "image/png.h"
#include "orogen/world.h"
#include "viewer/window_fixture.h"

namespace orogen::viewer {
namespace {

using test::HasSubstr;

double middle_height(const Path& map) {
  Report report;
  return World::open(map, {}, report).probe(0, 0, std::nullopt, report).height.value();
}

TEST_F(InWindow, AFormulaBecomesASavedMapWhichIsThenEditedUndoneAndSaved) {
  const Path map = folder / "land.w3x";
  open();
  work().change_plane({.formula = "0", .cells = {32, 32}});
  settle();
  evaluate("2");
  key("ctrl+e");
  enter(map.string());
  EXPECT_EQ(middle_height(map), 256);
  EXPECT_FALSE(work().is_unsaved());

  key("ctrl+o");
  key("End");
  xdotool("type --delay 1 " + map.string());
  key("Return");
  ASSERT_TRUE(work().has_map()) << log();
  const auto shown = [&] { return desk().view.probe_below({0, 0, 1e4F}).height.value(); };
  evaluate("z + 5");
  evaluate("z + 1");
  EXPECT_TRUE(work().has_preview());
  EXPECT_EQ(shown(), 384);
  work().apply_preview();
  key("ctrl+z");
  EXPECT_EQ(shown(), 256);
  EXPECT_FALSE(work().is_unsaved());
  key("ctrl+y");
  EXPECT_EQ(middle_height(map), 256);
  key("ctrl+s");
  EXPECT_EQ(middle_height(map), 384);
  EXPECT_EQ(middle_height(folder / "land.w3x.bak"), 256);
  EXPECT_FALSE(work().is_unsaved());
}

TEST_F(InWindow, TheBackupOfAMapOfManyFilesHoldsThemAll) {
  const Path map = folder / "World/Maps/a/a.wdt";
  generate("6", map, {}, report);
  open();
  drop(map);
  evaluate("12");
  key("ctrl+s");
  const auto height_in = [&](const Path& path) {
    return World::open(path, {}, report).probe(-9, -9, {}, report).height.value();
  };
  EXPECT_NEAR(height_in(map), 50, 1e-3);
  EXPECT_NEAR(height_in(folder / "World/Maps/a/a.wdt.bak"), 25, 1e-3);
}

TEST_F(InWindow, ATerrainFileDroppedOnThePlaneIsPatchedOnConfirmation) {
  const Path terrain = folder / "war3map.w3e";
  generate("1", terrain, {.cells = GridSize{32, 32}}, report);
  const Bytes original = read_file(terrain);
  open();
  evaluate("3");
  drop(terrain);
  ASSERT_TRUE(work().is_patching());
  EXPECT_EQ(desk().view.probe_below({0, 0, 1e4F}).height, 384);
  key("Escape");
  EXPECT_FALSE(work().has_map());
  EXPECT_EQ(read_file(terrain), original);
  drop(terrain);
  key("Return");
  EXPECT_EQ(middle_height(terrain), 384);
  EXPECT_EQ(read_file(folder / "war3map.w3e.bak"), original);
}

TEST_F(InWindow, OtherDropsOpenMountOrLeaveTheWorkAlone) {
  generate("4*xtn", folder / "slope.png", {.cells = GridSize{20, 10}}, report);
  generate("1", folder / "game/flat.pk3", {.cells = GridSize{8, 8}}, report);
  generate("2", folder / "game/other.pk3", {.cells = GridSize{8, 8}}, report);
  write_file(folder / "junk.w3x", "junk");
  open();
  drop(folder / "slope.png");
  EXPECT_EQ(work().cells(), (GridSize{20, 10}));
  EXPECT_EQ(work().height_range(), Vec2(0, 4));
  drop(folder / "junk.w3x");
  EXPECT_THAT(log(), HasSubstr("junk.w3x"));
  EXPECT_EQ(work().cells(), (GridSize{20, 10}));
  drop(folder / "game");
  desk().queue_commands("map flat; camera move 10 20 300");
  settle();
  ASSERT_TRUE(work().has_map()) << log();
  EXPECT_EQ(camera().eye, Vec3(10, 20, 300));
  evaluate("z + 1");
  EXPECT_THAT(log(), HasSubstr("convert"));
  EXPECT_FALSE(work().is_unsaved());
}

TEST_F(InWindow, TheCopiedCommandRendersTheCurrentView) {
  generate("3*xt*yt", folder / "it's here.pk3", {.cells = GridSize{8, 8}}, report);
  open(folder / "it's here.pk3");
  key("w");
  desk().copy(desk().render_command(), "The command");
  const std::unique_ptr<char, void (*)(void*)> line(SDL_GetClipboardText(), SDL_free);
  const auto finished = test::run_shell(
      fmt::format("cd {} && PATH={}:$PATH && {}", folder.path().string(), test::program("").string(), line.get()));
  ASSERT_EQ(finished.status, 0) << line.get();
  EXPECT_TRUE(decode_png(read_file(folder / "view.png"), "view").pixels == desk().view.picture().pixels);
}

TEST_F(InWindow, SettingsAreKeptButThoseOfTheCommandLineAreNot) {
  open({}, {"r_water_blur=0.9"});
  key("g");
  evaluate("xt*yt");
  open();
  EXPECT_TRUE(render().grid);
  EXPECT_EQ(render().water.blur, 0.3F);
  EXPECT_EQ(desk().preferences.formulas, std::vector<std::string>{"xt*yt"});
  open({}, {"r_grid=0"});
  EXPECT_FALSE(render().grid);
}

TEST_F(InWindow, AStrokeIsDrawnWhileTheButtonIsDownAndOneUndoTakesItBack) {
  generate("2", folder / "land.w3x", {.cells = GridSize{32, 32}}, report);
  open(folder / "land.w3x");
  const auto middle = [&] { return desk().view.probe_below({0, 0, 1e4F}).height.value(); };
  key("t 1 bracketleft");
  EXPECT_LT(desk().toolbox.brush.radius, Brush().radius);
  for (const char* action : {"mousemove 430 300", "mousedown 1", "mousemove 520 300"}) xdotool(action);
  EXPECT_GT(middle(), 300);
  xdotool("mouseup 1");
  EXPECT_EQ(desk().history()->size(), 1);
  key("ctrl+z");
  EXPECT_EQ(middle(), 256);
}

TEST_F(InWindow, ATypedQuitAsksFirstAndGoesOnAfterTheSave) {
  generate("2", folder / "land.w3x", {.cells = GridSize{32, 32}}, report);
  open(folder / "land.w3x");
  desk().queue_commands("raise 1; quit", true);
  settle();
  ASSERT_TRUE(running && desk().guarded_action);
  key("Return");
  EXPECT_FALSE(running);
  EXPECT_EQ(middle_height(folder / "land.w3x"), 384);
}

TEST_F(InWindow, QueuedCommandsRunOnAStillMapWithNoEventToWakeThem) {
  generate("2", folder / "land.w3x", {.cells = GridSize{32, 32}}, report);
  Viewer still({.map = folder / "land.w3x",
                .picture = {.width = 160, .height = 120, .settings = {"r_animate=0", "r_shadow_size=0"}},
                .commands = {"raise 1; raise 1; quit"},
                .preferences = folder / "settings.json"});
  // A loop that sleeps with commands queued does so for an hour, which no test outlives.
  while (still.step()) {
  }
  EXPECT_EQ(still.desk.history()->size(), 2);
}

TEST(Program, WithNoDisplayItPointsToRender) {
  const auto finished = test::run_shell(
      fmt::format("env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER XDG_CONFIG_HOME=/nonexistent {} view 2>&1",
                  test::program("orogen").string()));
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.output, HasSubstr("orogen render"));
}

}  // namespace
}  // namespace orogen::viewer
