// The installed API as a program meets it.
#include "orogen/world.h"

#include "orogen/archives.h"
#include "support/support.h"

namespace orogen::test {
namespace {

class Worlds : public testing::Test {
 protected:
  World open(const Path& name) { return World::open(folder / name, {}, report); }
  World slope(const Path& name) {
    generate("2*xt + yt", folder / name, {.cells = {{32, 32}}}, report);
    return open(name);
  }

  ScratchFolder folder;
  Report report;
};

TEST_F(Worlds, ATerrainLiesWhereThePlacementSaysAndItsHeightsGoBack) {
  for (const char* name : {"a.w3x", "a/a.wdt", "map.txt"}) {
    const World world = slope(name);
    const GridPlacement grid = world.placement();
    const auto height_at = [&](const World& version, int x, int y) {
      return version
                 .probe(grid.origin[0] + x * grid.east[0] + y * grid.north[0],
                        grid.origin[1] + x * grid.east[1] + y * grid.north[1], {}, report)
                 .height.value() /
             grid.cell_size;
    };
    Terrain patch = world.terrain({4, 10, {8, 8}}, report);
    EXPECT_NEAR(height_at(world, 7, 11), patch.heights[patch.index(3, 1)], 1e-3) << name;
    EXPECT_TRUE(world.diff(world.with_heights(patch, 4, 10, report), report).empty()) << name;
    for (float& height : patch.heights) height += 2;
    const World raised = world.with_heights(patch, 4, 10, report);
    // A mesh moves only the vertices that it has, and some of those around this point lie outside the patch.
    const double tolerance = Path(name) == "map.txt" ? 1 : 1e-2;
    EXPECT_NEAR(height_at(raised, 8, 14) - height_at(world, 8, 14), 2, tolerance) << name;
    EXPECT_EQ(height_at(raised, 24, 14), height_at(world, 24, 14)) << name;
    EXPECT_THAT(error_of([&] { (void)world.with_heights(patch, 9999, 0, report); }), HasSubstr("leaves the grid"));
  }
}

TEST_F(Worlds, ATerrainOfOnesOwnBecomesAMap) {
  Terrain terrain({32, 32});
  terrain.heights[terrain.index(16, 16)] = 3;
  terrain.surfaces[terrain.index(16, 16)] = terrain.surface_index({SurfaceClass::rock});
  create(terrain, folder / "a.w3x", {.tileset = "northrend"}, report);
  const Probe peak = open("a.w3x").probe(0, 0, {}, report);
  EXPECT_EQ(peak.height, 384);
  EXPECT_THAT(peak.surface, testing::AnyOf("Nrck", "Nsnr"));  // Northrend's two rocks.
  terrain.heights[1] = NAN;
  EXPECT_THAT(error_of([&] { create(terrain, folder / "b.w3x", {}, report); }), HasSubstr("vertex 1,0"));
  terrain.holes.pop_back();
  EXPECT_THAT(error_of([&] { create(terrain, folder / "b.w3x", {}, report); }), HasSubstr("a layer of"));
}

TEST_F(Worlds, EveryFailureIsAnError) {
  const World world = slope("map.txt");
  EXPECT_THAT(error_of([&] { World::open(folder / "map.txt", {.cell_size = 0}, report); }), HasSubstr("above 0"));
  EXPECT_THAT(error_of([&] { (void)world.with_formula("z", {.z_scale = NAN}, report); }), HasSubstr("--z-scale"));
  EXPECT_THAT(error_of([&] { world.convert(folder / "a.obj", {.sea_level = INFINITY}, report); }),
              HasSubstr("--sea-level"));
  EXPECT_THAT(error_of([&] { list_archive(std::string(300, 'a')); }), HasSubstr("aaa"));
  EXPECT_THAT(error_of([] { Value(1).push(2); }), HasSubstr("not an array"));
}

TEST_F(Worlds, AMapIsNeverSavedUnderAnotherFormatsEnding) {
  for (const char* name : {"b.glb", "b.pk3", "b.png", "b.w3e"}) {
    EXPECT_THAT(error_of([&] { slope("a.w3x").save(folder / name, report); }), HasSubstr("orogen convert"));
    EXPECT_FALSE(std::filesystem::exists(folder / name));
  }
  EXPECT_THAT(error_of([&] { slope("a.w3e").save(folder / "b.w3x", report); }), HasSubstr("orogen convert"));
}

TEST_F(Worlds, AMapOpenedAsAFolderKnowsItsFiles) {
  for (const Path name : {"module/map.txt", "World/Maps/a/a.wdt", "loose/war3map.w3e"}) {
    slope(name);
    const World world = open(name.parent_path());
    EXPECT_EQ(world.files().at(0), folder / name);
    EXPECT_THAT(error_of([&] { world.convert(folder / name, {}, report); }), HasSubstr("the output is the input"));
    const World raised = world.with_formula("z + 1", {}, report);
    raised.save(folder / "copy" / name.parent_path(), report);
    raised.save(folder / name.parent_path(), report);
    EXPECT_TRUE(open(name.parent_path()).diff(open("copy" / name.parent_path()), report).empty()) << name;
    EXPECT_EQ(open(name).probe(-1, -1, {}, report).height, raised.probe(-1, -1, {}, report).height) << name;
  }
}

TEST_F(Worlds, AVersionThatWasSavedOverKeepsItsOwnGround) {
  const World untouched = slope("b/a.wdt");
  const World before = slope("a/a.wdt");
  before.with_formula("z + 1", {}, report).save(folder / "a/a.wdt", report);
  EXPECT_FALSE(open("a/a.wdt").diff(untouched, report).empty());
  EXPECT_TRUE(before.diff(untouched, report).empty());
}

TEST_F(Worlds, SavingKeepsModesAndWritesThroughLinks) {
  const std::vector<Path> files = slope("real/a/a.wdt").files();
  std::filesystem::create_directory(folder / "a");
  for (const Path& file : files) {
    std::filesystem::permissions(file, std::filesystem::perms(0640));
    std::filesystem::create_symlink(file, folder / "a" / file.filename());
  }
  open("a/a.wdt").with_formula("6", {}, report).save(folder / "a/a.wdt", report);
  EXPECT_NEAR(open("real/a/a.wdt").probe(-1, -1, {}, report).height.value(), 25, 1e-3);
  for (const Path& file : files) {
    EXPECT_TRUE(std::filesystem::is_symlink(folder / "a" / file.filename()));
    EXPECT_EQ(std::filesystem::status(file).permissions(), std::filesystem::perms(0640));
  }
}

TEST_F(Worlds, AFolderOfSeveralGamesMapsIsNoMap) {
  slope("all/a.w3x");
  slope("all/b.pk3");
  EXPECT_THAT(error_of([&] { open("all"); }), HasSubstr("such as b.pk3 or a.w3x"));
}

TEST_F(Worlds, AFolderAboveAMapPointsToIt) {
  slope("mod/World/Maps/a/a.wdt");
  write_file(folder / "mod/README.txt", "A mod.");
  EXPECT_THAT(error_of([&] { open("mod"); }), testing::EndsWith("mod/World/Maps/a/a.wdt?"));
}

TEST(Reports, MayBeUsedFromTheirCallbacksAndAgain) {
  Report report;
  std::vector<size_t> counts;
  report.on_warning = [&](const Warning&) { counts.push_back(report.warnings().size()); };
  for (const char* message : {"a", "a", "b"}) report.warn("code", message);
  report.cancel();
  report.clear();
  report.warn("code", "a");
  EXPECT_THAT(counts, testing::ElementsAre(1, 2, 1));
  EXPECT_FALSE(report.cancelled());
}

}  // namespace
}  // namespace orogen::test
