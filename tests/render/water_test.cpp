#include "render/drawing.h"
#include "render/fussy_driver.h"
#include "render/water/mirrors.h"

namespace orogen {
namespace {

// A grey room with a red wall to the east, half full of water, seen from its west end.
class Baths : public test::Drawing {
 protected:
  void SetUp() override {
    shapes.room(test::plain_material("stone", Vec3(0.5F)), {{-300, -200, -60}, {300, 200, 200}});
    shapes.quad(test::plain_material("red", {1, 0, 0}), {299, -200, 0}, {0, 0, 200}, {0, 400, 0});
    shapes.floor(test::liquid_material("pool"), {-300, -200, 0}, {600, 400});
    frame.camera = {.eye = {-200, 0, 50}, .pitch = 14};
    simulation.reset({1, [](const Vec3&) { return Probe{.height = -20, .liquid = LiquidLevel{}}; }}, 0);
    frame.simulation = &simulation;
  }
  // Depth, refraction, shores and actors.
  std::array<size_t, 4> extra_passes() {
    draw();
    const water::Stats& stats = renderer.stats().water;
    return {stats.depth_copies, stats.refraction_captures, stats.shore_reflections, stats.actor_reflections};
  }
  using Passes = std::array<size_t, 4>;

  water::Simulation simulation;
};

TEST_F(Baths, EachQualityRunsOnlyItsOwnPassesAndTheRoomIsCapturedOnce) {
  settings.water.quality = 1;
  draw();
  EXPECT_EQ(extra_passes(), (Passes{0, 0, 0, 0}));
  EXPECT_EQ(renderer.stats().water.occlusion_tests, 0);
  const size_t calls = renderer.stats().calls;
  settings.water.quality = 2;
  EXPECT_EQ(extra_passes(), (Passes{1, 0, 0, 0}));
  settings.water.quality = 3;
  EXPECT_EQ(extra_passes(), (Passes{1, 1, 0, 0}));
  EXPECT_EQ(renderer.stats().water.rooms_captured, 1);
  settings.water.enabled = false;
  EXPECT_EQ(extra_passes(), (Passes{0, 0, 0, 0}));
  EXPECT_EQ(renderer.stats().calls, calls);
}

TEST_F(Baths, HiddenWaterCostsNoPassAndNoCapture) {
  shapes.quad(test::plain_material("screen", Vec3(1)), {-190, -200, -60}, {0, 0, 260}, {0, 400, 0});
  settings.water.quality = 3;
  EXPECT_EQ(extra_passes(), (Passes{0, 0, 0, 0}));
  EXPECT_EQ(renderer.stats().water.surfaces, 1);
  EXPECT_EQ(renderer.stats().water.rooms_captured, 0);
  frame.camera.eye.x = -150;
  EXPECT_EQ(extra_passes(), (Passes{1, 1, 0, 0}));
}

TEST_F(Baths, TheRoomIsMirroredWhereItStands) {
  settings.water.debug = 4;
  EXPECT_EQ(middle(), glm::ivec3(255, 0, 0));
  frame.camera = {.eye = {200, 0, 50}, .yaw = 180, .pitch = 14};
  EXPECT_NEAR(middle().g, 128, 1);
}

TEST_F(Baths, EveryVariableChangesThePictureLive) {
  lights = {{.position = {200, 0, 100}, .range = 600}};
  settings.water.quality = 3;
  frame.size = {192, 128};
  const Image usual = draw();
  const WaterSettings defaults = settings.water;
  using Water = WaterSettings;
  for (const auto& [field, value] : {std::pair(&Water::reflection, 0.0F),
                                     {&Water::highlights, 0.0F},
                                     {&Water::roughness, 0.8F},
                                     {&Water::blur, 1.0F},
                                     {&Water::detail, 0.0F},
                                     {&Water::contact, 1.0F},
                                     {&Water::probe_height, 0.0F}}) {
    settings.water = defaults;
    settings.water.*field = value;
    EXPECT_GT(differences(usual, draw()), 0) << defaults.*field;
  }
}

TEST_F(Baths, WithoutLightsNoSunIsInvented) {
  const Image usual = draw();
  settings.water.highlights = 2;
  EXPECT_EQ(differences(usual, draw()), 0);
}

TEST_F(Baths, RipplesTiltTheSurfaceWhichIsNeutralGreyWhenIdle) {
  settings.water.debug = 5;
  const Image idle = draw();
  EXPECT_LE(glm::length(Vec3(middle()) - 127.5F), 1);
  simulation.ripple({-50, 0, 0}, 1);
  simulation.advance_to(0.4);
  EXPECT_GT(differences(idle, draw()), 50);
}

TEST_F(Baths, OnesOwnBodyShowsOnlyInTheReflection) {
  const Image empty = draw();
  simulation.place_actor(0, {-110, 0, 50});
  EXPECT_EQ(differences(empty, draw()), 0);
  settings.water.quality = 3;
  EXPECT_EQ(extra_passes(), (Passes{1, 1, 0, 1}));
  const Image mirrored = draw();
  settings.water.actors = false;
  EXPECT_GT(differences(mirrored, draw()), 20);
  EXPECT_EQ(renderer.stats().water.actor_state, "disabled");
}

TEST_F(Baths, OpenWaterMirrorsItsShoresAtQualityThree) {
  shapes = {};
  shapes.floor(test::liquid_material("sea"), {-900, -900, 0}, {1800, 1800});
  shapes.quad(test::plain_material("red", {1, 0, 0}), {299, -200, 0}, {0, 0, 200}, {0, 400, 0});
  scene.daylight.emplace();
  settings.water.debug = 3;
  EXPECT_GT(middle().b, 150);
  settings.water.quality = 3;
  EXPECT_EQ(middle(), glm::ivec3(255, 0, 0));
  EXPECT_EQ(extra_passes(), (Passes{1, 1, 1, 0}));
}

TEST_F(Baths, UnderWaterTheViewIsTintedSwaysAndIsNotRefracted) {
  frame.camera = {.eye = {-200, 0, -30}, .pitch = -10};
  frame.submerged = LiquidLevel{};
  frame.size = {192, 128};
  settings.water.quality = 3;
  EXPECT_EQ(extra_passes(), (Passes{1, 0, 0, 0}));
  const Image swaying = draw();
  EXPECT_GT(swaying.at(96, 120).b, swaying.at(96, 120).r + 20);
  settings.water.underwater_distortion = 0;
  EXPECT_GT(differences(swaying, draw()), 0);
}

TEST_F(Baths, AnOverrideFileGivesASurfaceItsOwnMaterialBack) {
  const test::ScratchFolder folder;
  settings.water.enabled = false;
  const Image own = draw();
  settings.water = {.overrides = (folder / "water.txt").string()};
  write_file(settings.water.overrides, "pool exclude\n");
  EXPECT_EQ(differences(own, draw()), 0);
  settings.water.overrides = "absent.txt";
  EXPECT_GT(differences(own, draw()), 1000);
  EXPECT_THAT(test::warnings_of(report, "water_override"), test::HasSubstr("absent.txt"));
}

TEST_F(Baths, ADriverThatRefusesTheWaterGetsTheMapsOwn) {
  settings.water.enabled = false;
  const Image own = draw();
  settings.water.enabled = true;
  const test::FussyDriver driver("u_waves");
  EXPECT_EQ(differences(draw(), own), 0);
  EXPECT_THAT(test::warnings_of(report, "water_failed"), test::HasSubstr("the map's own water is drawn"));
}

TEST_F(Baths, ASteadyFrameAllocatesNothing) {
  if (test::allocations() == 0) GTEST_SKIP() << "allocations are not counted under the sanitizer";
  settings.water.quality = 3;
  simulation.place_actor(1, {-110, 0, 50});
  simulation.splash({-50, 0, 0}, 1, water::Crossing::entering);
  for (int i = 0; i < 3; ++i) draw();
  const size_t before = test::allocations();
  simulation.advance_to(frame.seconds = 0.1);
  renderer.draw(frame, settings);
  EXPECT_EQ(test::allocations(), before);
}

TEST(ActorReflections, KeepToTheirRangesBudgetAndResolution) {
  using water::ActorReflections;
  const Box pool{Vec3(0), {100, 100, 0}};
  const auto state = [&](const std::vector<water::Actor>& actors, const Vec3& eye) {
    return water::choose_actors(actors, pool, eye, 1).state;
  };
  const water::Actor near{.feet = {259, 50, -28}};
  EXPECT_EQ(state({}, {50, 50, 50}), ActorReflections::no_actors);
  EXPECT_EQ(state({near}, {50, 50, 239}), ActorReflections::active);
  EXPECT_EQ(state({near}, {50, 50, 241}), ActorReflections::out_of_range);
  EXPECT_EQ(state({near}, {50, 50, -1}), ActorReflections::out_of_range);
  EXPECT_EQ(state({{.feet = {261, 50, -28}}}, {50, 50, 50}), ActorReflections::out_of_range);
  const std::vector<water::Actor> three{near, {.id = 1, .feet = {60, 50, 0}}, {.id = 2, .feet = {90, 50, 0}}};
  const water::ReflectedActors chosen = water::choose_actors(three, pool, {50, 50, 50}, 1);
  EXPECT_EQ(chosen.state, ActorReflections::over_budget);
  EXPECT_EQ(chosen.actors, (std::array{&three[1], &three[2]}));
  EXPECT_EQ(water::actor_view_size({640, 360}), glm::ivec2(160, 90));
  EXPECT_EQ(water::actor_view_size({3840, 2160}), glm::ivec2(320, 180));
}

}  // namespace
}  // namespace orogen
