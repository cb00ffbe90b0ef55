// What the client's tables and a tile's flags make of liquids and layers, and the sea round a streamed map.
#include "games/wow/fixture.h"
#include "games/wow/formats/dbc.h"
#include "games/wow/sample_tables.h"
#include "games/wow/scene/materials.h"
#include "image/png.h"
#include "scene/draw_list.h"

namespace orogen::wow {
namespace {

Vfs data_of(const std::vector<NewMember>& members) {
  Vfs data;
  data.mount(samples::archive_of(members));
  return data;
}

TEST(LiquidTables, ALightColoursTheWaterInItsReachAndFadesOut) {
  Report report;
  const Vfs data = data_of(samples::liquid_tables());
  const auto deep = [&](const char* map, double yards) {
    return glm::ivec3(
        glm::round(LiquidLights(data, map, report).at(LiquidKind::water, {yards, 0}).value().deep * 255.0F));
  };
  EXPECT_EQ(deep("Isle", 90), glm::ivec3(0x40, 0, 0x60));
  EXPECT_EQ(deep("Isle", 150), glm::ivec3(0x20, 0x10, 0x50));
  EXPECT_EQ(deep("Isle", 210), glm::ivec3(0, 0x20, 0x40));
  EXPECT_EQ(deep("Other", 0), glm::ivec3(0, 0x20, 0x40));
  EXPECT_FALSE(LiquidLights(data, "Isle", report).at(LiquidKind::ocean, {0, 0}));
  EXPECT_THAT(report.warnings(), testing::IsEmpty());
}

TEST(LiquidTables, OneOfAnotherVersionOrCutShortIsNamedAndLeftOut) {
  Report report;
  EXPECT_TRUE(read_liquid_types(data_of({samples::table("LiquidType", 4, {{{0, 1}}})}), report).empty());
  EXPECT_THAT(test::warnings_of(report, "bad_table"), test::HasSubstr("4 columns and not the 45"));
  NewMember cut = samples::liquid_tables()[0];
  cut.bytes.resize(60);
  EXPECT_TRUE(read_liquid_types(data_of({cut}), report).empty());
  EXPECT_THAT(test::warnings_of(report, "bad_table"), test::HasSubstr("the table is not used"));
}

TEST_F(WowMaps, LiquidsTakeTheirKindAndColourFromTheTables) {
  LiquidFill goo = LiquidFill::of(LiquidKind::water, 30);
  goo.variety = 900;
  saved(create()->with(flooding(goo, disc({200, 64}, 6)), report));
  EXPECT_EQ(probe(open(wdt), {200, 64}).liquid.value().kind, LiquidKind::water);
  const Vfs data = data_of(samples::liquid_tables());
  EXPECT_EQ(probe(game().open(wdt, data, {}, report), {200, 64}).liquid.value().kind, LiquidKind::slime);

  Materials materials(MapFiles::of_wdt(wdt, data, report), report);
  const Vec3 purple = materials.liquid(LiquidKind::water, 0, {0, 0}, report)->liquid.value().color;
  EXPECT_GT(purple.r, 2 * purple.g + 0.1F);
  EXPECT_EQ(materials.liquid(LiquidKind::water, 0, {900, 0}, report)->liquid.value().color.r, 0);
}

TEST_F(WowMaps, LayersScrollByTheirFlagsAndBlendByHeightIfTheMapSaysSo) {
  const Bytes picture = encode_png(Image(2, 2, Rgba(9)), true);
  const Vfs data = data_of({{"t/a.blp", picture}, {"t/a_h.blp", picture}});
  const auto layer = [&](uint32_t map_flags, uint32_t layer_flags) {
    write_file(wdt, write_wdt({map_flags, {}}));
    return Materials(MapFiles::of_wdt(wdt, data, report), report)
        .layer({.path = "t/a.blp", .height_scale = 3}, layer_flags, report);
  };
  EXPECT_EQ(layer(0, 0x3F).scroll, Vec2(0));
  EXPECT_NEAR(layer(0, 0x40 | 0x38 | 2).scroll.x, -1, 1e-5);
  EXPECT_EQ(layer(0, 0).heights, nullptr);
  EXPECT_NE(layer(Wdt::flag_height_blending, 0).heights, nullptr);
  EXPECT_EQ(layer(Wdt::flag_height_blending, 0).height_scale, 3);
}

TEST_F(WowMaps, ALakeAboveItsBanksIsFound) {
  const auto hanging = [&](const MapRef& map) {
    return std::ranges::count(map->check(report), "hanging_water", &Finding::code);
  };
  const MapRef map = create();
  EXPECT_EQ(hanging(map), 0);
  EXPECT_EQ(hanging(map->with(flooding(LiquidFill::of(LiquidKind::water, 30), disc({200, 64}, 6)), report)), 1);
}

TEST_F(WowMaps, TheSeaGoesOnPastTheEdgeOfAStreamedMap) {
  const SceneRef scene = create({384, 128})->scene(report);
  EXPECT_EQ(scene->info().sea_level, 0);
  const Box drawn = bounds_of(scene->load(0, report));
  EXPECT_GT(drawn.max.y, scene->info().bounds.max.y + scene->info().daylight.value().fog_end);
}

TEST_F(WowMaps, OnACrackTheProbeGivesTheHigherSide) {
  const MapRef map = create({128, 128});
  const Path path = map->files().back().extension() == ".adt" ? map->files().back() : map->files().at(1);
  for (const int raised : {0, 1}) {
    Tile tile = tile_in(path);
    for (const int chunk : {0, 1}) tile.chunks[chunk].heights.fill(chunk == raised ? 51 : 50);
    write_file(path, write_adt(tile, tile_at(to_cells(map->frame().to_world({64, 64})))));
    EXPECT_NEAR(probe(open(wdt), {8, 124}).height.value(), 51, 1e-3);
  }
}

}  // namespace
}  // namespace orogen::wow
