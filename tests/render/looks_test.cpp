// Hollows, steep rock, blending by height, mirrors, and what water keeps and mirrors.
#include <glm/ext/matrix_transform.hpp>

#include "render/drawing.h"
#include "render/labels.h"
#include "scene/water/own_look.h"

namespace orogen {
namespace {

class Looks : public test::Drawing {
 protected:
  void SetUp() override {
    scene.daylight = Daylight{.to_sun = {0, 0, 1}, .sun_light = Vec3(0), .sky_light = Vec3(1), .ground_light = Vec3(1)};
  }
  glm::ivec3 middle_anew() {
    region.reset();
    return middle();
  }
  static TextureRef plain(Rgba color) { return make_texture({.image = Image(2, 2, color)}); }
  static MaterialRef ground_of(Splat splat) {
    return std::make_shared<const Material>(Material{"ground", std::move(splat)});
  }
  // Black in its left half, and white in its right.
  static TextureRef halves() {
    Image image(16, 1, Rgba(0, 0, 0, 0));
    std::fill_n(image.pixels.begin() + 8, 8, Rgba(255, 255, 255, 0));
    return make_texture({.image = std::move(image), .mipmaps = false});
  }
  // A pool whose one stage is blended like this, over a grey bed in a black room. Returns its colour with the engine's
  // water, and without.
  std::pair<Vec3, Vec3> pool_colors(Blend blend, const Vec3& color) {
    scene.daylight.reset();
    auto pool = std::make_shared<Material>(*test::liquid_material("pool"));
    pool->shading = Stages{{{.color = {.scale = color}, .blend = blend, .depth_write = false}}};
    shapes = {};
    shapes.room(test::plain_material("walls", Vec3(0)), {{-300, -300, -41}, {300, 300, 200}});
    shapes.floor(test::plain_material("bed", Vec3(0.2F)), {-300, -300, -40}, {600, 600});
    shapes.floor(pool, {-300, -300, 0}, {600, 600});
    region = shapes.region();
    pool->liquid->own_look = water::measure_own_look(*region, *pool);
    pool->liquid->color = color * 0.28F;
    frame.camera = {.eye = {-100, 0, 80}, .pitch = 50, .fov = 50};
    settings.water.enabled = true;
    const Vec3 ours = mean_color(draw());
    settings.water.enabled = false;
    return {ours, mean_color(draw())};
  }

  MaterialRef grey = test::plain_material("grey", Vec3(0.5F), true);
};

TEST_F(Looks, AHollowIsShadedAndASlopeIsNot) {
  const auto floor_between = [&](float west, float east) {
    shapes = {};
    shapes.quad(grey, {-2000, -2000, west}, {1950, 0, -west}, {0, 4000, 0});
    shapes.floor(grey, {-50, -2000, 0}, {100, 4000});
    shapes.quad(grey, {50, -2000, 0}, {1950, 0, east}, {0, 4000, 0});
    return middle_anew().g;
  };
  frame.camera = {.eye = {0, 0, 3000}, .pitch = 90};
  EXPECT_NEAR(floor_between(-1000, 1000), 128, 3);
  EXPECT_LT(floor_between(1000, 1000), 115);
  scene.daylight->shades_hollows = false;
  EXPECT_NEAR(middle().g, 128, 1);
}

TEST_F(Looks, SteepRockIsProjectedFromTheSide) {
  scene.daylight->shades_hollows = false;
  frame.camera = {.eye = {0, -100, 0}, .yaw = 90};
  for (const bool from_side : {false, true}) {
    shapes = {};
    // The wall's own coordinates are in the black half there, and its place is in the white.
    const Splat splat{.layers = {{halves(), 1, from_side}}, .weights = plain({0, 0, 0, 255}), .uv_per_unit = 0.01F};
    shapes.quad(ground_of(splat), {-100, 0, -100}, {400, 0, 0}, {0, 0, 200});
    frame.camera.eye.x = -25;
    EXPECT_EQ(middle_anew().g, from_side ? 255 : 0);
  }
}

TEST_F(Looks, AFringeEndsWhereTheShareOfItsCornersPassesTheThreshold) {
  const Stage stage{.frames = {plain({200, 0, 0, 64})}, .blend = blend_alpha, .fringe = Fringe{.softness = 0.01F}};
  shapes.floor(std::make_shared<const Material>(Material{"over", Stages{{stage}}}), Vec3(0), {100, 100});
  const ModelRef square = shapes.model();
  Mesh mesh = square->mesh;
  mesh.uv_sets[0] = {{0.001F, 0.999F}, {0.999F, 0.999F}, {0.999F, 0.001F}, {0.001F, 0.001F}};
  mesh.colors.assign(4, {255, 255, 255, Fringe::top_right});
  region = std::make_shared<const Region>(Region{{Instance{make_model("square", std::move(mesh), square->parts)}}});
  scene.daylight.reset();
  const auto red_at = [&](float x, float y) {
    frame.camera = {.eye = {x, y, 50}, .pitch = 90};
    return middle().r;
  };
  // A quarter: in the middle, and where x * y is as much.
  EXPECT_EQ(red_at(55, 55), 200);
  EXPECT_EQ(red_at(45, 45), 0);
  EXPECT_EQ(red_at(33, 90), 200);
  EXPECT_EQ(red_at(23, 90), 0);
}

TEST_F(Looks, TheHigherLayerWinsAndLayersScroll) {
  frame.camera = {.eye = {25, 50, 20}, .pitch = 90};
  const auto red_of = [&](Splat::Layer first, Splat::Layer second, uint8_t weight) {
    shapes = {};
    shapes.floor(ground_of({{std::move(first), std::move(second)}, plain({weight, 0, 0, 255})}), Vec3(0), {100, 100});
    return middle_anew().r;
  };
  const Splat::Layer black{plain(Rgba(0))};
  const TextureRef red = plain({200, 0, 0, 0});
  EXPECT_NEAR(red_of(black, {red}, 128), 100, 2);
  EXPECT_NEAR(red_of(black, {.texture = red, .heights = plain(Rgba(255)), .height_scale = 1}, 128), 160, 2);
  const Splat::Layer moving{.texture = halves(), .scroll = {0.25F, 0}};
  EXPECT_EQ(red_of(moving, black, 0), 0);
  frame.seconds = 2;
  EXPECT_EQ(middle().r, 255);
  EXPECT_TRUE(renderer.stats().animated);
}

TEST_F(Looks, AMirrorShowsWhatIsBehindTheEyeAndNotWhatIsBehindItself) {
  scene.daylight.reset();
  const Stage glass{.blend = {BlendFactor::zero, BlendFactor::one}};
  const auto mirror = std::make_shared<const Material>(Material{"mirror", Stages{{glass}}, 1});
  shapes.quad(mirror, {100, -20, -20}, {0, 0, 40}, {0, 40, 0});
  shapes.quad(test::plain_material("behind the eye", {1, 0, 0}), {-50, -90, -90}, {0, 180, 0}, {0, 0, 180});
  shapes.quad(test::plain_material("behind the mirror", {0, 1, 0}), {150, -90, -90}, {0, 180, 0}, {0, 0, 180});
  Region room = *shapes.region();
  room.portals.push_back({.material = mirror,
                          .bounds = {{100, -20, -20}, {100, 20, 20}},
                          .plane = {-1, 0, 0, 100},
                          .motion = glm::scale(glm::translate(Mat4(1), {200, 0, 0}), {-1, 1, 1})});
  region = finished_region(std::move(room));
  EXPECT_EQ(middle(), glm::ivec3(255, 0, 0));
  EXPECT_EQ(renderer.stats().portals, 1);
  settings.entities = false;
  EXPECT_EQ(middle(), glm::ivec3(0));
}

TEST_F(Looks, WaterKeepsTheColourAndGlowOfItsOwnStages) {
  for (const Blend blend : {Blend(), blend_add, Blend{BlendFactor::target_color, BlendFactor::one}}) {
    const auto [ours, own] = pool_colors(blend, {0.7F, 0.35F, 0.05F});
    EXPECT_NEAR(ours.r / own.r, 1, 0.25);
    EXPECT_GT(ours.r, 1.3F * ours.b);
  }
}

TEST_F(Looks, WaterUnderACliffMirrorsTheCliffAtEveryQuality) {
  shapes.floor(grey, {-3000, -3000, -90}, {6000, 6000});
  shapes.quad(test::plain_material("cliff", {1, 0, 0}), {300, -3000, -90}, {900, 0, 2500}, {0, 6000, 0});
  shapes.quad(test::liquid_material("rapids"), {-100, -100, -20}, {250, 0, 40}, {0, 200, 0});
  frame.camera = camera_looking_at({-200, 0, 120}, {30, 0, 0}, 40);
  settings.water.debug = 3;  // The reflection alone.
  for (settings.water.quality = 1; settings.water.quality <= 3; ++settings.water.quality) {
    EXPECT_GT(middle().r, 2 * middle().b) << settings.water.quality;
  }
}

TEST_F(Looks, TheWireframeShowsLiquidsToo) {
  shapes.floor(test::liquid_material("pool"), {-50, -50, 0}, {100, 100});
  frame.camera = {.eye = {0, 0, 100}, .pitch = 90};
  const Image plain_picture = draw();
  settings.wireframe = true;
  EXPECT_GT(differences(plain_picture, draw()), 100);
}

TEST_F(Looks, AGamesFogRecedesAsTheEyeRises) {
  scene.daylight =
      Daylight{.sun_light = Vec3(0), .sky_light = Vec3(1), .fog_color = Vec3(0), .fog_start = 200, .fog_end = 400};
  shapes.floor(grey, {-50, -50, 0}, {100, 100});
  frame.camera = {.eye = {0, 0, 600}, .pitch = 90};
  EXPECT_EQ(middle().g, 0);
  scene.daylight->fog_eye_height = 100;
  EXPECT_NEAR(middle().g, 128, 1);
}

TEST(Labels, AVillageIsNamedOnlyWhereThereIsRoomToSpare) {
  const auto names_at = [](int rank, float apart) {
    const std::vector<Place> places{{"Town", {0, 0, 0}, 0, 3}, {"Other", {0, apart, 0}, 0, rank}};
    return lay_out_labels(places, top_camera({Vec3(-100), Vec3(100)}, 90, 1), {200, 200}).size();
  };
  EXPECT_EQ(names_at(3, 30), 2);
  EXPECT_EQ(names_at(1, 30), 1);
  EXPECT_EQ(names_at(1, 85), 2);
}

}  // namespace
}  // namespace orogen
