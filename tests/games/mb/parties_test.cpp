#include "world_maps.h"

namespace orogen::mb {
namespace {

class Parties : public WorldMaps {
 protected:
  void SetUp() override {
    write_file(folder / "parties.txt", parties);
    write_file(folder / "module.ini", settings);
  }

  MapRef moved_to(const MapRef& map, std::string_view id, DVec2 place) {
    Object object = map->find_object(id, report).value();
    object.position = {place.x, place.y, 0};
    return map->with_objects({.changed = {object}}, report);
  }
  std::string text_of(const Path& name) { return read_text_file(folder / name); }

  const std::string parties = "partiesfile version 1\n2 2\n" + party("Farm", 0x400, 7) + party("Fort", 0x1400, 16);
  const std::string settings = "map_max_x = 15 # east\r\nmap_min_x=1\r\nmap_min_y = 0\r\nmap_max_y = 10\r\n";
  const std::string farm_moved = replaced(parties, "7 5 7 5 7 5", "2.500000 5 2.500000 5 2.500000 5");
};

TEST_F(Parties, AreObjectsOnTheGround) {
  const MapRef map = open(small_map);
  const std::vector<Object> objects = map->objects_in({{12, 0}, {20, 10}}, report);
  ASSERT_EQ(objects.size(), 1U);
  EXPECT_EQ(objects[0].id, "p_Fort");
  EXPECT_EQ(objects[0].kind, ObjectKind::party);
  EXPECT_NEAR(objects[0].position[2], 2, 1e-6);
  EXPECT_NEAR(objects[0].yaw, 85.9437, 1e-4);
  EXPECT_NEAR(map->with(raising(3), report)->find_object("p_Fort", report).value().position[2], 5, 1e-6);
}

TEST_F(Parties, RepeatedIdsAreToldApart) {
  write_file(folder / "parties.txt", replaced(parties, "p_Fort", "p_Farm"));
  EXPECT_EQ(open(small_map)->objects(report).at(1).id, "p_Farm#2");
}

TEST_F(Parties, CannotBeAddedOrRemoved) {
  const MapRef map = open(small_map);
  EXPECT_THAT(test::error_of([&] { std::ignore = map->with_objects({.removed = {"p_Farm"}}, report); }),
              HasSubstr("can be moved"));
  EXPECT_THAT(test::error_of([&] { std::ignore = map->object_types("trees", report); }), HasSubstr("can be moved"));
}

TEST_F(Parties, AMoveRewritesOnlyItsNumbersAndUndoPutsThemBack) {
  const MapRef map = open(small_map);
  const MapRef moved = moved_to(map, "p_Farm", {2.5, 5});
  EXPECT_EQ(moved->changed_since(*map, report).size(), 2U);
  EXPECT_EQ(saved(moved, "map.txt"), small_map);
  EXPECT_EQ(text_of("parties.txt"), farm_moved);
  saved(map, "map.txt");
  EXPECT_EQ(text_of("parties.txt"), parties);
}

TEST_F(Parties, GoAlongToAFolderThatHasNone) {
  saved(open(small_map), "plain/map.txt");
  EXPECT_EQ(text_of("plain/parties.txt"), parties);
  EXPECT_FALSE(std::filesystem::exists(folder / "plain/module.ini"));
  saved(moved_to(open(small_map), "p_Farm", {2.5, 5}), "moved/map.txt");
  EXPECT_EQ(text_of("moved/parties.txt"), farm_moved);
  EXPECT_EQ(text_of("parties.txt"), parties);
}

TEST_F(Parties, NeverReplaceAnotherMaps) {
  write_file(folder / "other/Parties.txt", "theirs");
  const MapRef map = open(small_map);
  saved(map, "other/map.txt");
  EXPECT_EQ(test::warnings_of(report, "module_file_kept"), "");
  for (const Path name : {"other/map.txt", "second.txt"}) saved(moved_to(map, "p_Farm", {2.5, 5}), name);
  EXPECT_EQ(text_of("other/Parties.txt"), "theirs");
  EXPECT_EQ(text_of("parties.txt"), parties);
  EXPECT_EQ(text_of("other/map.parties.txt"), farm_moved);
  EXPECT_EQ(text_of("second.parties.txt"), farm_moved);
  EXPECT_THAT(test::warnings_of(report, "module_file_kept"), HasSubstr("map.parties.txt"));
}

TEST_F(Parties, ThatWereBuiltAnewMeanwhileAreLeftAlone) {
  const MapRef map = moved_to(open(small_map), "p_Farm", {2.5, 5});
  write_file(folder / "parties.txt", "newer");
  saved(map, "map.txt");
  EXPECT_EQ(text_of("parties.txt"), "newer");
  EXPECT_THAT(test::warnings_of(report, "module_file_kept"), HasSubstr("has changed since"));
}

TEST_F(Parties, AndThePlayAreaAreMirroredWithTheMap) {
  saved(open(small_map)->reoriented(mirror_x, report), "map.txt");
  EXPECT_EQ(text_of("module.ini"), replaced(replaced(settings, "15", "19"), "x=1", "x=5"));
  EXPECT_THAT(text_of("parties.txt"), HasSubstr("13.000000 5 13.000000 5 13.000000 5 0.0 1 4 2 0 0\n1.641593\n"));
  saved(open(text_of("map.txt"))->reoriented(mirror_x, report), "map.txt");
  EXPECT_EQ(text_of("module.ini"), settings);
  EXPECT_THAT(text_of("parties.txt"), HasSubstr("7.000000 5 0.0 1 4 2 0 0\n1.500000\n"));
}

TEST_F(Parties, AMergeTakesWhatElseTheyChangedAndKeepsOurMoves) {
  const MapRef base = open(small_map);
  write_file(folder / "theirs/parties.txt", replaced(parties, "p_Fort Fort", "p_Fort Keep"));
  write_file(folder / "theirs/module.ini", settings + "time_multiplier = 2\r\n");
  const MapRef theirs = open(small_map, "theirs/map.txt");
  std::vector<Conflict> conflicts;
  saved(moved_to(base, "p_Farm", {2.5, 5})->merged_rest(*base, *theirs, conflicts, report), "map.txt");
  EXPECT_THAT(conflicts, testing::IsEmpty());
  EXPECT_EQ(text_of("parties.txt"), replaced(farm_moved, "p_Fort Fort", "p_Fort Keep"));
  EXPECT_EQ(text_of("module.ini"), text_of("theirs/module.ini"));

  std::ignore = base->reoriented(mirror_x, report)->merged_rest(*base, *theirs, conflicts, report);
  ASSERT_EQ(conflicts.size(), 1U);
  EXPECT_EQ(conflicts[0].message, "both changed module.ini");
}

TEST_F(Parties, RealModulesSurviveFourTurns) {
  SKIP_WITHOUT_CORPUS();
  for (const auto& module : std::filesystem::directory_iterator(test::corpus() / "mb")) {
    MapRef map = game().open(module.path(), {}, {}, report);
    for (int i = 0; i < 4; ++i) map = map->reoriented(quarter_turn, report);
    const Path out = folder / module.path().filename();
    map->save(out, report);
    for (const Path& file : map->files()) EXPECT_TRUE(read_file(file) == read_file(out / file.filename())) << file;
  }
}

}  // namespace
}  // namespace orogen::mb
