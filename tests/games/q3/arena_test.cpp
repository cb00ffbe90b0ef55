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
  explicit Arena(const Terrain& terrain, const ShapeOptions& options = {}, const std::string& file = "hills.pk3",
                 const std::vector<Object>& objects = {}) {
    game().create(*plane_for(game(), terrain, options)->with_objects({.added = objects}, report), folder / file,
                  options, report);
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

Object prop_at(std::string_view name, Vec2 place, double scale = 1) {
  Object object = game().new_object_types(name, {}).at(0).model;
  object.position = {place.x, place.y, 0};
  object.scale = scale;
  return object;
}

TEST(Arena, TreesAndRocksAreSolidButNoGround) {
  // The tree stands where four leaves of the BSP meet.
  Arena arena(Terrain({24, 24}), {}, "wood.pk3",
              {prop_at("trees", {0, 0}), prop_at("rocks", {-300, 200}), prop_at("shrub", {300, -200})});
  EXPECT_THAT(arena.map->check(arena.report), testing::IsEmpty());
  (void)arena.map->scene(arena.report);
  EXPECT_TRUE(arena.report.warnings().empty());
  EXPECT_TRUE(arena.map->container()->contains("textures/wood/shrub.tga"));
  for (const DVec2 place : {DVec2(30, 10), DVec2(0, 0), DVec2(-300, 200), DVec2(300, -200)})
    EXPECT_EQ(arena.map->probe(place, {}, arena.report).height, 0);
  for (const Vec3& from : {Vec3(100, 2, 30), Vec3(-100, -2, 30), Vec3(-2, 100, 30), Vec3(2, -100, 30)})
    EXPECT_NEAR(trace(arena.bsp, from, {0, 0, 30}, contents_solid).fraction, 0.86, 0.02);
  EXPECT_NEAR(trace(arena.bsp, {-300, 200, 100}, {-300, 200, 0}, contents_solid).fraction, 0.6, 0.01);
  EXPECT_EQ(trace(arena.bsp, {200, -200, 30}, {400, -200, 30}, contents_solid).fraction, 1);
  for (const Vec3& corner : {Vec3(9, 9, 9), Vec3(-9, 9, 9), Vec3(9, -9, 9), Vec3(-9, -9, 9)}) {
    const auto surfaces = leaf_at(arena.bsp, corner)->surfaces.of(arena.bsp.leaf_surfaces);
    EXPECT_EQ(std::ranges::count(surfaces, 6), 1);  // The first after the sky's.
  }
}

TEST(Arena, ATreeSuitsItsGroundAndCastsAShadow) {
  Terrain terrain({24, 24});
  std::ranges::fill(terrain.surfaces, terrain.surface_index({SurfaceClass::snow}));
  const Arena bare(terrain);
  const Arena arena(terrain, {}, "hills.pk3", {prop_at("trees", {0, 0})});
  EXPECT_TRUE(arena.map->container()->contains("textures/hills/snowy_conifer.tga"));
  const auto light_at = [](const Arena& one, int x, int y) { return one.bsp.lightmaps[(60 + y) * 128 + 60 + x].r; };
  EXPECT_LT(light_at(arena, 13, 9), light_at(bare, 13, 9) * 3 / 4);
  EXPECT_EQ(light_at(arena, -13, -9), light_at(bare, -13, -9));
}

TEST(Arena, SpawnsAndItemsKeepClearOfProps) {
  for (const int spacing : {64, 320}) {
    std::vector<Object> wood;
    for_each_cell({GridPoint(-768 / spacing), GridPoint(768 / spacing + 1)},
                  [&](GridPoint at) { wood.push_back(prop_at("conifer", at * spacing)); });
    const Arena arena(Terrain({24, 24}), {}, "wood.pk3", wood);
    EXPECT_EQ(test::warnings_of(arena.report, "cleared").empty(), spacing == 320);
    EXPECT_EQ(std::ranges::count_if(arena.entities, &Entity::is_spawn), 12);
    for (const Entity& entity : std::span(arena.entities).subspan(1)) {
      const Vec3 origin = entity.origin();
      if (std::max(std::abs(origin.x), std::abs(origin.y)) > 700) continue;  // By a wall.
      EXPECT_EQ(trace(arena.bsp, origin, origin + Vec3(0, 0, 1), contents_solid, {40, 40, 20}).brush, nullptr);
    }
  }
}

TEST(Arena, AGiantTreeIsKeptUnderTheSky) {
  const Arena arena(Terrain({64, 64}), {}, "hills.pk3", {prop_at("palm", {0, 0}, 50)});
  EXPECT_THAT(test::warnings_of(arena.report, "clamped"), HasSubstr("under the sky"));
  for (const Vertex& vertex : arena.bsp.vertices) ASSERT_LE(vertex.position.z, 1024);
  EXPECT_THAT(game().new_object_types("lamp", {}), testing::IsEmpty());
}

TEST(Arena, TakesANameAndAnAuthorAsText) {
  const Arena arena(Terrain({4, 4}), {.name = "The \"Pit\"\n}{;", .author = "Ann"});
  EXPECT_EQ(arena.entities[0].text("message"), "The 'Pit' }{ ");
  EXPECT_EQ(arena.entities[0].text("author"), "Ann");
  EXPECT_THAT(std::string(as_text(arena.map->container()->read("scripts/hills.arena").value())),
              HasSubstr("map \"hills\"\nlongname \"The 'Pit' }{ \"\n"));
  EXPECT_THAT(test::warnings_of(arena.report, "renamed"), HasSubstr("name"));
}

TEST(Arena, ItsEntitiesAreObjectsAndItsSpawnsStarts) {
  Arena& arena = hills_arena();
  const Object spawn = arena.map->find_object("info_player_deathmatch#12", arena.report).value();
  EXPECT_EQ(spawn.kind, ObjectKind::start);
  EXPECT_NEAR(std::remainder(spawn.yaw - glm::degrees(std::atan2(-spawn.position[1], -spawn.position[0])), 360), 0,
              0.5);
  const Object camera = arena.map->find_object("info_player_intermission#1", arena.report).value();
  EXPECT_EQ(camera.kind, ObjectKind::entity);
  EXPECT_EQ(camera.yaw, 45);
}

TEST(Arena, TheSameTerrainGivesTheSameBytes) {
  const Arena again(hills());
  EXPECT_EQ(read_file(again.folder / "hills.pk3"), read_file(hills_arena().folder / "hills.pk3"));
}

}  // namespace
}  // namespace orogen::q3
