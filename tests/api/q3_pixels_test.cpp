// Each shader keyword, drawn on a wall that fills the picture and compared with what its definition gives.
#include "games/q3/sample_level.h"
#include "orogen/world.h"
#include "support/support.h"

namespace orogen::q3 {
namespace {

using Color = glm::ivec3;
using test::plain_tga;

constexpr int side = 32;

MATCHER_P3(is_color, r, g, b, "") { return glm::all(glm::lessThanEqual(glm::abs(arg - Color(r, g, b)), Color(3))); }

// Red is s and green is t.
Bytes coordinates_image() {
  Image image(256, 256);
  for (int i = 0; i < 256 * 256; ++i) image.pixels[i] = {i % 256, i / 256, 0, 255};
  return encode_tga(image, false);
}

// The eye is at the origin and looks along +X. Shader "a" is on a wall at x = 100, with a grey one behind it.
class Wall : public testing::Test {
 protected:
  void use_format(const char* magic) {
    level = test::SampleLevel(magic);
    level.add_quad(level.shader("a"), {100, 100, 100}, {0, -200, 0}, {0, 0, -200});
    level.add_quad(level.shader("behind"), {200, 400, 400}, {0, -800, 0}, {0, 0, -800});
  }

  void SetUp() override {
    use_format("IBSP");
    write_file(folder / "uv.tga", coordinates_image());
    write_file(folder / "brown.tga", plain_tga({200, 100, 50, 255}));
    write_file(folder / "glass.tga", plain_tga({200, 100, 50, 64}));
  }

  // `;` ends a line.
  void draw(std::string body, double time = 0, double yaw = 0, double pitch = 0) {
    body = fmt::format("a;{{;{};}};behind;{{;{{;map $whiteimage;rgbGen const ( 0.4 0.4 0.4 );}};}};{}", body,
                       more_shaders);
    std::ranges::replace(body, ';', '\n');
    write_file(folder / "scripts/s.shader", body);
    write_file(folder / "maps/a.bsp", write_bsp(level.bsp));
    const ViewOptions view{std::array{0.0, 0.0, 0.0}, yaw, pitch, 90};
    picture = World::open(folder / "maps/a.bsp", {}, report).render({side, side, view, time, 1, {"r_water=0"}}, report);
  }

  [[nodiscard]] Color at(int x, int y) const {
    const uint8_t* pixel = &picture.rgba.at(4 * static_cast<size_t>(y * side + x));
    return {pixel[0], pixel[1], pixel[2]};
  }
  // The mean of the four pixels around the point that has s = 0.25 and t = 0.75, or of those around another.
  [[nodiscard]] Color around(int x = side / 4, int y = 3 * side / 4) const {
    return (at(x - 1, y - 1) + at(x, y - 1) + at(x - 1, y) + at(x, y) + 2) / 4;
  }
  [[nodiscard]] Color middle() const { return around(side / 2, side / 2); }

  Color shader(const std::string& body, double time = 0) {
    draw(body, time);
    return around();
  }
  Color stage(const std::string& lines, double time = 0) { return shader("{;" + lines + ";}", time); }
  Color coordinates(const std::string& lines, double time = 0) {
    return shader("nomipmaps;{;map uv;" + lines + ";}", time);
  }

  test::ScratchFolder folder;
  test::SampleLevel level;
  std::string more_shaders;
  Report report;
  Picture picture;
};

TEST_F(Wall, Sources) {
  EXPECT_THAT(stage("map brown.jpg"), is_color(200, 100, 50));
  EXPECT_THAT(stage("map $lightmap"), is_color(128, 128, 128));
  EXPECT_THAT(coordinates("tcMod scale 6 6"), is_color(128, 128, 0));
  EXPECT_THAT(coordinates("clampMap uv;tcMod scale 6 6"), is_color(255, 255, 0));
  EXPECT_THAT(stage("animMap 2 uv uv brown", 1.2), is_color(200, 100, 50));
  EXPECT_THAT(shader("clampTime 0.2;{;animMap 2 brown uv;}", 0.7), is_color(200, 100, 50));
  EXPECT_THAT(stage("map absent"), is_color(32, 32, 32));
  EXPECT_THAT(test::warnings_of(report, "missing_texture"),
              test::HasSubstr("scripts/s.shader:1: a: the image absent is missing"));
}

TEST_F(Wall, FilmsAndPortalsSaySo) {
  EXPECT_THAT(shader("qer_editorimage brown;portal;{;videoMap intro.roq;}"), is_color(200, 100, 50));
  EXPECT_THAT(test::warnings_of(report, "video_still"), test::HasSubstr("intro.roq"));
  EXPECT_THAT(test::warnings_of(report, "portal_view"), test::HasSubstr("needs a misc_portal_surface"));
}

TEST_F(Wall, Blends) {
  EXPECT_THAT(stage("map brown;blendFunc add"), is_color(255, 202, 152));
  EXPECT_THAT(stage("map brown;blendFunc filter"), is_color(80, 40, 20));
  EXPECT_THAT(stage("map glass;blendFunc blend"), is_color(127, 101, 89));
  EXPECT_THAT(stage("map brown;blendFunc GL_DST_COLOR GL_SRC_COLOR"), is_color(160, 80, 40));
  EXPECT_THAT(stage("map brown;blendFunc GL_DST_COLOR GL_ONE_MINUS_DST_ALPHA"), is_color(80, 40, 20));
  // Each stage is clamped before the next one.
  EXPECT_THAT(shader("{;map brown;};{;map brown;blendFunc add;detail;};{;map $lightmap;blendFunc filter;}"),
              is_color(128, 100, 50));
}

TEST_F(Wall, AlphaAndDepthTests) {
  EXPECT_THAT(stage("map glass;alphaFunc GE128"), is_color(102, 102, 102));
  EXPECT_THAT(stage("map glass;alphaFunc LT128"), is_color(200, 100, 50));
  EXPECT_THAT(stage("map glass;alphaFunc GT0"), is_color(200, 100, 50));
  const std::string light = "{;map $lightmap;blendFunc filter;depthFunc equal;}";
  EXPECT_THAT(shader("sort 4;{;map glass;alphaFunc GE128;};" + light), is_color(102, 102, 102));
  EXPECT_THAT(shader("{;map glass;blendFunc blend;};" + light), is_color(127, 101, 89));
  EXPECT_THAT(shader("{;map glass;blendFunc blend;depthWrite;};" + light), is_color(64, 51, 45));
}

TEST_F(Wall, CullingSortAndOffset) {
  EXPECT_THAT(shader("cull back;{;map brown;}"), is_color(102, 102, 102));
  EXPECT_THAT(shader("cull none;{;map brown;}"), is_color(200, 100, 50));
  EXPECT_THAT(shader("sort portal;{;map brown;blendFunc add;}"), is_color(102, 102, 102));
  level.add_quad(1, {100, 100, 100}, {0, -200, 0}, {0, 0, -200});
  EXPECT_THAT(shader("polygonOffset;sort 2.5;{;map brown;}"), is_color(200, 100, 50));
}

TEST_F(Wall, Colors) {
  const auto color = [&](const std::string& generator, double time = 0) {
    return stage("map $whiteimage;rgbGen " + generator, time);
  };
  EXPECT_THAT(color("const ( 1 0.5 0 )"), is_color(255, 127, 0));
  EXPECT_THAT(color("vertex"), is_color(64, 128, 192));
  EXPECT_THAT(color("exactVertex"), is_color(64, 128, 192));
  EXPECT_THAT(color("oneMinusVertex"), is_color(191, 127, 63));
  for (const char* white : {"identity", "identityLighting", "oneMinusEntity"})
    EXPECT_THAT(color(white), is_color(255, 255, 255));
  for (const char* black : {"entity", "lightingDiffuse"}) EXPECT_THAT(color(black), is_color(0, 0, 0));
  for (const auto& [wave, value] :
       {std::pair("sin", 218), {"square", 255}, {"triangle", 191}, {"sawtooth", 143}, {"inversesawtooth", 239}}) {
    EXPECT_THAT(color(fmt::format("wave {} 0.5 0.5 0.025 0.2", wave), 0.5), is_color(value, value, value)) << wave;
  }
  EXPECT_NE(color("wave noise 0.5 0.5 0 1", 1), color("wave noise 0.5 0.5 0 1", 2));
}

TEST_F(Wall, Alphas) {
  const auto alpha = [&](const std::string& generator) {
    return stage("map $whiteimage;blendFunc GL_SRC_ALPHA GL_ZERO;alphaGen " + generator).r;
  };
  for (const auto& [generator, value] : {std::pair("const 0.5", 127),
                                         {"vertex", 64},
                                         {"oneMinusVertex", 191},
                                         {"wave square 0 0.25 0 1", 64},
                                         {"entity", 0},
                                         {"oneMinusEntity", 255},
                                         {"portal", 172},
                                         {"portal 1000", 44}}) {
    EXPECT_NEAR(alpha(generator), value, 2) << generator;
  }
  // The highlight of the engine's fixed lamp falls on the right of the wall.
  for (Vertex& vertex : level.bsp.vertices) vertex.position.y *= 2;
  alpha("lightingSpecular");
  EXPECT_GT(at(0, side / 2).r, at(side - 1, side / 2).r + 20);
}

TEST_F(Wall, Coordinates) {
  EXPECT_THAT(coordinates("tcGen base;tcMod entityTranslate"), is_color(64, 192, 0));
  EXPECT_THAT(coordinates("rgbGen wave sin 0.5 0 0 1"), is_color(32, 96, 0));
  EXPECT_THAT(coordinates("tcGen vector ( 0 0.01 0 ) ( 0.001 0 0 )"), is_color(128, 25, 0));
  EXPECT_THAT(coordinates("tcGen environment"), is_color(165, 165, 0));
  EXPECT_THAT(coordinates("tcMod scale 2 0.5"), is_color(128, 96, 0));
  EXPECT_THAT(coordinates("tcMod scroll 0.25 -0.125", 2), is_color(192, 128, 0));
  EXPECT_THAT(coordinates("tcMod rotate 45", 2), is_color(192, 192, 0));
  EXPECT_THAT(coordinates("tcMod stretch square 0 2 0 0"), is_color(96, 160, 0));
  EXPECT_THAT(coordinates("tcMod transform 0 1 0.5 0 0.125 0.25"), is_color(128, 128, 0));
  EXPECT_THAT(coordinates("tcMod turb 0 0.1 0.25 0"), is_color(85, 212, 0));
  EXPECT_THAT(coordinates("tcMod scroll 0.125 0;tcMod scale 2 1", 1), is_color(192, 192, 0));
  for (Vertex& vertex : level.bsp.vertices) vertex.lightmap_uv[0] = Vec2(0.5F);
  EXPECT_THAT(coordinates("tcGen lightmap"), is_color(128, 128, 0));
}

TEST_F(Wall, Deforms) {
  const auto deformed = [&](const std::string& deform, double time = 0) {
    return shader("nomipmaps;deformVertexes " + deform + ";{;map uv;}", time);
  };
  EXPECT_THAT(deformed("move 0 50 0 square 0 1 0 0"), is_color(128, 192, 0));
  EXPECT_THAT(deformed("wave 1000000 square 0 50 0.25 1"), is_color(96, 160, 0));
  EXPECT_THAT(deformed("bulge 0 50 1", pi / 2), is_color(96, 160, 0));
  EXPECT_NE(shader("nomipmaps;deformVertexes normal 0.5 1;{;map uv;tcGen environment;}"),
            coordinates("tcGen environment"));
}

TEST_F(Wall, SpritesTurnToTheEye) {
  level = test::SampleLevel();
  level.add_quad(level.shader("a"), {50, 0, 50}, {100, 0, 0}, {0, 0, -100});
  draw("nomipmaps;deformVertexes autosprite;{;map uv;}");
  EXPECT_THAT(around(12, 20), is_color(64, 192, 0));
  for (Vertex& vertex : level.bsp.vertices) vertex.position.z *= 2;
  draw("nomipmaps;deformVertexes autosprite2;{;map uv;}");
  EXPECT_THAT(around(12, 24), is_color(64, 192, 0));
  EXPECT_THAT(around(4, 24), is_color(0, 0, 0));
}

TEST_F(Wall, SkyBoxAndClouds) {
  level.bsp.leaves[0].surfaces.count = level.bsp.models[0].surfaces.count = 1;
  for (const char* suffix : {"rt", "lf", "bk", "ft", "up", "dn"}) {
    write_file(folder / fmt::format("box_{}.tga", suffix),
               suffix[0] == 'r' ? coordinates_image() : plain_tga({0, 0, 200, 255}));
  }
  EXPECT_THAT(shader("skyParms box - -"), is_color(64, 192, 0));
  draw("skyParms box - -", 0, 80);
  EXPECT_THAT(middle(), is_color(0, 0, 200));
  // Straight ahead, a layer 512 high is at s = acos(0.458) and t = pi / 2.
  draw("nomipmaps;skyParms full 512 -;{;map uv;tcMod scale 0.5 0.5;}");
  EXPECT_THAT(middle(), is_color(140, 201, 0));
}

TEST_F(Wall, Fog) {
  more_shaders = "mist;{;surfaceparm fog;fogParms ( 0 0 1 ) 400;}";
  level.bsp.fogs = {{name_field("mist"), level.add_brush(0, {Vec3(-900), {900, 900, 500}}), 5}};
  level.bsp.surfaces[0].fog = 0;
  EXPECT_THAT(stage("map brown"), is_color(100, 50, 152));
  EXPECT_THAT(stage("map brown;blendFunc add"), is_color(202, 152, 127));
  level.bsp.planes.back().distance = -200;
  // Above the fog, the engine's table still leaves a trace of it.
  EXPECT_THAT(stage("map brown"), is_color(194, 97, 56));
}

TEST_F(Wall, QfusionMaterials) {
  use_format("FBSP");
  level.add_page({0, 128, 128});  // The light comes from the eye.
  EXPECT_THAT(stage("material brown"), is_color(100, 50, 25));
  write_file(folder / "tilt.tga", plain_tga({238, 128, 191, 255}));
  EXPECT_THAT(stage("material brown tilt"), is_color(50, 25, 12));
  write_file(folder / "blue.tga", plain_tga({0, 0, 100, 255}));
  EXPECT_THAT(stage("material brown $blankbumpimage - blue"), is_color(100, 50, 125));
  EXPECT_THAT(stage("material $blackimage $blankbumpimage - glass"), is_color(50, 25, 13));
  draw("glossExponent 40;{;material brown $blankbumpimage blue;}");
  EXPECT_THAT(middle(), is_color(100, 50, 54));
  EXPECT_THAT(at(0, 0), is_color(100, 50, 25));
  level.bsp.surfaces[0].lightmap_styles[1] = 4;
  level.bsp.surfaces[0].lightmaps[1] = 0;
  EXPECT_THAT(stage("material brown", 0), is_color(200, 100, 50));
  EXPECT_THAT(stage("material brown", 0.1), is_color(100, 50, 25));
}

TEST_F(Wall, QfusionStageWords) {
  use_format("FBSP");
  EXPECT_THAT(stage("map brown;grayscale"), is_color(124, 124, 124));
  EXPECT_THAT(stage("map $greyimage;rgbGen colorWave 1 0.5 0 square 0 1 0 0"), is_color(127, 64, 0));
  EXPECT_THAT(stage("map $whiteimage;rgbGen wave distanceramp 0 1 73.2 273.2"), is_color(128, 128, 128));
  EXPECT_THAT(coordinates("animclampmap 1 uv;tcMod scale 6 6"), is_color(255, 255, 0));
  for (const char* suffix : {"rt", "lf", "bk", "ft", "up", "dn"}) {
    write_file(folder / fmt::format("box_{}.tga", suffix),
               suffix[0] == 'l' ? coordinates_image() : plain_tga({0, 0, 200, 255}));
  }
  EXPECT_THAT(shader("if textureCubeMap;{;cubemap box;};endif"), is_color(192, 192, 0));
  EXPECT_THAT(stage("surroundmap box"), is_color(0, 0, 200));
  EXPECT_THAT(stage("shadecubemap box"), is_color(128, 128, 0));
  EXPECT_THAT(stage("celshade brown box"), is_color(100, 50, 0));
}

}  // namespace
}  // namespace orogen::q3
