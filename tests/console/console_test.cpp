#include "console/console.h"

#include "image/png.h"
#include "orogen/world.h"
#include "render/context.h"
#include "support/support.h"

namespace orogen {
namespace {

using test::HasSubstr;
using testing::ElementsAre;

// A lake in a bowl, as a Quake map.
class Commands : public testing::Test {
 protected:
  void SetUp() override {
    generate("6*(xt**2 + yt**2) - 2", folder / "lake.pk3", {.cells = GridSize{16, 16}, .sea_level = 0}, report);
    view.size = {64, 48};
    run(fmt::format("map \"{}\"; camera move 0 0 60; camera look 0 30", (folder / "lake.pk3").string()));
  }
  Value run(std::string_view text) {
    Value last;
    console.execute(text, [&](const ConsoleResult& result) { last = result.value; });
    return last;
  }

  test::ScratchFolder folder;
  HeadlessContext context;
  Report report;
  MapView view{report};
  Console console{view, {}};
};

TEST_F(Commands, ShaderLoadDrawsTheMapAgainFromTheSameCamera) {
  console.options.data = {folder / "lake.pk3"};
  const MapRef before = view.open().map;
  const Camera camera = view.camera;
  run("shader load");
  EXPECT_NE(view.open().map, before);
  EXPECT_EQ(view.camera, camera);
  EXPECT_THAT(test::error_of([&] { run("tool raise 1"); }), HasSubstr("needs the viewer"));
}

TEST(ConsoleText, SplitsAtSemicolonsOutsideQuotes) {
  std::vector<std::vector<std::string>> words;
  for (const TypedCommand& command : split_commands("a 'b; c' \"\" Mal'Ganis;; d\\e\r\nf"))
    words.push_back(command.words);
  EXPECT_EQ(split_commands("x;  paint rock where='a=1; a'").at(1).text, "paint rock where='a=1; a'");
  EXPECT_THAT(words, ElementsAre(ElementsAre("a", "b; c", "", "Mal'Ganis"), ElementsAre("d\\e"), ElementsAre("f")));
  EXPECT_THAT(test::error_of([] { split_commands("a \"b"); }), HasSubstr("not closed"));
  EXPECT_THAT(Console::completions("Shader L"), ElementsAre("shader list", "shader load"));
}

TEST(Variables, WaterHasItsDefaultsAndRanges) {
  const std::map<std::string, std::array<double, 3>> expected{{"r_water", {1, 0, 1}},
                                                              {"r_water_quality", {2, 1, 3}},
                                                              {"r_water_reflection", {1.3, 0, 2}},
                                                              {"r_water_highlights", {0.6, 0, 2}},
                                                              {"r_water_roughness", {0.3, 0.12, 0.8}},
                                                              {"r_water_blur", {0.3, 0, 1}},
                                                              {"r_water_detail", {0.8, 0, 1}},
                                                              {"r_water_contact", {0.25, 0, 1}},
                                                              {"r_water_probe_height", {64, 0, 128}},
                                                              {"r_water_actors", {1, 0, 1}},
                                                              {"r_underwater_distortion", {1, 0, 1}},
                                                              {"r_water_debug", {0, 0, 6}}};
  for (const auto& [name, figures] : expected) {
    const Variable* variable = find_variable(name);
    ASSERT_NE(variable, nullptr) << name;
    EXPECT_EQ((std::array{variable->default_value().number(), variable->min, variable->max}), figures) << name;
  }
}

TEST(Variables, ASlipIsClampedOrAnswered) {
  Report report;
  Settings settings;
  apply_setting(settings, " R_Water_Blur = 0,5", report);
  EXPECT_EQ(settings.render.water.blur, 0.5F);
  apply_setting(settings, "r_water_quality=9", report);
  EXPECT_EQ(settings.render.water.quality, 3);
  EXPECT_THAT(test::warnings_of(report, "clamped"), HasSubstr("1 to 3"));
  EXPECT_THAT(test::error_of([&] { apply_setting(settings, "r_water_qualty=1", report); }),
              HasSubstr("did you mean r_water_quality?"));
  EXPECT_THAT(test::error_of([&] { apply_setting(settings, "r_water=wet", report); }), HasSubstr("takes a number"));
}

TEST_F(Commands, VariablesAreSetAndShownAndSlipsAreAnswered) {
  EXPECT_EQ(run("r_water_quality 3; r_water_quality")["r_water_quality"].number(), 3);
  EXPECT_THAT(run("help water").to_text(), HasSubstr("water splash"));
  EXPECT_THAT(test::error_of([&] { run("screnshot x"); }), HasSubstr("did you mean screenshot?"));
  EXPECT_THAT(test::error_of([&] { run("camera move 1"); }), HasSubstr("usage: camera move X Y [Z]"));
  EXPECT_THAT(test::error_of([&] { run("water"); }), HasSubstr("water ripple"));
  EXPECT_TRUE(run("quit; help").is_null());
}

TEST_F(Commands, MovingTheCameraKeepsItsHeightOverTheGround) {
  const auto ground = [&] { return view.probe_below(view.camera.eye).height.value(); };
  const double height = view.camera.eye.z - ground();
  run("camera move 300 200");
  EXPECT_EQ(Vec2(view.camera.eye), Vec2(300, 200));
  EXPECT_NEAR(view.camera.eye.z - ground(), height, 0.01);
}

TEST_F(Commands, TheSurfaceReportListsHitsInOrderAndIsSaved) {
  const Value surfaces = run(fmt::format("shader surface '{}'", (folder / "report.json").string()));
  const Value::Array& hits = surfaces["hits"].items();
  ASSERT_GE(hits.size(), 2);
  EXPECT_EQ(hits[0]["material"]["liquid"].text(), "water");
  EXPECT_NEAR(hits[0]["distance"].number(), 120, 0.1);
  EXPECT_GT(hits.back()["distance"].number(), 121);
  EXPECT_EQ(hits.back()["uv2"].items().size(), 2);
  EXPECT_FALSE(surfaces["renderer"].text().empty());
  EXPECT_EQ(Value::from_json(read_text_file(folder / "report.json"), "report").to_json(), surfaces.to_json());
}

TEST_F(Commands, ASplashIsCountedPicturedAndDiesAway) {
  const Image calm = view.picture();
  EXPECT_EQ(run("water ripple")["ripple"], Value(true));
  EXPECT_NE(view.picture().pixels, calm.pixels);
  const Value state = run("water splash 1; wait 0.2; water render");
  EXPECT_EQ(state["impulses"]["accepted"].number(), 2);
  EXPECT_GT(state["droplets"].number(), 50);
  EXPECT_EQ(state["surfaces"].number(), 1);
  EXPECT_EQ(run("wait 3; water render")["impulses"]["active"].number(), 0);
  EXPECT_THAT(run("camera move 500 500 900; water splash")["reason"].text(), HasSubstr("no ripple was emitted"));
}

TEST_F(Commands, ActorsArePlacedReflectedAndMoved) {
  EXPECT_EQ(run("r_water_quality 3; actor place 1; water render")["reflectedActors"].number(), 1);
  EXPECT_GT(run("actor move 1 -100 0; wait 1; water render")["impulses"]["accepted"].number(), 2);
  EXPECT_THAT(test::error_of([&] { run("actor remove 1; actor move 1 0 0"); }), HasSubstr("no actor 1"));
}

TEST_F(Commands, ScreenshotsAndStatisticsComeFromTheCurrentView) {
  run(fmt::format("screenshot '{}'", (folder / "shot.png").string()));
  EXPECT_EQ(decode_png(read_file(folder / "shot.png"), "shot").pixels, view.picture().pixels);
  EXPECT_GT(run("r_stats")["triangles"].number(), 10);
  EXPECT_EQ(run("camera move 0 0 -40; water render")["under_water"], Value(true));
}

TEST(Streamed, ATopViewOfAnyMapKeepsFewTilesAndShowsThemAll) {
  const test::ScratchFolder folder;
  const HeadlessContext context;
  Report report;
  const Path path = folder / "World/Maps/strip/strip.wdt";
  generate("0", path, {.cells = GridSize{128 * 10, 128}, .paint = {"snow: 1"}}, report);
  const OpenMap open = open_map(path, {}, report);
  MapView view(report);
  view.settings.streaming.cache = 0;
  view.size = {100, 10};
  view.show(open, open.map->scene(report));
  view.aim({.top = true});
  EXPECT_TRUE(std::ranges::all_of(view.picture().pixels, [](Rgba pixel) { return pixel.r > 120; }));
  EXPECT_LE(view.statistics()["tiles_loaded"].number(), 4);
}

}  // namespace
}  // namespace orogen
