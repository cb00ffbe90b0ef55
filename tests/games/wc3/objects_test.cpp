#include "games/wc3/edit/objects.h"

#include "games/wc3/edit/save.h"
#include "games/wc3/fixtures.h"
#include "games/wc3/map.h"

namespace orogen::wc3 {
namespace {

class Objects : public MapTest {
 protected:
  MapRef with_doodads(std::vector<Placement> doodads, std::vector<SpecialDoodad> special = {}) {
    return with_members(meadow(), {{"war3map.doo", write_doodads({std::move(doodads), std::move(special)}, true)}});
  }
  std::map<std::string, Point> places(const MapRef& map) {
    std::map<std::string, Point> all;
    for (const Object& object : map->objects(report)) EXPECT_TRUE(all.emplace(object.id, object.position).second);
    return all;
  }
  Placements saved_doodads(const MapRef& map) { return read_doodads(saved(map).at(member::doodads), "d", false); }
};

TEST_F(Objects, EveryByteOfARecordIsKeptInEachLayout) {
  UnitDetails details{7, 50, 20, -2, 3, {1, 2, 3}, {{1, {'r', 'a', 't', 'c'}}}, {{{'A', 'H', 'b', 'z'}, 1, 2}}};
  for (const int mode : {-1, 0, 1, 2}) {
    details.random_mode = mode;
    details.random_list.assign(2, {{'n', 'o', 'g', 'r'}, 50});
    const Placement unit{.id = "Hamg",
                         .skin = "Hblm",
                         .item_table = 2,
                         .drops = {{{{'Y', 'i', 'I', '1'}}}, {}},
                         .unit = std::make_shared<UnitDetails>(details)};
    for (const DooLayout& layout :
         {classic_layout(false), classic_layout(true), DooLayout{.has_skins = true, .trailer = {9}}}) {
      const Bytes bytes = write_units({{unit, unit}, {}, layout});
      const Placements back = read_units(bytes, "u", layout.has_skins);
      EXPECT_EQ(write_units(back), bytes);
      EXPECT_EQ(back.placed.at(1).details().abilities.at(0).level, 2);
    }
  }
}

TEST_F(Objects, TheyKeepTheirDistanceFromReliefAndCliffs) {
  const MapRef map = with_doodads({{.id = "LRrk", .position = {0, 0, 138}}});
  const std::array edits{setting(Layer::relief, 3, box({30, 30}, {34, 34})),
                         setting(Layer::cliff, 3, box({30, 30}, {34, 34}))};
  const MapRef raised = map->edited(edits, report);
  EXPECT_EQ(raised->find_object("doodad-0", report).value().position[2], 138 + 3 * 128);
  EXPECT_EQ(places(reopened(raised)), places(raised));
  const MapRef moved = with_moved(raised, "doodad-0", {1024, 0});
  EXPECT_EQ(reopened(moved)->find_object("doodad-0", report).value().position, (Point{1024, 0, 128}));
}

TEST_F(Objects, IdsSurviveEditsAndSavesWhereSerialsRepeat) {
  const MapRef map = with_doodads({{.id = "LRrk", .position = {0, 0, 128}},
                                   {.id = "LRrk", .position = {0, 0, 128}},
                                   {.id = "LRrk", .position = {256, 0, 128}},
                                   {.id = "LTlt", .position = {512, 0, 128}},
                                   {.id = "LTlt", .position = {768, 0, 128}, .serial = 7}});
  const std::vector<Object> all = map->objects(report);
  EXPECT_EQ(all.at(4).id, "doodad-7");
  const MapRef moved = with_moved(map, all[2].id, {0, 512});
  const MapRef lone = map->with_objects({.removed = {all[0].id, all[1].id, all[2].id}}, report);
  for (const MapRef& version : {moved, lone, map->with_objects({.removed = {all[0].id}}, report),
                                map->reoriented(quarter_turn, report), with_placed(map, "LRrk", {0, 0})}) {
    EXPECT_EQ(places(reopened(version)), places(version));
  }
  EXPECT_EQ(saved_doodads(moved).placed.at(3).serial, 0);  // One that did not change keeps its bytes.
}

TEST_F(Objects, ANewOneKeepsItsIdIfThatIsFreeAndOfOurForm) {
  const MapRef map = with_doodads({{.id = "LTlt", .serial = 4}});
  std::vector<Object> added(4, object_at(map, "trees", {0, 0}));
  added[0].id = "doodad-9";
  added[1].id = "doodad-4";
  added[2].id = "unit-77";
  added[3].record = nullptr;
  std::string ids;
  for (const Object& tree : named(reopened(map->with_objects({.added = added}, report)), "LTlt")) ids += tree.id + " ";
  EXPECT_EQ(ids, "doodad-4 doodad-9 doodad-10 doodad-11 doodad-12 ");
}

TEST_F(Objects, ScaleKeepsProportionsAndYawIsInDegrees) {
  const MapRef map = with_doodads({{.id = "LRrk", .angle = facing_south, .scale = {1, 2, 3}}});
  Object rock = map->objects(report).at(0);
  EXPECT_EQ(rock.yaw, 270);
  rock.yaw = -30;
  rock.scale = 2;
  const MapRef changed = reopened(map->with_objects({.changed = {rock}}, report));
  EXPECT_EQ(saved_doodads(changed).placed.at(0).scale, Vec3(2, 4, 6));
  EXPECT_NEAR(changed->objects(report).at(0).yaw, 330, 1e-3);
  EXPECT_EQ(changed->objects(report).at(0).traits, rock.traits);
}

TEST_F(Objects, NamesStandForTheMapsOwnKinds) {
  const MapRef map = with_doodads({{.id = "WTst"}, {.id = "WTst", .variation = 8}, {.id = "LTlt"}});
  const std::vector<ObjectType> trees = map->object_types("trees", report);
  ASSERT_EQ(trees.size(), 2U);
  EXPECT_EQ(trees[0].model.name, "WTst");
  EXPECT_FALSE(trees[0].turns);
  EXPECT_EQ(map->object_types("rocks", report).at(0).model.name, "LRrk");
  EXPECT_TRUE(map->object_types("tre3s", report).empty());
  EXPECT_EQ(warnings_of(report, "unknown_type"), "");
  EXPECT_EQ(map->object_types("hfoo", report).at(0).model.kind, ObjectKind::unit);
  EXPECT_THAT(warnings_of(report, "unknown_type"), HasSubstr("hfoo"));
}

TEST_F(Objects, WhatADoodadBlocksAndShadesGoesWithIt) {
  const auto index = [](int x, int y) { return static_cast<size_t>(y) * 256 + x; };
  MemberBytes plain = saved(meadow());
  Bytes pathing = plain.at(member::pathing);
  Bytes shadows = plain.at(member::shadows);
  for_each_point({127, 127}, {129, 129}, [&](glm::ivec2 at) { pathing[16 + index(at.x, at.y)] = 0xCA; });
  for_each_point({129, 129}, {132, 132}, [&](glm::ivec2 at) { shadows[index(at.x, at.y)] = 255; });
  const MapRef map = with_members(with_doodads({{.id = "LRrk", .angle = facing_south}}),
                                  {{"war3map.wpm", pathing}, {"war3map.shd", shadows}});

  const MemberBytes removed = saved(map->with_objects({.removed = {"doodad-0"}}, report));
  EXPECT_EQ(removed.at(member::pathing), plain.at(member::pathing));
  EXPECT_EQ(removed.at(member::shadows), plain.at(member::shadows));
  const MemberBytes moved = saved(with_placed(with_moved(map, "doodad-0", {1024, 0}), "LRrk", {0, 1024}));
  for (const auto& [x, y, blocks] : {std::tuple{128, 128, false}, {160, 128, true}, {128, 160, true}}) {
    EXPECT_EQ(moved.at(member::pathing)[16 + index(x - 1, y)], blocks ? 0xCA : 0x40);
    EXPECT_EQ(moved.at(member::shadows)[index(x + 3, y + 3)], blocks ? 255 : 0);
  }
  // The sun stays in the south-west.
  EXPECT_EQ(saved(map->reoriented(half_turn, report)).at(member::shadows), shadows);
}

TEST_F(Objects, ASpecialDoodadStandsOnWholeCellsAndItsFootprintIsMirrored) {
  const MapRef map = with_doodads({}, {{"YCr2", 0, {10, 20}}});
  EXPECT_EQ(saved_doodads(map->reoriented(mirror_x, report)).special.at(0).cell, glm::ivec2(50, 20));
  EXPECT_EQ(saved_doodads(with_moved(map, "special-YCr2-1", {10, 140})).special.at(0).cell, glm::ivec2(30, 31));
  EXPECT_EQ(saved_doodads(map->resized({.west = 32}, report)).special.at(0).cell, glm::ivec2(42, 20));
}

TEST_F(Objects, ADamagedListOrATerrainFileTakesNone) {
  const Object tree = object_at(meadow(), "trees", {0, 0});
  const MapRef damaged = with_members(meadow(), {{"war3map.doo", {1}}});
  EXPECT_THAT(error_of([&] { (void)damaged->with_objects({.added = {tree}}, report); }), HasSubstr("war3map.doo"));
  EXPECT_EQ(saved(damaged->reoriented(mirror_x, report)).at(member::doodads), Bytes{1});
  EXPECT_TRUE(of_terrain(layered({"22", "22"}))->with_objects({.added = {tree}}, report)->objects(report).empty());
  EXPECT_THAT(warnings_of(report, "lost"), HasSubstr("terrain file"));
}

TEST_F(Objects, EveryVersionCanBeSavedAfterAnotherWasSavedOverTheFile) {
  const MapRef map = with_members(meadow(), {}, {"war3map.doo"});
  const Path path = map->files().at(0);
  const MemberBytes before = saved(map);
  const MapRef edited = with_placed(map->reoriented(mirror_y, report), "trees", {0, 0});
  const MemberBytes after = saved(edited);
  for (int round = 0; round < 2; ++round) {
    edited->save(path, report);
    EXPECT_TRUE(members_of(open_mpq(path)) == after);
    EXPECT_TRUE(saved(map) == before);
    map->save(path, report);
    EXPECT_TRUE(members_of(open_mpq(path)) == before);
  }
}

TEST(RealObjects, AnUneditedMapGivesEveryMemberBackAndSoDoFourTurns) {
  SKIP_WITHOUT_CORPUS();
  for (const char* name :
       {"wc3/maps/ponds.w3x", "wc3/maps/justice.w3x", "wc3/maps/roc_blank_32.w3m", "wc3/maps/dotf.w3x",
        "wc3/maps/blank_w3i33.w3x", "wc3/maps/blank_128x32.w3m", "wc3-melee/tidehunters.w3x"}) {
    Report report;
    const MapRef map = open_map(test::corpus() / name, report);
    MapRef turned = map;
    for (int i = 0; i < 4; ++i) turned = turned->reoriented(quarter_turn, report);
    for (const auto& [each, follower] : version_of(*map)->members->followers) {
      EXPECT_TRUE(member_of(*version_of(*map), each, report) == follower.file->bytes) << name << " " << each;
      EXPECT_TRUE(member_of(*version_of(*turned), each, report) == follower.file->bytes) << name << " turned " << each;
    }
  }
}

}  // namespace
}  // namespace orogen::wc3
