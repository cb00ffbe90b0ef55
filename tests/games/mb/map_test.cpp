#include "world_maps.h"

namespace orogen::mb {
namespace {

using test::codes_of;

TEST_F(WorldMaps, ProbesFacesEdgesAndWater) {
  const MapRef map = open(small_map);
  EXPECT_EQ(map->info(report).details["faces_by_code"].to_json(),
            Value::object({{"2", 1}, {"3", 2}, {"8", 2}}).to_json());
  EXPECT_NEAR(map->probe({16, 7}, {}, report).height.value(), 2, 1e-6);
  EXPECT_EQ(map->probe({20, 0}, {}, report).surface, "steppe");
  EXPECT_EQ(map->probe({11, 2}, {}, report).liquid.value().kind, LiquidKind::water);
  EXPECT_FALSE(map->probe({20.01, 0}, {}, report).height);
  EXPECT_FALSE(map->probe({16, 7}, 1.5, report).height);
  EXPECT_EQ(map->cells(), (GridSize{20, 10}));
  EXPECT_EQ(map->sample({20, 0, {0, 0}}, report).heights[0], 3);
}

TEST_F(WorldMaps, AnEditRewritesOnlyTheHeightsThatChange) {
  const MapRef edited =
      open(small_map)->with(heights([](DVec2 at, double z) { return at == DVec2(20, 0) ? 1e-5 : z; }), report);
  EXPECT_EQ(saved(edited), replaced(small_map, "20 0 3", "20 0 0.000010"));
}

TEST_F(WorldMaps, ReadsAnySpellingAndKeepsIt) {
  std::string wide = "\xFF\xFE";
  for (const char c : small_map) (wide += c) += '\0';
  for (const std::string& text :
       {wide, "\ufeff" + std::string(small_map), replaced(small_map, "\r\n", "\r"), replaced(small_map, " ", "\t"),
        replaced(small_map, "\r\n", " "), replaced(small_map, ".", ","), replaced(small_map, "10.0", "1E+001")}) {
    const MapRef map = open(text);
    EXPECT_EQ(map->info(report).bounds.max, (Point{20, 10, 3.0000001}));
    EXPECT_EQ(saved(map), text);
    EXPECT_EQ(open(saved(map->with(raising(1), report)))->info(report).bounds.min[2], 2);
  }
  EXPECT_THAT(test::warnings_of(report, "unreadable_number"), HasSubstr("map.txt:3"));
}

TEST_F(WorldMaps, ErrorsGiveTheLine) {
  EXPECT_THAT(refusal(replaced(small_map, "0 5 4", "0 5 8")), HasSubstr("map.txt:12: index 8 is out of range"));
  EXPECT_THAT(refusal("9" + std::string(small_map.substr(1))),
              HasSubstr("map.txt:1: the count says 9 vertices, but 8 follow"));
  EXPECT_THAT(refusal(replaced(small_map, "\n5\r", "\n4\r")),
              HasSubstr("map.txt:10: the count says 4 faces, but 5 follow"));
  EXPECT_THAT(refusal(replaced(small_map, "12 0 1", "12 O 1")), HasSubstr("map.txt:4: `O`"));
  EXPECT_THAT(refusal("4000000000 1 2"), HasSubstr("cannot hold"));
}

TEST_F(WorldMaps, OddFacesAreKeptWithWarnings) {
  const std::string odd = replaced(replaced(small_map, "3 0 3 0 5 4", "14 0 3 0 4 5"), "1 2 6", "1 2 3");
  EXPECT_EQ(saved(open(odd)), odd);
  EXPECT_THAT(codes_of(open(replaced(odd, "1 2 3", "1 2 2"))->check(report)),
              testing::ElementsAre("clockwise_face", "degenerate_face", "polygon_face", "unknown_code"));
  EXPECT_THAT(test::warnings_of(report, "unknown_code"), HasSubstr("14"));
}

TEST_F(WorldMaps, ConcavePolygonsAreCutInside) {
  const MapRef map = open("4 0 0 0  4 2 0  0 4 0  2 2 1  1 3 0 4 0 1 2 3");
  EXPECT_TRUE(map->probe({3, 2}, {}, report).height);
  EXPECT_FALSE(map->probe({1, 2}, {}, report).height);
}

TEST_F(WorldMaps, CheckFindsStrandedSettlementsUntilABridgeIsPainted) {
  write_file(folder / "Module.INI",
             "# map_min_x = -900\nmap_min_x=0\nmap_max_x = 20,5 # east\nmap_min_y = 0\nmap_max_y\t= 10");
  write_file(folder / "parties.txt", "partiesfile version 1\n5 5\n" + party("{!}Old_Town", 0x2400, 2) +
                                         party("Farm", 0x400, 7) + party("Mill", 0x400, 11) +
                                         party("Fort", 0x1400, 15) + party("Gone", 0x500, 99));
  const std::vector<Finding> findings = open(small_map)->check(report);
  EXPECT_THAT(codes_of(findings),
              testing::ElementsAre("polygon_face", "small_mesh", "settlement_blocked", "settlement_cut_off"));
  EXPECT_EQ(findings.back().file, "parties.txt:9");
  const MapRef bridged = open(replaced(small_map, "8 0 3", "7 0 3"));
  EXPECT_THAT(codes_of(bridged->check(report)), testing::ElementsAre("polygon_face", "small_mesh"));

  const SceneRef scene = bridged->scene(report);
  EXPECT_EQ(scene->info().places.at(0).name, "Old Town");
  std::vector<std::string> models;
  for (const Instance& instance : scene->load(0, report).instances) models.push_back(instance.model->name);
  EXPECT_EQ(scene->load(1, report).instances.at(0).model->name, "edge");
  EXPECT_THAT(models, testing::ElementsAre("land", "water", "town", "village", "village", "castle", "bridge"));
}

TEST_F(WorldMaps, DamagedPartiesAreOnlyAWarning) {
  write_file(folder / "parties.txt", "partiesfile version 1\n2 2\n" + party("Farm", 0x400, 7));
  EXPECT_EQ(open(small_map)->info(report).details["parties"].number(), 1);
  EXPECT_THAT(test::warnings_of(report, "bad_parties"),
              HasSubstr("parties.txt:2: the count of parties is 2, but 1 follow"));
}

TEST_F(WorldMaps, ObjGoesOutAndComesBackInEachConvention) {
  const std::string stock =
      saved(open(saved(open(replaced(small_map, "3 0 3 0 5 4", "21 0 3 0 5 4")), "a.obj"), "a.obj"));
  EXPECT_THAT(stock, HasSubstr("6\r\n3 0 3 0 1 5\r\n21 0 3 0 5 4\r\n"));
  for (const auto& [axes, vertex] : {std::pair(ObjAxes::y_up, "v 12.000000 1.000000 -10.000000"),
                                     std::pair(ObjAxes::z_up, "v 12.000000 10.000000 1.000000"),
                                     std::pair(ObjAxes::cartographer, "v -12.000000 1.000000 10.000000")}) {
    const std::string obj = saved(open(stock, "map.txt", {.obj_axes = axes}), "b.obj");
    EXPECT_THAT(obj, HasSubstr(vertex));
    EXPECT_EQ(replaced(saved(open(obj, "b.obj", {.obj_axes = axes})), "-0.0", "0.0"), replaced(stock, "-0.0", "0.0"));
  }
}

TEST_F(WorldMaps, ReadsObjAsEditorsSaveIt) {
  const MapRef map = open(
      "o Map\nv 0 0 0\nv 1 0 0\nv 1 0 -1\nv 0 0 -1\nvt 0 0\nusemtl Ocean.001\nf 1/1/1 2/1/1 \\\n3/1/1 4/1/1\n"
      "v 1 0 0\nv 2 0 0\nv 1 0 -1 # split\nusemtl water\nf -3//1 -2//1 -1//1\nusemtl forrest\nf 5 6 7\nusemtl ford\nf "
      "5 6 7\n",
      "a.obj");
  const Value details = map->info(report).details;
  EXPECT_EQ(details["vertices"].number(), 5);
  EXPECT_EQ(details["faces_by_code"], Value::object({{"0", 2}, {"3", 1}, {"7", 1}, {"15", 1}}));
  EXPECT_THAT(test::warnings_of(report, "unknown_material"), HasSubstr("did you mean forest?"));
  EXPECT_THAT(test::warnings_of(report, "material_name"), HasSubstr("deep_water"));
  EXPECT_THAT(refusal("v 0 0 0\nf 1 2 3", "a.obj"), HasSubstr("a.obj:2: `2`"));
}

TEST_F(WorldMaps, AnEditOfAnObjRewritesOnlyTheHeightsThatChange) {
  constexpr std::string_view obj =
      "mtllib a.mtl\r\nv 0 0 0\r\nv  2 \\\r\n0.50 0 1 0 0 # red\r\nv 0 0 -2\r\nv 2 .5 0#twin\r\nvt 0 0\r\n"
      "usemtl moss\r\nf 1/1 2/1 3/1\r\nf 1/1 4/1 3/1";
  write_file(folder / "a.mtl", "newmtl moss");
  const MapRef map = open(obj, "a.obj")->with(heights([](DVec2 at, double z) { return z + at.x; }), report);
  EXPECT_EQ(saved(map, "new/b.obj"), replaced(replaced(obj, "0.50", "2.500000"), " .5 ", " 2.500000 "));
  EXPECT_EQ(read_text_file(folder / "new/a.mtl"), "newmtl moss");
}

TEST_F(WorldMaps, ANewMapIsWeldedCounterClockwiseAndCoversTheStockPlayArea) {
  const auto hills = [](double x, double y, double) {
    return hash01(static_cast<int>(x), static_cast<int>(y)) + (x - 72) / 20 - 0.5;
  };
  Terrain terrain = test::terrain_of({144, 144}, hills, 0);
  std::ranges::fill(std::span(terrain.surfaces).last(145 * 10),
                    terrain.surface_index({SurfaceClass::snow, "snow_forest"}));
  game().create(*plane_for(game(), std::move(terrain)), folder / "map.txt", {}, report);
  const MapRef map = game().open(folder.path(), {}, {}, report);
  EXPECT_THAT(codes_of(map->check(report)), testing::IsEmpty());
  EXPECT_EQ(map->info(report).bounds.min, (Point{-198, -198, 0}));
  EXPECT_EQ(map->probe({-150, 0}, {}, report).surface, "water");
  EXPECT_EQ(map->probe({150, 190}, {}, report).surface, "snow_forest");
  MapText text;
  const WorldMesh mesh = read_map_text(read_file(folder / "map.txt"), "", text);
  EXPECT_EQ(mesh.faces.size(), 41472U);
  const std::vector<int> groups = connected_groups(mesh.triangles(), [](int32_t) { return true; });
  EXPECT_EQ(std::ranges::count(groups, groups[0]), 41472);
  const SceneRef scene = map->scene(report);
  size_t instances = 0;
  for (RegionId id = 0; id < scene->info().regions.size(); ++id) instances += scene->load(id, report).instances.size();
  EXPECT_GT(instances, 1000U);  // Trees.
}

TEST_F(WorldMaps, RealMapsMatchAnIndependentReader) {
  SKIP_WITHOUT_CORPUS();
  for (const auto& module : std::filesystem::directory_iterator(test::corpus() / "mb")) {
    const Value want = Value::from_json(read_text_file(module.path() / "expected.json"), "expected.json");
    const MapRef map = game().open(module.path(), {}, {}, report);
    EXPECT_EQ(map->info(report).details["faces_by_code"], want["faces_per_terrain_code"]);
    EXPECT_EQ(map->info(report).details["settlements"].number(), want["settlement_count"].number());
    EXPECT_TRUE(saved(map, module.path().filename() / "map.txt") == as_text(read_file(module.path() / "map.txt")));
    EXPECT_EQ(open(saved(map, "a.obj"), "a.obj")->info(report).details["vertices"], want["vertex_count"]);
  }
}

}  // namespace
}  // namespace orogen::mb
