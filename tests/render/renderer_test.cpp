#include "render/drawing.h"
#include "render/fussy_driver.h"
#include "render/labels.h"
#include "render/program.h"
#include "render/stage_passes.h"

namespace orogen {
namespace {

using Color = glm::ivec3;

class Outdoors : public test::Drawing {
 protected:
  void SetUp() override {
    scene.daylight =
        Daylight{.to_sun = {0, 0, 1}, .sun_light = Vec3(0.6F), .sky_light = Vec3(0.2F), .fog_color = {0, 0, 1}};
    frame.camera = camera_looking_at({-150, 0, 100}, Vec3(0), 60);
  }
  Part& ground(const MaterialRef& material) { return shapes.floor(material, {-500, -500, 0}, {1000, 1000}); }
  static MaterialRef splat_of(Rgba first, Rgba second, Rgba weights) {
    const auto plain = [](Rgba color) { return make_texture({.image = Image(2, 2, color)}); };
    return std::make_shared<const Material>(
        Material{"splat", Splat{{{plain(first)}, {plain(second)}}, plain(weights)}});
  }
  MaterialRef white = test::plain_material("white", Vec3(1), true);
};

TEST_F(Outdoors, SunAndSkyLightTheGroundAndWhatStandsOverItShadowsIt) {
  ground(white);
  EXPECT_EQ(middle(), Color(204));
  shapes.floor(white, {-50, -50, 300}, {100, 100});
  region.reset();
  EXPECT_EQ(middle(), Color(51));
  EXPECT_TRUE(renderer.stats().drew_shadows);
  draw();
  EXPECT_FALSE(renderer.stats().drew_shadows);
  settings.lighting = false;
  EXPECT_EQ(middle(), Color(255));
}

TEST_F(Outdoors, FarChunksAreThePlainFogColour) {
  Part& part = ground(white);
  part.coarse = part.indices;
  scene.detail = {10, 1000};
  EXPECT_EQ(middle(), Color(204));
  scene.detail = {10, 20};
  EXPECT_EQ(middle(), Color(0, 0, 255));
}

TEST_F(Outdoors, SplatLayersMixBeforeLightAndOnlyGlossGlints) {
  frame.camera = {.eye = {0, 0, 100}, .pitch = 90};
  const auto colour_of = [&](const MaterialRef& material) {
    shapes = {};
    ground(material);
    region.reset();
    return middle();
  };
  EXPECT_EQ(colour_of(splat_of({200, 0, 0, 0}, {0, 200, 0, 0}, {51, 0, 0, 255})), Color(128, 32, 0));
  EXPECT_EQ(colour_of(splat_of({200, 0, 0, 0}, {0, 200, 0, 0}, {0, 0, 0, 0})), Color(40, 0, 0));
  EXPECT_GT(colour_of(splat_of({200, 0, 0, 255}, {0, 200, 0, 0}, {0, 0, 0, 255})).b, 140);
}

TEST_F(Outdoors, PiecesAddUpToTheWholePicture) {
  ground(white);
  shapes.floor(test::plain_material("red", {1, 0, 0}), {-20, -60, 20}, {50, 70});
  const Image whole = draw();
  Image pieced(96, 64);
  for (const glm::ivec4 piece : {glm::ivec4(0, 0, 40, 64), glm::ivec4(40, 0, 56, 20), glm::ivec4(40, 20, 56, 44)}) {
    frame.piece = piece;
    paste(pieced, draw(), piece.x, piece.y);
  }
  EXPECT_LE(differences(whole, pieced), 4);
}

TEST_F(Outdoors, OverlaysAndTheSunsAnglesShow) {
  ground(white);
  frame.grid = {0, 0, 0.02F, 0.02F};
  const Image plain = draw();
  const RenderSettings usual = settings;
  for (bool RenderSettings::* overlay :
       {&RenderSettings::grid, &RenderSettings::wireframe, &RenderSettings::show_detail}) {
    settings = usual;
    settings.*overlay = true;
    EXPECT_GT(differences(plain, draw()), 20);
  }
  settings = usual;
  settings.sun_pitch = -60;
  EXPECT_NEAR(middle().r, 128, 1);
}

TEST_F(Outdoors, AfterWarmingUpNoViewCompilesAnything) {
  ground(white);
  // The ground plan has the solid ground compiled already, in view or not.
  const Stage glow{.color = {ColorSource::Kind::vertex}, .blend = blend_add, .depth_write = false};
  shapes.quad(std::make_shared<const Material>(Material{"glow", Stages{{glow}}, sort_blended}), {-400, -100, 0},
              {0, 200, 0}, {0, 0, 200});
  draw();
  const size_t in_view = renderer.stats().programs;
  EXPECT_FALSE(renderer.warm_up(frame, settings, {}));
  EXPECT_TRUE(renderer.warm_up(frame, settings, std::chrono::steady_clock::time_point::max()));
  draw();
  const size_t warm = renderer.stats().programs;
  EXPECT_GT(warm, in_view);
  frame.camera.yaw = 180;
  draw();
  EXPECT_EQ(renderer.stats().programs, warm);
}

TEST_F(Outdoors, ARefusedProgramGivesTheDriversReason) {
  EXPECT_THAT(test::error_of([] { Program("void main() { unheard_of(); }"); }), test::HasSubstr("unheard_of"));
}

TEST_F(Outdoors, AMaterialThatTheDriverRefusesShowsItsFirstTexture) {
  Image image(8, 8, {0, 200, 0, 255});
  image.at(0, 0) = Rgba(0);
  const Stage stage{.frames = {make_texture({.image = image})}, .color = {.scale = Vec3(0.1F)}};
  ground(std::make_shared<const Material>(Material{"moss", Stages{{stage}}}));
  const test::FussyDriver driver("deform_wave");
  scene.daylight->casts_shadows = false;
  EXPECT_EQ(middle(), Color(0, 200, 0));
  EXPECT_THAT(test::warnings_of(report, "shader_failed"), test::HasSubstr("moss is drawn with a plain texture"));
}

TEST(StagePasses, ATextureOfOneColourIsNotSampled) {
  const auto samplers = [](std::vector<TextureRef> frames) {
    const Material material{"wall", Stages{{{.frames = std::move(frames)}}}};
    return stage_passes(material, std::get<Stages>(material.shading), {}).at(0).samplers.size();
  };
  Image image(4, 4, {200, 0, 0, 255});
  const TextureRef plain = make_texture({.image = image});
  image.at(3, 3).a = 254;
  const TextureRef marked = make_texture({.image = image});
  EXPECT_EQ(samplers({plain}), 0U);
  EXPECT_EQ(samplers({marked}), 1U);
  EXPECT_EQ(samplers({plain, marked}), 1U);
}

TEST(Labels, TheHigherRankWinsAnOverlapAndLeavesInk) {
  const std::vector<Place> places{
      {"Village", {0, 0, 0}, 0, 1}, {"Town", {1, 0, 0}, 0, 3}, {"Spawn", {0, 30, 0}}, {"Far", {900, 0, 0}, 0, 2}};
  const std::vector<Label> labels = lay_out_labels(places, top_camera({Vec3(-100), Vec3(100)}, 90, 1), {200, 200});
  ASSERT_EQ(labels.size(), 1);
  EXPECT_EQ(labels[0].place->name, "Town");
  Image picture(200, 200, Rgba(100, 100, 100, 255));
  draw_labels(picture, labels);
  EXPECT_GT(std::ranges::count_if(picture.pixels, [](Rgba pixel) { return pixel.r > 200; }), 30);
  EXPECT_GT(std::ranges::count_if(picture.pixels, [](Rgba pixel) { return pixel.r < 60; }), 30);
}

}  // namespace
}  // namespace orogen
