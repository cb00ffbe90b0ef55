#include "orogen/world.h"
#include "support/support.h"

namespace orogen {
namespace {

using test::HasSubstr;

class Conversions : public testing::Test {
 protected:
  World open(const Path& name) { return World::open(folder / name, {}, report); }
  Terrain terrain_of(const Path& name) { return open(name).terrain({0, 0, open(name).cells()}, report); }
  Value converted(const Path& in, const Path& out, const ShapeOptions& options = {}) {
    return convert(folder / in, folder / out, {}, options, report);
  }

  // The vertex at a share of the way east and north.
  static size_t at(const Terrain& terrain, double east, double north) {
    return terrain.index(static_cast<int>(east * terrain.cells.width), static_cast<int>(north * terrain.cells.height));
  }

  test::ScratchFolder folder;
  Report report;
  const std::vector<Path> worlds{"a.w3x", "a/a.wdt", "a.pk3", "a.txt"};
};

TEST_F(Conversions, CompassWaterAndSurfacesPassThroughEveryGame) {
  generate("3*xt + yt", folder / "start.w3x",
           {.cells = {{32, 32}}, .sea_level = -1.5, .paint = {"snow: xt > 0.3 && yt > 0.3"}}, report);
  Path previous = "start.w3x";
  for (const Path& world : {Path("a/a.wdt"), Path("a.txt"), Path("a.pk3"), Path("a.w3x")}) {
    converted(previous, world, {.cells = {{32, 32}}});
    const Terrain terrain = terrain_of(previous = world);
    const float middle = terrain.heights[at(terrain, 0.55, 0.5)];
    const float east = terrain.heights[at(terrain, 0.85, 0.5)] - middle;
    EXPECT_NEAR(east / (0.3 * terrain.cells.width), 6.0 / 32, 0.03) << world;
    EXPECT_NEAR((terrain.heights[at(terrain, 0.55, 0.8)] - middle) / east, 1.0 / 3, 0.1) << world;
    EXPECT_NE(terrain.liquids[at(terrain, 0.1, 0.3)], LiquidKind::none) << world;
    EXPECT_EQ(terrain.liquids[at(terrain, 0.6, 0.5)], LiquidKind::none) << world;
    EXPECT_EQ(terrain.palette[terrain.surfaces[at(terrain, 0.85, 0.85)]].kind, SurfaceClass::snow) << world;
  }
  EXPECT_THAT(test::warnings_of(report, "lost"), HasSubstr("not carried over"));
}

TEST_F(Conversions, HeightsThatGoOutAndComeBackUnpaintedChangeNothing) {
  for (const auto& [world, copy] :
       {std::pair("a.w3e", "b.w3e"), std::pair("a.txt", "b.txt"), std::pair("a/a_32_32.adt", "b.adt")}) {
    generate("3*fbm(xt, yt, 3)", folder / (Path(world).has_parent_path() ? "a/a.wdt" : world), {.cells = {{32, 32}}},
             report);
    converted(world, "heights.png");
    open(world).with_heightmap(folder / "heights.png", {}, report).save(folder / copy, report);
    EXPECT_TRUE(read_file(folder / world) == read_file(folder / copy)) << world;
  }
}

TEST_F(Conversions, EveryGameExportsAMeshThatMaxErrorAndRegionShrink) {
  for (const Path& world : worlds) {
    generate("2*xt*yt", folder / world, {.cells = {{32, 32}}}, report);
    const auto [low, high] = open(world).info(report).bounds;
    const Area corner{low[0], low[1], low[0] + (high[0] - low[0]) / 16, low[1] + (high[1] - low[1]) / 2};
    const double part = converted(world, "part.glb", {.region = corner})["triangles"].number();
    EXPECT_GT(part, 20) << world;
    if (world.extension() != ".wdt") continue;
    EXPECT_EQ(part, 8 * 64 * 4);
    EXPECT_LT(converted(world, "thin.glb", {.region = corner, .max_error = 0.5})["triangles"].number(), part / 5);
  }
}

TEST_F(Conversions, AWorldMapPassesThroughObjAsItsOwnMesh) {
  generate("3*fbm(xt, yt, 3) + 9", folder / "a.txt", {.cells = {{9, 9}}}, report);
  EXPECT_EQ(converted("a.txt", "a.obj")["triangles"].number(), 162);
  converted("a.obj", "b.txt");
  EXPECT_EQ(read_text_file(folder / "a.txt"), read_text_file(folder / "b.txt"));
}

TEST_F(Conversions, AFormulaBecomesAMeshOfTheStatedError) {
  EXPECT_EQ(generate("abs(x)", folder / "a.obj", {.cells = {{8, 1}}, .max_error = 0.01}, report)["triangles"].number(),
            4);
}

}  // namespace
}  // namespace orogen
