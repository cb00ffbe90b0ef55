// What only a picture of a Warcraft III map can show.
#include "games/wc3/fixtures.h"
#include "games/wc3/stand_in.h"
#include "orogen/world.h"

namespace orogen::wc3 {
namespace {

TEST(Wc3Pixels, NothingBleedsBetweenAtlasCellsAtAnyDistance) {
  const ScratchFolder folder;
  Report report;
  Image atlas(256, 256, {255, 0, 0, 255});
  paste(atlas, Image(64, 64, {0, 255, 0, 255}), 0, 0);
  W3e terrain = blank_w3e({256, 256});
  terrain.ground_tiles = {"Ldrt"};
  write_file(folder / "map/war3map.w3e", write_w3e(terrain));
  write_file(folder / "map/TerrainArt/LordaeronSummer/Lords_Dirt.tga", encode_tga(atlas, true));
  const World world = World::open(folder / "map", {}, report);
  for (const double height : {100.0, 1500.0, 18000.0}) {
    const ViewOptions view{std::array{0.0, 0.0, height}, 90, 90, 70};
    const Picture picture = world.render({32, 32, view, 0, 1, {"r_fog=0"}}, report);
    for (size_t i = 0; i < picture.rgba.size(); i += 4) {
      ASSERT_EQ(picture.rgba[i], 0) << height;
      ASSERT_GT(picture.rgba[i + 1], 200) << height;
    }
  }
}

TEST(Wc3Pixels, BuiltInGrassSnowAndSandReadAsThemselvesFromNearAndFar) {
  const ScratchFolder folder;
  Report report;
  const auto mean = [&](const std::string& surface, double height) {
    generate("0", folder / "flat.w3e", {.paint = {surface + ": 1"}}, report);
    const ViewOptions view{std::array{0.0, 0.0, height}, 90, 90, 70};
    const Picture picture = World::open(folder / "flat.w3e", {}, report).render({32, 32, view}, report);
    Vec3 sum(0);
    for (size_t i = 0; i < picture.rgba.size(); ++i)
      sum[i % 4 % 3] += i % 4 < 3 ? picture.rgba[i] / (255.0F * 32 * 32) : 0;
    return sum;
  };
  for (const double height : {200.0, 4000.0}) {
    const Vec3 grass = mean("grass", height);
    const Vec3 snow = mean("snow", height);
    const Vec3 sand = mean("sand", height);
    EXPECT_TRUE(grass.g > grass.r * 1.2F && grass.g > grass.b * 1.8F) << height;
    EXPECT_GT(std::min({snow.r, snow.g, snow.b}), 0.75F) << height;
    EXPECT_TRUE(sand.r > sand.g && sand.g > sand.b * 1.2F && sand.b > 0.4F) << height;
  }
}

}  // namespace
}  // namespace orogen::wc3
