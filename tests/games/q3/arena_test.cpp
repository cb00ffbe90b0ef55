#include "games/q3/create/land.h"
#include "games/q3/game.h"
#include "games/q3/level.h"
#include "games/q3/tree.h"
#include "games/q3/viewpoint.h"
#include "plane/plane.h"
#include "support/support.h"
#include "vfs/zip.h"

namespace orogen::q3 {
namespace {

using test::HasSubstr;

// Hills that rise to the north-east, with a sea in the south-west and three kinds of ground.
Terrain hills() {
  Terrain terrain({28, 20});
  for_each_cell({{0, 0}, {29, 21}}, [&](GridPoint at) {
    const size_t i = terrain.index(at.x, at.y);
    terrain.heights[i] = 0.15F * at.x + 0.1F * at.y + std::sin(0.7F * at.x) * std::cos(0.5F * at.y) * 0.6F - 1.5F;
    terrain.surfaces[i] = terrain.surface_index({at.x < 9   ? SurfaceClass::sand
                                                 : at.y < 9 ? SurfaceClass::grass
                                                            : SurfaceClass::rock});
    terrain.liquids[i] = LiquidKind::ocean;
  });
  return terrain;
}

struct Arena {
  explicit Arena(const Terrain& terrain, const ShapeOptions& options = {}, const std::string& file = "hills.pk3") {
    game().create(*plane_for(game(), terrain, options), folder / file, options, report);
    map = game().open(folder / file, {}, {}, report);
    const std::string name = map->info(report).details["name"].text();
    bsp = read_bsp(map->container()->read("maps/" + name + ".bsp").value(), name);
    entities = parse_entities(bsp.entities, name, report);
  }
  test::ScratchFolder folder;
  Report report;
  MapRef map;
  Bsp bsp;
  std::vector<Entity> entities;
};

Arena& hills_arena() {
  static Arena arena(hills());
  return arena;
}

TEST(Arena, KeepsHeightsSurfacesAndWater) {
  Arena& arena = hills_arena();
  const Terrain want = hills();
  const Terrain got = arena.map->sample_all(arena.report);
  ASSERT_EQ(got.cells, want.cells);
  int other_surfaces = 0;
  for (size_t i = 0; i < want.heights.size(); ++i) {
    ASSERT_NEAR(got.heights[i], want.heights[i], 1e-3);
    ASSERT_EQ(got.liquids[i] == LiquidKind::water, got.heights[i] < 0) << i;
    other_surfaces += got.palette[got.surfaces[i]].kind != want.palette[want.surfaces[i]].kind ? 1 : 0;
  }
  EXPECT_LE(other_surfaces, 1);  // Where all three meet.
}

TEST(Arena, NeedsNothingFromTheGameAndPassesItsOwnCheck) {
  Arena& arena = hills_arena();
  EXPECT_TRUE(arena.map->check(arena.report).empty());
  (void)arena.map->scene(arena.report);
  EXPECT_TRUE(arena.report.warnings().empty());
  for (const char* file : {"levelshots/hills.jpg", "scripts/hills.arena"})
    EXPECT_TRUE(arena.map->container()->contains(file));
  for (const BspSurface& surface : arena.bsp.surfaces) EXPECT_LE(surface.vertices.count, 64);
}

TEST(Arena, APlayersBoxRestsOnTheHighestGroundUnderIt) {
  Arena& arena = hills_arena();
  for (int i = 0; i < 60; ++i) {
    const Vec2 at = (Vec2(hash01(i, 0), hash01(i, 1)) - 0.5F) * Vec2(1700, 1200);
    double highest = -1e9;
    for_each_cell({{-15, -15}, {16, 16}}, [&](GridPoint offset) {
      highest = std::max(highest, arena.map->probe(at + Vec2(offset), {}, arena.report).height.value());
    });
    const Trace hit = trace(arena.bsp, {at, 700}, {at, -300}, contents_solid, {15, 15, 0});
    EXPECT_NEAR(700 - 1000 * hit.fraction, highest, 0.5) << at.x << "," << at.y;
  }
}

TEST(Arena, IsWalledInAndItsWaterCanBeSwumIn) {
  const Bsp& bsp = hills_arena().bsp;
  const Vec3 high(0, 0, 600);
  for (const Vec3& way : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 1, 0), Vec3(0, -1, 0), Vec3(0, 0, 1)}) {
    EXPECT_NE(trace(bsp, high, high + way * 9000.0F, contents_solid).side, nullptr);
  }
  EXPECT_NEAR(trace(bsp, {-850, -600, 100}, {-850, -600, -100}, contents_water).fraction, 0.5, 1e-5);
}

TEST(Arena, SpawnsStandOnDryGround) {
  Arena& arena = hills_arena();
  EXPECT_EQ(std::ranges::count_if(arena.entities, &Entity::is_spawn), 12);
  for (const Entity& entity : arena.entities) {
    if (!entity.is_spawn()) continue;
    const Probe ground = arena.map->probe(Vec2(entity.origin()), {}, arena.report);
    EXPECT_FALSE(ground.liquid);
    EXPECT_NEAR(standing_origin(arena.bsp, entity).z - ground.height.value(), 30, 6.5);
  }
}

TEST(Arena, AWallCastsAShadowAwayFromTheSun) {
  Terrain terrain({24, 24});
  for (int y = 0; y <= 24; ++y) terrain.heights[terrain.index(12, y)] = 6;
  const Arena arena(terrain);
  const auto light_at = [&](int x) { return arena.bsp.lightmaps[60 * 128 + x * 5].r; };
  EXPECT_GT(light_at(8), light_at(16) * 3 / 2);
}

TEST(Arena, OddRequestsStillGiveAMap) {
  Terrain drowned({1, 1});
  drowned.holes[0] = 1;
  std::ranges::fill(drowned.liquids, LiquidKind::lava);
  std::ranges::fill(drowned.liquid_heights, 2);
  Arena arena(drowned, {.cell_size = 100}, "Mön \"x\".pk3");
  EXPECT_EQ(arena.map->frame().cell_size, 100);
  EXPECT_THAT(test::warnings_of(arena.report, "renamed"), HasSubstr("m_n__x_"));
  EXPECT_THAT(test::warnings_of(arena.report, "lost"), HasSubstr("holes"));
  EXPECT_THAT(test::warnings_of(arena.report, "wet_spawns"), HasSubstr("no dry ground"));
  EXPECT_TRUE(arena.map->check(arena.report).empty());
}

TEST(Arena, TheSameTerrainGivesTheSameBytes) {
  const Arena again(hills());
  EXPECT_EQ(read_file(again.folder / "hills.pk3"), read_file(hills_arena().folder / "hills.pk3"));
}

}  // namespace
}  // namespace orogen::q3
