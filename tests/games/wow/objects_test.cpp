// Doodads and buildings: ids, copies in each tile, the chunks' lists, and boxes.
#include "games/wow/fixture.h"
#include "games/wow/formats/adt_editor.h"

namespace orogen::wow {
namespace {

class WowObjects : public WowMaps {
 protected:
  Object placed(const MapRef& map, std::string_view name, DVec2 cell) {
    Object object = map->object_types(name, report).at(0).model;
    const DVec2 place = map->frame().to_world(cell);
    object.position = {place.x, place.y, 10};
    return object;
  }

  // The unique ids of the doodads that a chunk lists.
  std::vector<uint32_t> listed_in(int column, int chunk, bool split = false) {
    TileFiles files{{read_file(tile_path(column, 32)), "a.adt"}};
    if (split) files.objects = File{read_file(tile_path(column, 32, "_obj0")), "a_obj0.adt"};
    const std::vector<Placement> placements = read_placements(files);
    ChunkEditor parts = TileEditor(files).objects().original_chunk(chunk);
    std::vector<uint32_t> ids = records_in<uint32_t>(parts.part(split ? "MCRD" : "MCRF"));
    if (!split) ids.resize(parts.header.doodad_count);
    for (uint32_t& id : ids) id = placements.at(id).unique_id;
    return ids;
  }
};

TEST(Placements, ABuildingsBoxFollowsItsModel) {
  const Box model{{-5, -30, 0}, {15, 10, 8}};
  const auto fitted = [&](Placement placement) {
    placement.fit_box(model);
    return placement;
  };
  const auto error_of = [&](const Placement& placement) {
    return glm::distance(placement.box.min, fitted(placement).box.min) +
           glm::distance(placement.box.max, fitted(placement).box.max);
  };
  const Placement house = fitted({.building = true, .stored = {900, 5, 700}, .rotation = {4, 20, -7}});
  for (const Orientation& turn : {mirror_x, mirror_diagonal, quarter_turn}) {
    Placement turned = house;
    turned.apply(turn.motion().about(house.position()));
    EXPECT_LT(error_of(turned), 0.01);
  }
  Placement turned = house;
  turned.turn_to(77);
  turned.move_to({10, 20, 30});
  EXPECT_LT(error_of(turned), 0.01);
  EXPECT_NEAR(turned.yaw(), 77, 1e-4);
}

TEST_F(WowObjects, AreKnownByTheirUniqueIdOnceEach) {
  const MapRef map = create_with_objects();
  const std::vector<Object> objects = map->objects(report);
  ASSERT_EQ(objects.size(), 2U);
  EXPECT_EQ(std::tuple(objects[0].id, objects[0].kind, objects[0].yaw), std::tuple("7", ObjectKind::doodad, 180));
  EXPECT_EQ(objects[1].bounds.value().max[2], 30);
  EXPECT_EQ(map->objects_in({{128, 0}, {256, 128}}, report).at(0).id, "8");
  EXPECT_FALSE(map->find_object("9", report));
}

TEST_F(WowObjects, AnIdThatAnEditorGaveOutTwiceIsToldApart) {
  create_with_objects();
  Bytes bytes = read_file(tile_path(33, 32));
  patch(bytes, Sections(Reader(bytes, "")).require("MDDF").file_offset() + 8, 17700.0F);
  write_file(tile_path(33, 32), bytes);
  const MapRef map = open(wdt);
  ASSERT_TRUE(map->find_object("7.1", report));
  const MapRef fewer = saved(map->with_objects({.removed = {"7.1"}}, report));
  EXPECT_EQ(fewer->find_object("7", report).value().position, map->find_object("7", report).value().position);
  EXPECT_EQ(fewer->objects(report).size(), 2U);
}

TEST_F(WowObjects, NewOnesAreListedByEveryChunkAndTileThatTheyReach) {
  for (const bool split : {false, true}) {
    MapRef map = create_with_objects({}, split);
    map = saved(map->with_objects(
        {.added = {placed(map, "World/Bush.m2", {127.5, 124}), placed(map, "TREE", {60, 124})}}, report));
    EXPECT_EQ(map->find_object("9", report).value().name, "World\\Bush.m2");
    EXPECT_EQ(map->find_object("10", report).value().name, "tree.m2");
    EXPECT_THAT(listed_in(32, 15, split), testing::ElementsAre(9));
    EXPECT_THAT(listed_in(33, 0, split), testing::ElementsAre(9));

    // Taking out earlier records renumbers the lists.
    map = saved(map->with_objects({.removed = {"7", "9"}}, report));
    EXPECT_THAT(listed_in(32, 7, split), testing::ElementsAre(10));
    EXPECT_THAT(listed_in(33, 0, split), testing::IsEmpty());
    EXPECT_EQ(map->info(report).details["doodads"].number(), 1);
  }
}

TEST_F(WowObjects, AMovedOneLeavesItsOldTileAndStillRisesWithTheGround) {
  MapRef map = create_with_objects();
  Object tree = placed(map, "tree.m2", {204, 124});
  tree.id = "7";
  tree.yaw = 30;
  tree.scale = 1.25;
  map = map->with_objects({.changed = {tree}}, report)->with(raising(6, disc({204, 124}, 3)), report);
  for (const MapRef& version : {map, saved(map)}) {
    const Object found = version->find_object("7", report).value();
    EXPECT_EQ(std::tuple(found.position[2], found.yaw, found.scale), std::tuple(35, 30, 1.25));
  }
  EXPECT_EQ(tile_in(tile_path(32, 32)).placements.size(), 1U);
  EXPECT_THAT(listed_in(33, 9), testing::ElementsAre(7));
}

TEST_F(WowObjects, PuttingThemBackAsTheyAreChangesNoByte) {
  const MapRef map = create_with_objects();
  const auto before = files_on_disk();
  saved(map->with_objects({.changed = map->objects(report)}, report));
  EXPECT_TRUE(files_on_disk() == before);
}

TEST_F(WowObjects, OneWithNoGroundUnderItRisesByItsOwnHeight) {
  create_with_objects();
  const Path tile = tile_path(32, 32);
  open(tile)->with(height_edit([](double, double, double z) { return 3 * z; }), report)->save(tile, report);
  EXPECT_EQ(open(tile)->find_object("8", report).value().position[2], 30);
  EXPECT_EQ(open(tile)->find_object("7", report).value().position[2], 32);

  // Ground that is pasted at the edge takes it along, and does not pull it down to its own height.
  const MapRef pasted = open(tile)->with({Layer::height, constant_field(12.0), disc({128, 104}, 4)}, report);
  const MapRef lifted = pasted->with(raising(6, disc({128, 104}, 4)), report);
  EXPECT_EQ(lifted->find_object("8", report).value().position[2], 75);
  Object building = lifted->find_object("8", report).value();
  building.position[2] = 5;
  const MapRef sunk = lifted->with_objects({.changed = {building}}, report);
  const MapRef again = sunk->with({Layer::height, constant_field(12.0), disc({128, 104}, 4)}, report);
  EXPECT_EQ(again->find_object("8", report).value().position[2], -20);
}

TEST_F(WowObjects, WhatTheFormatCannotHoldIsTold) {
  const MapRef map = create_with_objects();
  Object giant = placed(map, "tree", {9, 9});
  giant.scale = 100;
  const MapRef next = map->with_objects(
      {.added = {giant, placed(map, "tree", {900, 9}), placed(map, "World/Inn.wmo", {50, 50})}}, report);
  EXPECT_NEAR(next->find_object("9", report).value().scale, 64, 0.001);
  EXPECT_EQ(next->objects(report).size(), 4U);
  for (const char* code : {"clamped", "lost", "missing_model"}) EXPECT_NE(test::warnings_of(report, code), "") << code;
  Object astray = placed(map, "tree", {900, 9});
  astray.id = "7";
  EXPECT_THAT(test::error_of([&] { (void)map->with_objects({.changed = {astray}}, report); }),
              test::HasSubstr("off the tiles"));
}

TEST_F(WowObjects, ANewBuildingTakesItsBoxFromItsFile) {
  SectionWriter root;
  Bytes header(64);
  patch(header, 36, Box{{-10, -2, 0}, {10, 2, 7}});
  root.section("MOHD", header);
  write_file(folder / "World/Inn.wmo", root.take());
  const MapRef map = create_with_objects();
  Object inn = placed(map, "World/Inn.wmo", {50, 50});
  inn.yaw = 90;
  saved(map->with_objects({.added = {inn}}, report));
  const Box box = tile_in(tile_path(32, 32)).placements.back().world_box();
  EXPECT_NEAR(box.size().y, 20, 0.01);
  EXPECT_NEAR(box.max.z, 17, 0.01);
}

TEST_F(WowObjects, TreesAreTheMapsOwnOrElseTheGames) {
  const MapRef map = create_with_objects();
  EXPECT_EQ(map->object_types("trees", report).at(0).model.name, "tree.m2");
  EXPECT_THAT(map->object_types("rocks", report).at(0).model.name, test::HasSubstr("ElwynnRock"));
  EXPECT_THAT(map->object_types("tre", report), testing::IsEmpty());
  EXPECT_THAT(map->object_names(report), testing::Contains("tree"));
}

TEST_F(WowObjects, ANewMapHoldsThoseOfItsPlaneWithItsTintAndAreas) {
  MapRef plane = plane_for(game(), Terrain({128, 256}));
  plane = plane->with_objects({.added = {placed(plane, "trees", {30, 200})}}, report);
  plane = plane->with({Layer::tint, constant_field(Tint(200, 100, 0)), disc({30, 200}, 3)}, report);
  plane = plane->with({Layer::area, constant_field(12.0), disc({28, 204}, 3)}, report);
  plane = plane->resized({.west = 128}, report);
  game().create(*plane, wdt, {}, report);
  const MapRef map = open(wdt);
  EXPECT_LT(glm::distance(map->frame().origin, plane->frame().origin), 1e-6);
  EXPECT_LT(glm::distance(map->frame().to_cell(map->objects(report).at(0).place()), DVec2(158, 200)), 1e-3);
  EXPECT_EQ(map->field<Tint>(Layer::tint, report)->at({158, 200}), Tint(200, 100, 0));
  EXPECT_EQ(map->field(Layer::area, report)->at({156, 204}), 12);
  EXPECT_EQ(read_wdt(read_file(wdt), "").flags, Wdt::flag_deep_alpha | Wdt::flag_colors);
}

}  // namespace
}  // namespace orogen::wow
