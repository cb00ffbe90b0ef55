#include <random>

#include "games/wc3/edit/layers.h"
#include "games/wc3/edit/pathing.h"
#include "games/wc3/edit/retile.h"
#include "games/wc3/fixtures.h"
#include "games/wc3/map.h"
#include "image/blp.h"

namespace orogen::wc3 {
namespace {

using Layers = MapTest;

// Every field of every corner is chance, with layers that are near enough to make ramps and flanks.
W3e jumble(uint32_t seed, GridSize cells = {21, 13}) {
  std::mt19937 chance(seed);
  W3e terrain = blank_w3e(cells);
  terrain.ground_tiles = {"Ldrt", "Lrok", "Lgrs", "Wsnw"};
  terrain.cliff_tiles = {"CLdi", "CLgr"};
  for (Corner& corner : terrain.corners) {
    corner.height = 8000 + chance() % 400;
    corner.water = 8000 + chance() % 400;
    corner.flags = chance() % 4 | (chance() % 16) << 6;
    corner.variations = chance() % 256;
    corner.set_layer(chance() % 4 == 0 ? 3 : 2);
    corner.set_cliff(std::array{0, 1, no_cliff}[chance() % 3]);
  }
  return terrain;
}

const Landform& land_of(const MapRef& map) { return version_of(*map)->ground.land; }

uint8_t sample_at(const Bytes& member, size_t header, DVec2 cell) {
  return member.at(header + static_cast<size_t>(cell.y * 4) * 256 + static_cast<size_t>(cell.x * 4));
}

TEST_F(Layers, WritingBackWhatWasReadChangesNothing) {
  const MapRef map = of_terrain(jumble(1));
  std::vector<Edit> edits{{Layer::height, map->read(Layer::height, report), constant_field(1.0)}};
  for (const LayerInfo& info : map->layers())
    edits.push_back({info.layer, map->read(info.layer, report), constant_field(1.0)});
  const MapRef same = map->edited(edits, report);
  EXPECT_TRUE(same->changed_since(*map, report).empty());
  EXPECT_EQ(write_w3e(land_of(same).to_w3e()), write_w3e(jumble(1)));
}

TEST_F(Layers, CopyingThemAllGivesTheSameCorners) {
  const MapRef source = of_terrain(jumble(2));
  MapRef copy = of_terrain(jumble(3));
  std::vector<Edit> edits;
  for (const LayerInfo& info : copy->layers())
    edits.push_back({info.layer, source->read(info.layer, report), constant_field(1.0)});
  copy = copy->edited(edits, report);
  for_each_cell(copy->cells(), [&](glm::ivec2 at) {
    EXPECT_EQ(land_of(copy).corner(at), land_of(source).corner(at));
    EXPECT_EQ(land_of(copy).kind(at), land_of(source).kind(at));
  });
}

TEST_F(Layers, ChangingSingleCornersClassifiesAsOpeningDoes) {
  std::mt19937 chance(4);
  Landform land(jumble(4));
  size_t flanks = 0;
  for (int round = 0; round < 400; ++round) {
    const glm::ivec2 at(chance() % 22, chance() % 14);
    Corner corner = land.corner(at);
    corner.set_layer(chance() % 4 == 0 ? 3 : 2);
    corner.set_flag(Corner::ramp_bit, at.x % 2 == 0 || chance() % 8 == 0);
    land.change(std::array{CornerChange{at, corner}});
    ASSERT_TRUE(land.changed_since(Landform(land.to_w3e())).empty()) << round;
    for_each_cell(land.cells(), [&](glm::ivec2 cell) { flanks += land.kind(cell) == CellKind::flank ? 1 : 0; });
  }
  EXPECT_GT(flanks, 100U);
}

TEST_F(Layers, HeightIsReliefWithCliffsAndRampsAndHasNoValueOffTheMap) {
  const MapRef map = of_terrain(layered({"33333", "3ddd3", "2ccc2", "2ccc2", "22222"}));
  EXPECT_EQ(value_at(map, Layer::height, {2, 2}), 0.5);
  EXPECT_EQ(value_at(map, Layer::height, {2, 2.5}), 0.75);
  EXPECT_EQ(value_at(map, Layer::relief, {2, 3}), 0);
  EXPECT_EQ(map->probe({256, 384}, {}, report).level, 3);
  EXPECT_TRUE(std::isnan(value_at(map, Layer::cliff, {4.1, 0})));
  const MapRef half = map->with({Layer::height, constant_field(3.0), constant_field(0.5)}, report);
  EXPECT_EQ(value_at(half, Layer::height, {2, 3}), 2);
  EXPECT_EQ(value_at(half, Layer::cliff, {2, 3}), 3);
  EXPECT_THAT(error_of([&] { (void)map->with(setting(Layer::hole, 1, constant_field(1.0)), report); }),
              HasSubstr("no hole"));
}

TEST_F(Layers, AnEditAsksOnlyAboutItsSupportAndChangesOnlyThat) {
  const MapRef map = meadow({128, 128});
  size_t asked = 0;
  const auto counting = [&](DVec2 /*at*/) { return ++asked, 1.0; };
  const FieldRef weight = field_by_point(counting, {{{60, 60}, {68, 68}}, {{66, 60}, {68, 62}}});
  const MapRef raised = map->with(setting(Layer::height, 2, weight), report);
  EXPECT_EQ(asked, 81U);
  EXPECT_EQ(hull_of(raised->changed_since(*map, report)), (Extent{{59, 59}, {69, 69}}));
}

TEST_F(Layers, AClassTakesTheMapsOwnTileOrBorrowsOne) {
  const MapRef map = meadow({32, 32}, {.tileset = "B"});
  EXPECT_EQ(tile_at(map->with(painting({SurfaceClass::sand}, box({9, 9}, {9, 9})), report), {9, 9}), "Bdsr");
  const MapRef snowy = reopened(map->with(painting({SurfaceClass::snow}, box({9, 9}, {9, 9})), report));
  EXPECT_EQ(tile_at(snowy, {9, 9}), "Wsnw");
  EXPECT_EQ(tile_at(snowy, {10, 9}), tile_at(map, {10, 9}));
  EXPECT_EQ(land_of(snowy).terrain().custom_tiles, 1);
  EXPECT_EQ(map->surface_named("YWMB", report).value().name, "Ywmb");
  EXPECT_FALSE(map->surface_named("Eeek", report));
  const Surface foreign{SurfaceClass::rock, "Tileset/Elwynn/ElwynnRock.blp"};
  EXPECT_EQ(tile_at(map->with(painting(foreign, box({9, 9}, {9, 9})), report), {9, 9}), "Bflr");
}

TEST_F(Layers, AFullListGivesUpUnusedTilesAndThenTheNearestStandsIn) {
  MapRef map = with_members(meadow({32, 32}), {{"war3map.lua", to_bytes("SetTerrainType(0, 0, FourCC('Lrok'))")}});
  const std::array ids{"Ywmb", "Yblm", "Ybtl", "Ysqd", "Yrtl", "Wsnw", "Nice",
                       "Dlav", "Bdsr", "Bdsd", "Vcrp", "Vcbp", "Avin"};
  for (int i = 0; i < std::ssize(ids); ++i) {
    map = map->with(painting(map->surface_named(ids[i], report).value(), box({i, 9}, {i, 9})), report);
  }
  EXPECT_EQ(warnings_of(report, "lost"), "");
  map = reopened(map->with(painting(map->surface_named("Isnw", report).value(), box({20, 9}, {20, 9})), report));
  for (int i = 0; i < std::ssize(ids); ++i) EXPECT_EQ(tile_at(map, {i, 9}), ids[i]);
  EXPECT_EQ(tile_at(map, {20, 9}), "Wsnw");
  EXPECT_THAT(warnings_of(report, "lost"), HasSubstr("Isnw became Wsnw"));
  // The ground of a cliff, and one that the script paints with.
  EXPECT_THAT(land_of(map).terrain().ground_tiles, testing::IsSupersetOf({"Ldrt", "Lrok"}));
}

TEST_F(Layers, ATileThatTakesTheSlotOfTheOneItCoversIsAChange) {
  W3e terrain = blank_w3e({15, 1});
  for (const Tileset& set : tilesets().first(16)) terrain.ground_tiles.push_back(set.tiles[1].id);
  for_each_corner(terrain.cells, [&](glm::ivec2 at) { terrain.at(at.x, at.y).set_tile(at.x); });
  const MapRef map = of_terrain(terrain);
  const MapRef painted = map->with(painting({SurfaceClass::snow, "Wsnw"}, box({3, 0}, {3, 1})), report);
  EXPECT_EQ(tile_at(painted, {3, 0}), "Wsnw");
  EXPECT_TRUE(hull_of(painted->changed_since(*map, report)).contains({3, 0}));
}

TEST_F(Layers, WaterLiesLevelUpToItsShoreAndDriesAgain) {
  const MapRef pit = meadow()->with(setting(Layer::height, -5, box({20, 20}, {24, 24})), report);
  const MapRef wet = reopened(pit->with(flooding(-3, box({20, 20}, {24, 24})), report));
  EXPECT_NEAR(wet->probe(wet->frame().to_world({22, 22}), {}, report).liquid.value().height, -384, 0.13);
  EXPECT_NEAR(wet->probe(wet->frame().to_world({24.2, 22}), {}, report).liquid.value().height, -384, 0.13);
  EXPECT_EQ(wet->probe(wet->frame().to_world({22, 22}), {}, report).walkable, false);
  const MapRef dried = wet->with({Layer::liquid, constant_field(LiquidFill::dry()), constant_field(1.0)}, report);
  EXPECT_FALSE(dried->probe(wet->frame().to_world({22, 22}), {}, report).liquid);
  EXPECT_EQ(dried->probe(wet->frame().to_world({22, 22}), {}, report).walkable, true);
  EXPECT_EQ(saved(dried).at(member::pathing), saved(pit).at(member::pathing));
}

TEST_F(Layers, BakesChangeOnlyWhereWhatTheyDependOnDid) {
  Bytes pathing = saved(meadow()).at(member::pathing);
  pathing[16 + 81 * 256 + 81] = 0xCA;  // A rock on ground that is to be blighted.
  pathing[16 + 99 * 256 + 99] = 0x00;  // What no rule of ours explains.
  const MapRef map = with_members(meadow(), {{"war3map.wpm", pathing}});
  const std::array edits{
      setting(Layer::blight, 1, box({20, 20}, {21, 21})), painting({SurfaceClass::rock}, box({30, 20}, {33, 23})),
      setting(Layer::cliff, 3, box({40, 20}, {43, 23})), setting(Layer::boundary, 1, box({20, 40}, {21, 41}))};
  const MemberBytes after = saved(map->edited(edits, report));
  const Bytes& now = after.at(member::pathing);
  EXPECT_EQ(sample_at(now, 16, {20.3, 20.3}), 0xEA);
  EXPECT_EQ(sample_at(now, 16, {20.8, 20.8}), 0x60);
  EXPECT_EQ(sample_at(now, 16, {31, 21}), 0x48);
  EXPECT_EQ(sample_at(now, 16, {43.5, 21}), 0xCA);
  EXPECT_EQ(sample_at(now, 16, {42.5, 21}), 0x40);
  EXPECT_EQ(sample_at(now, 16, {20.5, 40.5}), 0xCE);
  EXPECT_EQ(sample_at(now, 16, {21.5, 40.5}), 0x40);
  EXPECT_EQ(now[16 + 99 * 256 + 99], 0x00);
  const auto greenness = [](const Rgba& pixel) { return pixel.g - pixel.r; };
  const Image minimap = decode_blp(after.at(member::minimap), "m");
  EXPECT_LT(greenness(minimap.at(125, 170)), 10);
  EXPECT_GT(greenness(minimap.at(125, 100)), 25);
  EXPECT_EQ(differing(map, map->with(setting(Layer::variation, 3, box({20, 20}, {30, 30})), report)), "war3map.w3e ");
}

TEST_F(Layers, NewPaintOnTheMinimapTakesTheColoursThatItAlreadyHas) {
  const MapRef halves = meadow()->with(painting({SurfaceClass::dirt}, box({0, 0}, {32, 64})), report);
  Image picture(256, 256);
  for_each_cell({256, 256}, [&](glm::ivec2 at) {
    picture.at(at.x, at.y) = at.x < 128 ? Rgba(200, 0, 0, 255) : Rgba(0, 0, 200, 255);
  });
  const MapRef map = with_members(halves, {{"war3mapMap.blp", encode_blp1(picture, 90)}});
  const Image now = decode_blp(
      saved(map->with(painting({SurfaceClass::dirt}, box({42, 26}, {50, 34})), report)).at(member::minimap), "m");
  EXPECT_LT(glm::distance(Vec3(now.at(197, 128)), Vec3(200, 0, 0)), 15);
  EXPECT_LT(glm::distance(Vec3(now.at(197, 60)), Vec3(0, 0, 200)), 15);
}

TEST_F(Layers, ATilesetSwapsTilesCliffsTreesAndLightButKeepsTheWater) {
  const std::array edits{painting({SurfaceClass::rock}, box({9, 9}, {9, 9})),
                         painting({SurfaceClass::lava}, box({8, 9}, {8, 9})), flooding(2, box({30, 30}, {33, 33}))};
  const MapRef map = with_placed(meadow()->edited(edits, report), "trees", {0, 640});
  const MapRef outland = reopened(make_map(retiled_version(*version_of(*map), tileset_named("outland"), report)));
  EXPECT_EQ(tile_at(outland, {9, 9}), "Orok");
  EXPECT_EQ(tile_at(outland, {8, 9}), "Dlav");
  EXPECT_EQ(outland->probe({1000, 0}, {}, report).walkable, true);
  EXPECT_EQ(tile_at(outland, {40, 32})[0], 'O');
  EXPECT_EQ(land_of(outland).terrain().cliff_tiles[0], "COdi");
  EXPECT_EQ(named(outland, "OTtw").at(0).id, named(map, "LTlt").at(0).id);
  EXPECT_NEAR(outland->probe({0, 0}, {}, report).liquid.value().height, 256, 0.3);
  EXPECT_EQ(version_of(*outland)->info->tileset, 'O');
  EXPECT_THAT(saved_text(outland, "war3map.j"), HasSubstr("\"BlackCitadelNight\""));
}

}  // namespace
}  // namespace orogen::wc3
