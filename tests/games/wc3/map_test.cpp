#include "games/wc3/edit/pathing.h"
#include "games/wc3/edit/version.h"
#include "games/wc3/fixtures.h"
#include "image/blp.h"

namespace orogen::wc3 {
namespace {

double island(double x, double y, double /*z*/) { return 3 - std::hypot(x - 32, y - 32) / 7; }

class NewMap : public testing::Test {
 protected:
  MapRef create(const Terrain& terrain, const std::string& name = "new.w3x", const ShapeOptions& options = {}) {
    path = folder / name;
    game().create(*plane_for(game(), terrain, options), path, options, report);
    return open_map(path, report);
  }
  // The new map with some members replaced.
  MapRef with(const std::vector<NewMember>& members) {
    write_mpq(path, path, members);
    return open_map(path, report);
  }
  std::string codes(const MapRef& map) {
    std::string all;
    for (const Finding& finding : map->check(report)) all += finding.code + " ";
    return all;
  }

  ScratchFolder folder;
  Path path;
  Report report;
};

TEST_F(NewMap, HoldsItsHeightsAndSeaAndHasNoFaults) {
  for (const char* name : {"new.w3x", "new.w3m", "new.w3e"}) {
    const MapRef map = create(landscape(64, island), name);
    EXPECT_EQ(game().recognise(path, read_file_head(path, 4096)), Match::by_content);
    EXPECT_EQ(map->probe({0, 0}, {}, report).height, 384);
    EXPECT_EQ(map->probe({0, 0}, {}, report).surface, "Lgrs");
    EXPECT_FALSE(map->probe({0, 0}, {}, report).liquid);
    EXPECT_FALSE(map->probe({0, 0}, 100, report).height);
    EXPECT_NEAR(map->probe({4096, -4096}, {}, report).liquid.value().height, 0, 0.13);
    EXPECT_FALSE(map->probe({4097, 0}, {}, report).height);
    EXPECT_EQ(codes(map), "");
  }
  EXPECT_TRUE(report.warnings().empty());
}

TEST_F(NewMap, LandThatIsLoweredUnderItsSeaIsFlooded) {
  Terrain terrain = landscape(64, island);
  terrain.liquids[terrain.index(32, 32)] = LiquidKind::none;
  const MapRef map = create(terrain);
  EXPECT_EQ(map->sample({32, 32, {0, 0}}, report).liquids.at(0), LiquidKind::none);
  const MapRef sunk = map->with(reshaping([](double, double, double z) { return z - 4; }), report);
  EXPECT_EQ(sunk->sample({32, 32, {0, 0}}, report).liquids.at(0), LiquidKind::water);
}

TEST_F(NewMap, APeakCastsItsShadowToTheNorthEast) {
  const MapRef map = create(landscape(32, [](double x, double y, double) { return x == 16 && y == 16 ? 6 : 1; }));
  const Bytes shadows = *map->container()->read(member::shadows);
  const auto at = [&](size_t x, size_t y) { return shadows.at(y * 128 + x); };
  EXPECT_EQ(at(72, 72), 255);
  EXPECT_EQ(at(92, 92) + at(56, 56) + at(72, 56) + at(56, 72), 0);
}

TEST_F(NewMap, StartsAreApartOnBuildableLandAndInTheScript) {
  const MapRef map = create(landscape(64, island), "say \"hi\"\\.w3x");
  const auto members = members_of(map->container());
  const W3i info = read_w3i(members.at(member::info), "i");
  const Samples pathing = read_pathing(members.at(member::pathing), "p", {64, 64});
  const std::string script(as_text(members.at("war3map.j")));
  ASSERT_EQ(info.players.size(), 2U);
  EXPECT_GT(glm::distance(info.players[0].start, info.players[1].start), 2000);
  for (const Player& player : info.players) {
    EXPECT_EQ(pathing.bytes[pathing.index((player.start + 4096.0F) / 32.0F)], 0x40);
    EXPECT_THAT(script, HasSubstr(fmt::format("{:.1f}, {:.1f})", player.start.x, player.start.y)));
  }
  EXPECT_THAT(script, HasSubstr(R"(SetMapName("say \"hi\"\\"))"));
  EXPECT_EQ(pathing.bytes[0], 0xCE);
  EXPECT_EQ(pathing.bytes[pathing.index({30, 30})], 0x0A);
  const Image minimap = decode_blp(members.at(member::minimap), "m");
  EXPECT_GT(minimap.at(5, 5).b, minimap.at(5, 5).g);
  EXPECT_GT(minimap.at(128, 128).g, minimap.at(128, 128).b);
}

TEST_F(NewMap, BorrowsTilesAndPlantsForests) {
  Terrain terrain = landscape(64, island);
  std::ranges::fill(terrain.surfaces, terrain.surface_index({SurfaceClass::forest}));
  terrain.surfaces[terrain.index(32, 32)] = terrain.surface_index({SurfaceClass::snow});
  terrain.surfaces[terrain.index(33, 32)] = terrain.surface_index({SurfaceClass::road, "Ywmb"});
  const MapRef map = create(terrain);
  EXPECT_EQ(map->probe({0, 0}, {}, report).surface, "Wsnw");
  EXPECT_EQ(map->probe({128, 0}, {}, report).surface, "Ywmb");
  EXPECT_GT(map->info(report).details["doodads"].number(), 100);
  EXPECT_EQ(create(terrain, "b.w3x", {.tileset = "b"})->probe({0, 0}, {}, report).surface, "Bdsd");
  EXPECT_EQ(create(terrain, "c.w3x", {.tileset = "B", .paint = {"snow: z > 2"}})->probe({0, 0}, {}, report).surface,
            "Wsnw");
  EXPECT_THAT(error_of([&] { create(terrain, "d.w3x", {.tileset = "E"}); }), HasSubstr("L Lordaeron Summer"));
}

TEST_F(NewMap, AnEditMovesWhatStandsOnItAndRefreshesWhatIsBaked) {
  create(landscape(64, island));
  Bytes pathing = *open_mpq(path)->read(member::pathing);
  const size_t rock = 16 + 30 * 256 + 30;
  pathing[rock] = 0xCA;
  const MapRef map = with({{"war3map.doo", write_doodads({{{.id = "LRrk", .position = {0, 0, 394}}}}, true)},
                           {"war3map.wpm", pathing},
                           {"notes.txt", to_bytes("kept")}});
  const auto before = members_of(map->container());
  const MapRef raised = map->with(reshaping([](double x, double, double z) { return x < 40 ? z + 4 : z; }), report);
  raised->save(path, report);
  const MapRef saved = open_map(path, report);
  const auto after = members_of(saved->container());
  EXPECT_EQ(saved->objects(report).at(0).position[2], 394 + 512);
  for (const auto& [name, bytes] : before) {
    const bool follows = name.extension() == ".doo" || name == member::terrain || name == member::pathing ||
                         name == member::shadows || name == member::minimap;
    EXPECT_EQ(after.at(name) != bytes, follows) << name.text();
  }
  EXPECT_EQ(after.at(member::pathing)[rock], 0xCA);
  EXPECT_EQ(after.at(member::pathing)[rock + 4], 0x40);
  EXPECT_EQ(codes(saved), "unfair_start steep_ground ");  // One player's beach has dried.

  raised->with(reshaping([](double x, double, double z) { return x < 40 ? z - 4 : z; }), report)->save(path, report);
  EXPECT_TRUE(members_of(open_mpq(path)) == before);
  EXPECT_EQ(map->with(reshaping([](double, double, double) { return 1e30; }), report)->probe({0, 0}, {}, report).height,
            2047.75);
  EXPECT_THAT(warnings_of(report, "clamped"), HasSubstr("4225 heights"));
}

TEST_F(NewMap, AFolderKeepsItsOtherFilesAndTheCaseOfItsNames) {
  write_file(folder / "map/WAR3MAP.W3E", write_w3e(layered({"22", "22"})));
  write_file(folder / "map/art/a.txt", "kept");
  write_file(folder / "map/war3map.doo", "junk");
  const MapRef map =
      open_map(folder / "map", report)->with(reshaping([](double, double, double) { return 1; }), report);
  EXPECT_THAT(warnings_of(report, "bad_side_file"), HasSubstr("war3map.doo"));
  for (const char* name : {"copy", "map"}) {
    map->save(folder / name, report);
    EXPECT_EQ(read_w3e(read_file(folder / name / "WAR3MAP.W3E"), "t").at(0, 0).relief(), 128);
    EXPECT_EQ(members_of(open_folder(folder / name)).size(), 3U);
  }
}

TEST_F(NewMap, ACampaignListsItsMaps) {
  create(landscape(32, island));
  const std::vector<NewMember> maps{{"(2)One.w3x", read_file(path)}, {"Two.w3x", read_file(path)}};
  write_mpq(folder / "story.w3n", {}, maps);
  EXPECT_THAT(error_of([&] { open_map(folder / "story.w3n", report); }), HasSubstr("Two.w3x"));
  EXPECT_EQ(game().open(folder / "story.w3n", {}, {.map = "one"}, report)->cells().width, 32);
  write_mpq(folder / "empty.w3x", {}, std::vector<NewMember>{{"a", {1}}});
  EXPECT_THAT(error_of([&] { open_map(folder / "empty.w3x", report); }), HasSubstr("no war3map.w3e"));
}

TEST_F(NewMap, CheckFindsEachFault) {
  const MapRef sound = create(landscape(64, island));
  const W3e terrain = read_w3e(*sound->container()->read(member::terrain), "t");
  const auto changed = [&](const std::function<void(W3e&)>& change) {
    W3e copy = terrain;
    change(copy);
    return codes(with({{"war3map.w3e", write_w3e(copy)}}));
  };
  EXPECT_EQ(changed([](W3e& w3e) { w3e.ground_tiles[4] = "Eeek"; }), "unknown_tile ");
  EXPECT_THAT(changed([](W3e& w3e) { w3e.at(32, 32).cliff_and_layer = 5; }), HasSubstr("illegal_cliff"));
  EXPECT_EQ(changed([](W3e& w3e) { std::ranges::for_each(w3e.corners, [](Corner& c) { c.height += 600; }); }),
            "stale_pathing ");
  changed([](W3e&) {});
  const Placements doodads{{{.id = "LRrk", .position = {0, 0, 600}}, {.id = "LRrk", .position = {0, 0, 100}}}};
  EXPECT_EQ(codes(with({{"war3map.doo", write_doodads(doodads, true)}})), "floating_doodad buried_doodad ");
  const auto strait = reshaping([](double x, double y, double z) { return std::abs(x + y - 64) < 3 ? -2 : z; });
  EXPECT_EQ(codes(sound->with(strait, report)), "unreachable_start steep_ground ");
  EXPECT_THAT(codes(sound->with(reshaping([](double, double, double) { return -2; }), report)),
              HasSubstr("blocked_start"));
  const std::vector<Finding> damaged =
      with({{"war3map.doo", to_bytes("W3do")}, {"war3mapUnits.doo", {1}}})->check(report);
  ASSERT_EQ(damaged.size(), 2U);
  EXPECT_EQ(std::pair(damaged[0].severity, damaged[0].file), std::pair(Severity::error, std::string("war3map.doo")));
  EXPECT_EQ(damaged[1].severity, Severity::warning);
  write_mpq(path, std::nullopt, std::vector<NewMember>{{"war3map.w3e", write_w3e(terrain)}});
  EXPECT_EQ(codes(open_map(path, report)), "missing_member missing_member ");
}

TEST(RealMaps, MatchAnIndependentReaderAndPassTheirCheck) {
  SKIP_WITHOUT_CORPUS();
  const Path root = test::corpus() / "wc3";
  const Value expected = Value::from_json(read_text_file(root / "expected.json"), "expected.json");
  for (const auto& [name, want] : expected["maps"].members()) {
    if (!want["error"].is_null()) continue;
    SCOPED_TRACE(name);
    Report report;
    const MapRef map = open_map(root / name, report);
    const MapInfo info = map->info(report);
    for (const char* key : {"water_corners", "ramp_corners", "doodads", "special_doodads"}) {
      EXPECT_EQ(info.details[key].number(), want[key].number()) << key;
    }
    EXPECT_EQ(info.bounds.min[2], want["min_height"].number());
    EXPECT_EQ(info.bounds.max[2], want["max_height"].number());
    EXPECT_EQ(warnings_of(report, "bad_side_file"), "");
    for (const Finding& finding : map->check(report)) {
      EXPECT_NE(finding.severity, Severity::error) << finding.message;
      EXPECT_NE(finding.code, "stale_pathing") << finding.message;
    }
  }
}

TEST(RealMaps, BakedPathingAgreesWithTheEditors) {
  SKIP_WITHOUT_CORPUS();
  for (const char* name : {"ponds.w3x", "justice.w3x", "imploded.w3x", "shattered_exile.w3x", "blank_w3i33.w3x"}) {
    Report report;
    const Path path = test::corpus() / "wc3/maps" / name;
    const Version version = open_version(Form::archive, path, open_mpq(path), {}, report);
    const Samples baked = bake_pathing(version.ground);
    const Bytes& stored = version.follower(member::pathing)->file->bytes;
    double same = 0;
    for (size_t i = 0; i < baked.bytes.size(); ++i) same += baked.bytes[i] == stored[i + 16] ? 1 : 0;
    EXPECT_GT(same / baked.bytes.size(), 0.96) << name;  // Most of the rest is under doodads.
  }
}

}  // namespace
}  // namespace orogen::wc3
