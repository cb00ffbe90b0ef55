// Overlays and figures in pictures, and a map of Warcraft III converted to its own game.
#include "core/math.h"
#include "orogen/world.h"
#include "support/support.h"

namespace orogen {
namespace {

class Wc3Views : public testing::Test {
 protected:
  World made(std::string_view formula, const ShapeOptions& options) {
    generate(formula, folder / "a.w3x", options, report);
    return World::open(folder / "a.w3x", {}, report);
  }
  // Of the ground straight below.
  Vec3 color_at(const World& world, double x, double y, const std::string& overlay) {
    const ViewOptions view{std::array{x, y, 1500.0}, 90, 90, 10};
    const Picture picture = world.render({3, 3, view, 0, 1, {"r_overlay=" + overlay, "r_shadow_size=0"}}, report);
    return Vec3(picture.rgba[16], picture.rgba[17], picture.rgba[18]) / 255.0F;
  }

  test::ScratchFolder folder;
  Report report;
};

TEST_F(Wc3Views, OverlaysShowPathingSlopeAndStarts) {
  const World world = made("min(0.5 - xt, 0)*32", {.cells = {{64, 64}}, .sea_level = -1, .paint = {"Lgrs: 1"}});
  const auto is_red = [](const Vec3& color) { return color.r > 1.5F * color.g; };
  for (const char* overlay : {"pathing", "slope"}) {
    EXPECT_TRUE(is_red(color_at(world, 2600, 0, overlay))) << overlay;
    EXPECT_FALSE(is_red(color_at(world, 0, 0, overlay))) << overlay;
  }
  const Point start = world.starts(report).at(0).position;
  EXPECT_GT(color_at(world, start[0], start[1], "flow").b, 0.95F);
  EXPECT_LT(color_at(world, start[0], start[1], "none").b, 0.5F);
  EXPECT_THAT(test::error_of([&] { color_at(world, 0, 0, "paths"); }), test::HasSubstr("none, pathing, slope"));
}

TEST_F(Wc3Views, ATavernIsDrawnWithItsRedRoof) {
  const World world =
      made("0", {.cells = {{64, 64}}, .paint = {"Lgrs: 1"}, .scripts = {{"place ntav at=0,0", "test"}}});
  const Vec3 color = color_at(world, 0, 0, "none");
  EXPECT_GT(color.r, 2 * color.g);
}

TEST_F(Wc3Views, ConvertingKeepsTheTilesetOrReallyChangesIt) {
  ShapeOptions options{.cells = {{32, 32}}};
  options.tileset = "B";
  made("xt", options);
  const auto tile_after = [&](const std::string& tileset) {
    options.tileset = tileset;
    convert(folder / "a.w3x", folder / "b.w3x", {}, options, report);
    return World::open(folder / "b.w3x", {}, report).probe(0, 0, {}, report).surface;
  };
  EXPECT_EQ(tile_after("")[0], 'B');
  EXPECT_THAT(test::warnings_of(report, "lost"), test::HasSubstr("script"));
  EXPECT_EQ(tile_after("N")[0], 'N');
}

}  // namespace
}  // namespace orogen
