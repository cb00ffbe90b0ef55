// Cliffs, ramps, caves and doodads, and the models that they are made of.
#include "games/wc3/drawn.h"
#include "games/wc3/scene/build_edge.h"

namespace orogen::wc3 {
namespace {

TEST_F(Drawn, CliffModelsAreNamedTurnedAndFittedToTheRelief) {
  EXPECT_EQ(cliff_name({3, 3, 2, 2}), "AABB");
  W3e terrain = layered({"33", "44"});
  terrain.at(1, 0).height = terrain.at(1, 1).height = ground_level + 400;
  terrain.at(0, 0).variations = 7 << 5;
  show(terrain);
  EXPECT_NEAR(hit({0.3F, 0.1F}).position.z, 256 + 30, 0.01);
  EXPECT_NEAR(hit({0.8F, 0.9F}).position.z, 128 + 80, 0.01);
  EXPECT_EQ(stage_of(hit({0.3F, 0.1F})).alpha.scale, 1 - 2 / 16.0F);  // The highest variation of AABB.
  EXPECT_EQ(hits({0.3F, 0.1F}).size(), 1U);
}

TEST(Cliffs, VariationsAgreeWithTheGamesTables) {
  SKIP_WITHOUT_CORPUS();
  for (const std::string folder : {"Cliffs", "CityCliffs"}) {
    const Slk table(read_file(test::corpus() / "wc3/slk" / (folder + ".slk")), folder);
    for (int code = 1; code < 81; ++code) {
      const std::string name = cliff_name({code % 3, code / 3 % 3, code / 9 % 3, code / 27});
      if (name == "AAAA") continue;
      EXPECT_EQ(highest_cliff_variation(folder, name), table.row(name)->number("variations")) << folder << name;
    }
  }
}

const std::vector<std::string> terraces{"3333333333", "3443333553", "33ddd33333", "22ccc22dd3", "22ccc22cc2",
                                        "2222222cc2", "2102dcc222", "2112dcc322", "2223dcc232", "2222222222"};

TEST_F(Drawn, RampsRunBothWaysAndMeetTheirFlanks) {
  show(layered({"33333", "3ddd3", "2ccc2", "2ccc2"}));
  EXPECT_NEAR(hit({0.999F, 1.001F}).position.z, 64, 0.5);
  EXPECT_NEAR(hit({3.001F, 0.5F}).position.z, 32, 0.5);
  EXPECT_NEAR(hit({0.01F, 1.9F}).position.z, 128, 0.5);
  show(layered({"322", "dcc", "dcc", "322"}));
  EXPECT_NEAR(hit({1.5F, 0.999F}).position.z, 32, 0.5);
  EXPECT_NEAR(hit({0.5F, 2.001F}).position.z, 96, 0.5);
  EXPECT_THAT(hit({1.5F, 0.9F}).part->material->name, HasSubstr("cliff0"));
}

TEST_F(Drawn, BuiltInCliffsAndRampsHaveNoCracks) {
  data = {};
  for (const char* cliff : {"CLgr", "CYsq"}) {
    W3e terrain = layered(terraces);
    terrain.cliff_tiles = {cliff};
    for (size_t i = 0; i < terrain.corners.size(); ++i) terrain.corners[i].height += hash(i, 0) % 120;
    show(terrain);
    int leaks = 0;
    for (int i = 0; i < 6000; ++i) {
      // A ray that slips through a crack meets nothing, since the cut sides face outwards.
      const Vec2 point = Vec2(hash01(i, 1), hash01(i, 2)) * 7.0F + 1.0F;
      const Vec3 way = glm::normalize(Vec3(hash01(i, 3) - 0.5F, hash01(i, 4) - 0.5F, -0.6F));
      const Vec3 target(point * cell_size, *map->probe(point * cell_size, {}, report).height);
      leaks += pick(regions, {target - way * 2000.0F, way}) ? 0 : 1;
    }
    EXPECT_EQ(leaks, 0) << cliff;
    for_each_point({1, 1}, {9, 9}, [&](glm::ivec2 at) {
      EXPECT_NEAR(hit(Vec2(at) + Vec2(0.002F, 0.001F)).position.z, *map->probe(at * 128, {}, report).height, 1.5);
    });
  }
  EXPECT_TRUE(report.warnings().empty());
}

TEST_F(Drawn, TheAbyssCliffPaintsLowCornersWithItsGroundAndHighOnesWithItsUpperTile) {
  show(outland(layered({"22", "22", "22", "00", "00", "00"})));
  EXPECT_EQ(atlas_cell({0.5F, 1.4F}, "Oaby"), 12);
  EXPECT_EQ(atlas_cell({0.5F, 3.4F}, "Osmb"), 3);
  EXPECT_EQ(hits({0.5F, 3.4F}).size(), 2U);
}

// A slope of relief, with a cliff two layers high across a 3x3 footprint at cell (12, 160).
W3e cave_terrain() {
  W3e terrain = blank_w3e({20, 170});
  terrain.origin = {-6144, -8192};
  terrain.ground_tiles = {"Ldrt"};
  for_each_corner(terrain.cells, [&](glm::ivec2 at) {
    terrain.at(at.x, at.y) = {
        .height = static_cast<uint16_t>(ground_level + 4 * 144 + (at.x - 15) * 18 + (at.y - 163) * 20),
        .cliff_and_layer = static_cast<uint8_t>(at.y >= 162 ? 5 : 3)};
  });
  return terrain;
}

Files caves_at(const std::vector<glm::ivec2>& cells) {
  Placements doodads;
  for (const glm::ivec2 cell : cells) doodads.special.push_back({"YCr2", 0, cell});
  return {{"war3map.doo", write_doodads(doodads, true)}};
}

TEST_F(Drawn, CaveVerticesFollowRawHeightAndKeepStackedWalls) {
  show(cave_terrain(), caves_at({{12, 160}, {3, 160}}));
  ASSERT_EQ(instances("cave").size(), 2U);
  const Instance cave = *instances("cave")[0];
  const Mesh& mesh = cave.model->mesh;
  const auto world = [](const Instance& of, size_t from_end) {
    return Vec3(of.transform * Vec4(of.model->mesh.positions.end()[-static_cast<ptrdiff_t>(from_end)], 1));
  };
  EXPECT_EQ(Vec3(cave.transform[3]), Vec3(-4416, 12480, *map->probe({-4416, 12480}, {}, report).height));
  EXPECT_EQ(world(cave, 2), Vec3(-4224, 12672, 528));
  EXPECT_EQ(world(cave, 1), Vec3(-4224, 12672, 272));
  EXPECT_NEAR(hit({13.1F, 160.6F}).position.z, 128 + 144 - 1.9 * 4.5 - 2.4 * 5, 0.01);
  EXPECT_EQ(cave.model->bounds.transformed(cave.transform).max.z, 528);
  EXPECT_LT(glm::distance(mesh.normals.back(), Landform(cave_terrain()).normal({15, 163})), 1e-6);
  // The second copy of the shared model knows nothing of the first.
  EXPECT_EQ(world(*instances("cave")[1], 2).z, 528 - 9 * 4.5F);

  ASSERT_EQ(mesh.uv_sets.size(), 2U);
  EXPECT_EQ(mesh.uv_sets, stand_in::cave().geosets[0].uv_sets);
  const Hit roof = hit({13.1F, 162.6F});
  EXPECT_THAT(stage_of(roof).frames[0]->name, HasSubstr("cliff0"));
  EXPECT_EQ(stage_of(roof).coords.uv_set, 0);
  EXPECT_EQ(stage_of(roof, 1).coords.uv_set, 1);
  EXPECT_EQ(stage_of(roof, 1).alpha_test.threshold, 0.75F);

  show(map->with(reshaping([](double, double, double z) { return z + 1; }), report));
  EXPECT_EQ(world(*instances("cave")[0], 2).z, 528 + 128);
  EXPECT_EQ(world(cave, 2).z, 528);
}

TEST_F(Drawn, ACaveReplacesItsWholeFootprintAndIsClippedAtTheEdge) {
  show(cave_terrain(), caves_at({{12, 160}, {19, 169}, {-2, -2}, {INT32_MAX, 5}, {INT32_MIN, INT32_MIN}}));
  for_each_point({11, 159}, {16, 164}, [&](glm::ivec2 cell) {
    const std::vector<Hit> all = hits(Vec2(cell) + Vec2(0.4F, 0.6F));
    ASSERT_EQ(all.size(), 1U);
    EXPECT_EQ(all[0].instance == instances("cave")[1], glm::clamp(cell, {12, 160}, {14, 162}) == cell);
  });
  EXPECT_EQ(instances("cave").size(), 3U);
  data = {};  // With no model, the cliffs stay.
  show(cave_terrain(), caves_at({{12, 160}}));
  EXPECT_FALSE(hits({13.4F, 161.6F}).empty());
}

TEST(Mdx, EveryVersionKeepsEachUvSet) {
  for (const int version : {800, 900, 1000, 1100, 1200}) {
    Mdx cave = stand_in::cave();
    cave.version = version;
    const Mdx back = read_mdx(stand_in::mdx(cave), "cave");
    EXPECT_EQ(back.geosets.at(0).uv_sets, cave.geosets[0].uv_sets);
    EXPECT_EQ(back.materials.at(0).layers.at(1).coord_id, 1U);
    EXPECT_EQ(back.materials.at(0).layers.at(1).texture, 1U);
  }
}

TEST(Mdx, RejectsMismatchedAndMissingUvSets) {
  Mdx cave = stand_in::cave();
  Bytes bytes = stand_in::mdx(cave);
  bytes[as_text(bytes).find("UVAS") + 4] = 3;
  EXPECT_THAT(error_of([&] { read_mdx(bytes, "cave.mdx"); }), HasSubstr("UVBS"));
  cave.geosets[0].uv_sets[1].pop_back();
  EXPECT_THAT(error_of([&] { read_mdx(stand_in::mdx(cave), "cave.mdx"); }), HasSubstr("169 coordinates for 170"));
}

TEST_F(Drawn, LayersKeepTheirBlendAndOneWithNoUvSetIsSkipped) {
  const Assets assets(nullptr, 'L', data, report);
  Mdx model = stand_in::cave();
  model.textures[0].replaceable_id = 1;
  model.materials[0].layers = {
      {.coord_id = 2},
      {.filter = Mdx::Filter::add, .shading = Mdx::Layer::two_sided},
      {.filter = Mdx::Filter::blend, .shading = Mdx::Layer::unlit, .texture = 1, .alpha = 0.5F}};
  const MaterialRef material = ModelLibrary(assets).convert(model, "m.mdx", {}, report)->parts.at(0).material;
  const std::vector<Stage>& stages = std::get<Stages>(material->shading).stages;
  ASSERT_EQ(stages.size(), 2U);
  EXPECT_THAT(warnings_of(report, "bad_model"), HasSubstr("UV set 2 of 2"));
  EXPECT_THAT(stages[0].frames[0]->name, HasSubstr("teamcolor00"));
  EXPECT_EQ(stages[0].blend, blend_add);
  EXPECT_TRUE(stages[1].blend == blend_alpha && stages[1].alpha.scale == 0.5F && !stages[1].sunlit);
  EXPECT_TRUE(material->sides == Sides::both && material->sort > sort_blended);
}

TEST(Mdx, RealModelsMatchAnIndependentReader) {
  SKIP_WITHOUT_CORPUS();
  const Path root = test::corpus() / "wc3";
  const Value expected = Value::from_json(read_text_file(root / "expected.json"), "expected.json");
  Report report;
  Vfs data;
  data.mount(memory_archive("game", {{"Textures/BTNtempW.blp", stand_in::plain(Rgba(9))},
                                     {"Textures/white.blp", stand_in::plain(Rgba(255))}}));
  const Assets assets(open_folder(root / "mdx"), 'L', data, report);
  for (const auto& [name, want] : expected["mdx"].members()) {
    const Mdx model = read_mdx(read_file(root / name), name);
    ASSERT_EQ(model.geosets.size(), want["geosets"].items().size()) << name;
    EXPECT_EQ(model.textures.at(0).path, want["textures"][0][1].text());
    EXPECT_EQ(model.geosets[0].indices.size(), want["geosets"][0]["triangles"].number() * 3);
    EXPECT_EQ(model.geosets[0].uv_sets.size(), want["geosets"][0]["uv_sets"].number());
    EXPECT_FALSE(ModelLibrary(assets).convert(model, name, {art::ground_texture({})}, report)->parts.empty()) << name;
  }
}

TEST_F(Drawn, DoodadsShareTheirModelAndTreesHaveOneBuiltIn) {
  Writer changes;  // One new destructable, made from the tree.
  changes.array(std::array{2, 0, 1});
  changes.tag("LTltB000");
  changes.array(std::array{1, 0x66787462, 3});
  changes.c_string("ReplaceableTextures\\Water\\Water01");
  changes.i32(0);
  const Placements doodads{{{.id = "LTlt", .variation = 1, .position = {64, 64, 5}},
                            {.id = "LTlt", .variation = 1, .position = {10, 10, 0}, .scale = Vec3(2)},
                            {.id = "LTlt", .life = 0},
                            {.id = "B000"}}};
  const Files files{{"war3map.doo", write_doodads(doodads, true)}, {"war3map.w3b", changes.take()}};
  show(layered({"22", "22"}), files);
  const std::vector<const Instance*> trees = instances("tree");
  ASSERT_EQ(trees.size(), 3U);
  EXPECT_EQ(trees[0]->model, trees[1]->model);
  EXPECT_THAT(trees[0]->model->name, HasSubstr("tree1.mdx"));
  EXPECT_EQ(trees[0]->model->parts.size(), 1U);  // Without the stump.
  EXPECT_EQ(trees[0]->model->parts[0].material->name, "trees/summer");
  EXPECT_THAT(trees[2]->model->parts[0].material->name, HasSubstr("water01"));
  EXPECT_EQ(trees[0]->transform[3], Vec4(64, 64, 5, 1));
  data = {};
  show(layered({"22", "22"}), files);
  EXPECT_EQ(instances("built-in/tree").size(), 3U);
}

}  // namespace
}  // namespace orogen::wc3
