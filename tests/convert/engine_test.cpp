#include "convert/convert.h"
#include "image/decode.h"
#include "support/support.h"

namespace orogen {
namespace {

// From -4 cells in the south to 16 in the north, with snow in the east.
Value slope_for(Engine engine, const Path& path) {
  Report report;
  ShapeOptions options{
      .cells = GridSize{50, 20}, .sea_level = 0, .cell_size = 2, .paint = {"grass: 1", "snow: xn > 30"}};
  options.engine = engine;
  return convert_formula("yn - 4", path, options, report)["engine"];
}

TEST(EngineExport, UnityGetsASquareAndWeightsThatAddUp) {
  const test::ScratchFolder folder;
  const Value told = slope_for(Engine::unity, folder / "land.raw");
  EXPECT_EQ(told["settings"]["terrain_size"], Value::array({100.0, 40.0, 40.0}));
  EXPECT_EQ(told["settings"]["position"][1].number(), -8);
  const Bytes heights = read_file(folder / "land.raw");
  ASSERT_EQ(heights.size(), 65U * 65 * 2);
  EXPECT_EQ(heights[1], 255);
  EXPECT_EQ(heights.back(), 0);

  const auto mask = [&](const std::string& name) { return decode_image(read_file(folder / name), name); };
  ASSERT_EQ(told["weights"].items().size(), 2U);
  const Image grass = mask("land.weight_grass.png");
  const Image snow = mask("land.weight_snow.png");
  ASSERT_EQ(snow.width, 64);
  EXPECT_EQ(snow.at(63, 5).r, 255);
  for (size_t i = 0; i < snow.pixels.size(); ++i) ASSERT_NEAR(grass.pixels[i].r + snow.pixels[i].r, 255, 1);
  EXPECT_EQ(mask("land.water.png").at(5, 63).r, 255);
  EXPECT_EQ(mask("land.water.png").at(5, 0).r, 0);
  EXPECT_EQ(mask("land.holes.png").at(5, 5).r, 0);
}

TEST(EngineExport, UnrealAndGodotGetTheirOwnSizesAndScales) {
  const test::ScratchFolder folder;
  const Value unreal = slope_for(Engine::unreal, folder / "land.png")["settings"];
  EXPECT_EQ(decode_image(read_file(folder / "land.png"), "land").width, 127);
  EXPECT_NEAR(unreal["scale"][size_t{0}].number() * 126, 10000, 1e-6);
  EXPECT_EQ(unreal["scale"][2].number() * 512, 4000);
  EXPECT_EQ(unreal["location"][2].number(), 1200);
  const Value godot = slope_for(Engine::godot, folder / "land.r16")["settings"];
  EXPECT_EQ(godot["size"], Value::array({65, 26}));
  EXPECT_EQ(godot["height_range"], Value::array({-8.0, 32.0}));
  EXPECT_THAT(test::error_of([&] { slope_for(Engine::unity, folder / "land.glb"); }), test::HasSubstr(".raw or .r16"));
}

}  // namespace
}  // namespace orogen
