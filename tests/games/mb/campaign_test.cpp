#include "games/mb/create/campaign.h"

#include "games/mb/create/thin.h"
#include "games/mb/edit/fords.h"
#include "games/mb/formats/party_source.h"
#include "games/mb/map.h"
#include "world_maps.h"

namespace orogen::mb {
namespace {

WorldMesh coded(WorldMesh mesh, const std::function<int32_t(DVec2)>& code_at) {
  for (Face& face : mesh.faces) face.code = code_at(mesh.middle(mesh.corners_of(face)));
  return mesh;
}

// Sea west of x = 20, and a river from there to the east edge.
WorldMesh parted_coast() {
  return coded(grid_mesh(30, 2), [](DVec2 at) { return at.x < 20 ? water : std::abs(at.y - 30) < 2 ? river : plain; });
}

size_t land_parts(const Ground& ground) {
  const std::vector<int> groups =
      connected_groups(ground.triangles(), [](int32_t code) { return !blocks_parties(code); });
  std::set<int> parts(groups.begin(), groups.end());
  parts.erase(-1);
  return parts.size();
}

Party party_at(const std::string& id, uint64_t flags, DVec2 place) { return {id, id, flags, place}; }

TEST(Fords, JoinTheBanksOfNewRiversOnly) {
  Ground ground(parted_coast());
  lay_fords(ground, 2, [](DVec2) { return false; });
  EXPECT_EQ(land_parts(ground), 2U);
  lay_fords(ground, 2, [](DVec2) { return true; });
  EXPECT_EQ(land_parts(ground), 1U);
  const std::vector<Triangle> faces = ground.triangles();
  EXPECT_GT(std::ranges::count(faces, river, &Triangle::code), 2 * std::ranges::count(faces, bridge, &Triangle::code));
}

TEST(Reseat, KeepsNeighboursTogetherTownsApartAndBridgesOnCrossings) {
  const Ground ground(coded(grid_mesh(30, 2), [](DVec2 at) {
    return at.x < 20 ? water : std::abs(at.y - 30) > 2 ? plain : std::abs(at.x - 42) < 2 ? bridge : river;
  }));
  const Module module{{party_at("p_town_1", 0x2400, {2, 10}), party_at("p_village_1", 0x400, {2, 14}),
                       party_at("p_town_2", 0x2400, {24, 10}), party_at("p_village_2", 0x400, {28, 10}),
                       party_at("p_bridge_1", 0x80400, {5, 5}), party_at("p_main_party", 0, {1, 50}),
                       party_at("p_temp_party", 0x100, {1, 1})}};
  Report report;
  const std::vector<Party> seated = reseated(ground, module, Reseating::stranded, report);
  for (const size_t moved : {0, 1, 5}) EXPECT_EQ(ground.at(seated[moved].position)->code, plain);
  for (const size_t kept : {2, 3, 6}) EXPECT_EQ(seated[kept], module.parties[kept]);
  EXPECT_LT(glm::distance(seated[0].position, seated[1].position), 6);
  EXPECT_GT(glm::distance(seated[0].position, seated[2].position), 14);
  EXPECT_EQ(ground.at(seated[4].position)->code, bridge);
  EXPECT_NEAR(std::remainder(seated[4].yaw, 180), 0, 5);  // Along the river.
  EXPECT_EQ(reseated(ground, {seated}, Reseating::stranded, report), seated);
  for (const Party& party : reseated(ground, module, Reseating::all, report))
    EXPECT_EQ(blocks_parties(ground.at(party.position)->code), party.id == "p_temp_party");
}

TEST(Reseat, RefusesTooLittleLandWithTheNumbers) {
  const Ground ground(coded(grid_mesh(30, 2), [](DVec2 at) { return std::max(at.x, at.y) < 2 ? plain : water; }));
  const Module module{{party_at("p_a", 0x400, {10, 10}), party_at("p_b", 0x400, {30, 10})}};
  Report report;
  EXPECT_THAT(test::error_of([&] { reseated(ground, module, Reseating::stranded, report); }),
              HasSubstr("4 square units, which seat 1 of the 2 settlements"));
}

TEST(PartySource, ChangesCoordinatesAndNothingElse) {
  const auto source = [](std::string_view town, std::string_view stacks) {
    return fmt::format(
        "parties = [\r\n # (\"town_1\",\"Old\",0,0,0,0,0,0,0,(1, 2),[]),\r\n"
        "  (\"Town_1\",\"Caf\xe9 (#1), 'x'\", a|f(b, c), 0,0,0,0,0,0,{},[(trp_a,1,0)], 170), #[swycartographr]\r\n"
        "  ('bridge_1','b',0,0,0,0,0,0,0,(3,4),{}),\r\n  ('camp','c',0,0,0,0,0,0,0,(x + 1, 2),[]),\r\n]\r\n",
        town, stacks);
  };
  const std::vector<Party> before{party_at("p_town_1", 0, {1, 2}), party_at("p_bridge_1", 0, {3, 4}),
                                  party_at("p_camp", 0, {5, 6}), party_at("p_absent", 0, {7, 8})};
  std::vector<Party> after = before;
  after[0].position = after[2].position = after[3].position = {-9.25, 30};
  after[1].yaw = 45;
  Report report;
  EXPECT_EQ(patch_party_source(source("( 1.0 , # east\n -2 )", "[]"), "parties.py", before, after, report),
            source("( -9.25 , # east\n 30 )", "[], 45"));
  EXPECT_THAT(test::warnings_of(report, "party_not_found"), testing::AllOf(HasSubstr("p_camp"), HasSubstr("p_absent")));
  const std::string whole = source("(1, 2)", "[]");
  for (size_t size = 0; size < whole.find("170"); ++size)
    EXPECT_EQ(patch_party_source(whole.substr(0, size), "cut.py", before, after, report), whole.substr(0, size));
}

TEST_F(WorldMaps, SavingCarriesMovesIntoTheModulesSource) {
  write_file(folder / "parties.txt", "partiesfile version 1\n1 1\n" + party("inn", 0x400, 11));
  write_file(folder / "parties.py", std::string("parties = [('inn','Inn',0,0,0,0,0,0,0,(11, 5),[])]\n"));
  const MapRef map = with_parties_reseated(*open(small_map, "map.txt", {.parties = folder / "parties.py"}),
                                           Reseating::stranded, report);
  saved(map, "new/map.txt");
  const DVec2 place = map->objects(report).at(0).place();
  EXPECT_TRUE(at(map, place.x, place.y).walkable.value());
  EXPECT_EQ(read_text_file(folder / "parties.py"),
            fmt::format("parties = [('inn','Inn',0,0,0,0,0,0,0,({}, {}),[])]\n", place.x, place.y));
}

TEST(Thinning, KeepsRidgesRiversAndTheOutlineAndStaysWelded) {
  const auto ridge = [](DVec2 at) {
    const double hills = at.x > 20 ? 0.6 * std::sin((at.x - 20) / 4) * std::sin(at.y / 4) : 0;
    return hills + 6 / (1 + std::pow((at.x - 45) / 2, 2));
  };
  const WorldMesh fine = coded(grid_mesh(60, 1, ridge), [](DVec2 at) {
    return at.x < 20 ? water : std::abs(at.y - 30 - 4 * std::sin(at.x / 5)) < 1.5 ? river : plain;
  });
  Report report;
  const Ground ground(thinned(fine, 500, report));
  EXPECT_THAT(ground.triangle_count(), testing::AnyOf(499U, 500U));
  EXPECT_EQ(land_parts(ground), 2U);
  EXPECT_THAT(connected_groups(ground.triangles(), [](int32_t) { return true; }), testing::Each(0));
  double area = 0;
  for (uint32_t face = 0; face < ground.triangle_count(); ++face) {
    EXPECT_GT(ground.area(face), 0);
    area += ground.area(face);
  }
  EXPECT_NEAR(area, 3600, 1e-6);
  for (const DVec3& vertex : fine.vertices) ASSERT_NEAR(ground.at(vertex)->height, vertex.z, 0.3);
  EXPECT_LT(std::ranges::count(ground.triangles(), water, &Triangle::code), 80);
}

TEST_F(WorldMaps, AnAdaptiveMapCoversAndFencesThePlayArea) {
  write_file(folder / "module.ini", std::string("map_min_x = -50\nmap_max_x = 50\nmap_min_y = -30\nmap_max_y = 30\n"));
  WorldMesh mesh = grid_mesh(40, 1);
  for (DVec3& vertex : mesh.vertices) vertex -= DVec3(20, 20, 0);
  const Ground ground(campaign_mesh(mesh, folder.path(), {.max_faces = 300}, report));
  EXPECT_GT(ground.plan().high.x, 50);
  EXPECT_EQ(ground.at({0, 0})->code, plain);
  for (const DVec2 edge : {DVec2(50, 3), DVec2(-50, -9), DVec2(7, 30), DVec2(-22, -30)})
    EXPECT_EQ(ground.at(edge)->code, mountain);
}

}  // namespace
}  // namespace orogen::mb
