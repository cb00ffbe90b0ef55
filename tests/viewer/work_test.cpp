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
  xdotool("mousemove 820 12");
  xdotool("click 1");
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

TEST(PreferenceFiles, ADamagedOneIsSetAsideAndALaterOneLeftAlone) {
  const test::ScratchFolder folder;
  const Path path = folder / "settings.json";
  Report report;
  write_file(path, "{\"version\": 1, \"variables\": {\"r_gr");
  Preferences(path, report).save(report);
  EXPECT_THAT(read_text_file(folder / "settings.json.damaged"), HasSubstr("r_gr"));
  EXPECT_THAT(test::warnings_of(report, "settings_damaged"), HasSubstr("the defaults apply"));

  const std::string later = R"({"version": 2, "variables": {"r_grid": 1, "r_future": 4}})";
  write_file(path, later);
  const Preferences preferences(path, report);
  Settings settings;
  preferences.apply(settings, report);
  preferences.save(report);
  EXPECT_TRUE(settings.render.grid);
  EXPECT_EQ(read_text_file(path), later);
}

TEST(PreferenceFiles, VersionOneOpensWhole) {
  const test::ScratchFolder folder;
  write_file(folder / "s.json",
             "\xEF\xBB\xBF{\"version\": 1,\r\n\"variables\": {\"r_water_blur\": 0.5, \"r_water_overrides\": \"a.txt\"},"
             R"("recent_files": ["x.w3x"], "formulas": ["xt"], "commands": ["help"], "mine": 7})");
  Report report;
  Preferences(folder / "s.json", report).save(report);
  const Preferences preferences(folder / "s.json", report);
  Settings settings;
  preferences.apply(settings, report);
  EXPECT_EQ(settings.render.water, (WaterSettings{.blur = 0.5F, .overrides = "a.txt"}));
  EXPECT_EQ(preferences.recent_files.at(0) + preferences.formulas.at(0) + preferences.commands.at(0), "x.w3xxthelp");
  EXPECT_THAT(read_text_file(folder / "s.json"), HasSubstr("mine"));
}

TEST(Jobs, ACancelledJobLeavesNothingAndNeverBlocks) {
  Log log;
  Jobs jobs(log);
  bool finished = false;
  jobs.add(Jobs::Kind::writes, "Endless", [&](Report& report) -> std::function<void()> {
    while (!finished) report.progress("", 0.5);
    return [&] { finished = true; };
  });
  while (jobs.progress() == 0) EXPECT_FALSE(jobs.poll());
  jobs.cancel();
  while (!jobs.poll()) std::this_thread::yield();
  log.collect();
  EXPECT_THAT(log.lines().at(0).text, HasSubstr("Cancelled"));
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
