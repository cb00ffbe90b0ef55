#include "games/wc3/fixtures.h"
#include "games/wc3/formats/w3i.h"
#include "games/wc3/scene/build_edge.h"
#include "games/wc3/scene/fringes.h"
#include "games/wc3/scene/kerbs.h"
#include "games/wc3/stand_in.h"
#include "image/dxt.h"
#include "scene/pick.h"

namespace orogen::wc3 {
namespace {

using stand_in::Files;

const Path& install() {
  static const ScratchFolder folder;
  static const bool written = (stand_in::write_install(folder.path()), true);
  EXPECT_TRUE(written);
  return folder.path();
}

const Stage& stage_of(const Hit& hit, size_t index = 0) {
  return std::get<Stages>(hit.part->material->shading).stages.at(index);
}

void flood(W3e& terrain) {
  for (Corner& corner : terrain.corners) corner.flags |= Corner::water_bit;
}

class Drawn : public testing::Test {
 protected:
  Drawn() { mount_install(install(), data, report); }

  void show(const W3e& terrain, Files imports = {}) {
    imports["war3map.w3e"] = write_w3e(terrain);
    const Path path = folder / fmt::format("{}.w3x", ++maps);
    stand_in::write_archive(path, imports);
    show(open_map(path, report, data));
  }
  void show(MapRef shown) {
    map = std::move(shown);
    scene = map->scene(report);
    regions.clear();
    for (RegionId id = 0; id < scene->info().regions.size(); ++id) {
      regions.push_back(std::make_shared<Region>(scene->load(id, report)));
    }
  }
  // From above, at a point in cells.
  std::vector<Hit> hits(Vec2 point, bool props = false) {
    return pick_all(regions, {{Vec2(map->frame().to_world(point)), 5000}}, {.props = props});
  }
  Hit hit(Vec2 point) { return hits(point).at(0); }
  Hit layer(Vec2 point, std::string_view tile) {
    const std::vector<Hit> all = hits(point);
    return all.at(std::ranges::find(all, tile, [](const Hit& at) { return at.part->material->name; }) - all.begin());
  }
  // The atlas cell, counted row by row within its block, and 16 more in the second block.
  int atlas_cell(Vec2 point, std::string_view tile) {
    const Hit at = layer(point, tile);
    const glm::ivec2 cell = at.uv(0) * Vec2(stage_of(at).frames[0]->columns, 4);
    return cell.x / 4 * 16 + cell.y * 4 + cell.x % 4;
  }
  std::vector<const Instance*> instances(std::string_view name) {
    std::vector<const Instance*> found;
    for (const RegionRef& region : regions) {
      for (const Instance& instance : region->instances) {
        if (instance.model->name.find(name) != std::string::npos) found.push_back(&instance);
      }
    }
    return found;
  }

  ScratchFolder folder;
  Report report;
  Vfs data;
  int maps = 0;
  MapRef map;
  SceneRef scene;
  std::vector<RegionRef> regions;
};

W3e outland(W3e terrain) {
  terrain.tileset = 'O';
  terrain.ground_tiles = {"Odrt", "Osmb", "Oaby"};
  terrain.cliff_tiles = {"COrd"};
  return terrain;
}

TEST_F(Drawn, AtlasCellsFollowTheShapeAndNotThePixels) {
  W3e terrain = layered({"222222", "222222"});
  const std::array variations{0, 5, 15, 16, 17};
  for (int x = 0; x < 5; ++x) terrain.at(x, 0).variations = variations[x];
  for (const int height : {64, 256, 512}) {
    for (const bool wide : {false, true}) {
      show(terrain, {{"TerrainArt/StandIn/Ldrt.blp", stand_in::palette_blp(stand_in::atlas(Rgba(255), height, wide))}});
      std::vector<int> cells(5);
      for (int x = 0; x < 5; ++x) cells[x] = atlas_cell({x + 0.99F, 0.01F}, "Ldrt");
      EXPECT_EQ(cells, (wide ? std::vector{16, 21, 31, 15, 0} : std::vector{0, 15, 15, 15, 15}));
      EXPECT_EQ(stage_of(hit({0.5F, 0.4F})).frames[0]->image.height, height);
    }
  }
}

TEST_F(Drawn, HigherTilesAndThenBlightBlendOverTheLowest) {
  W3e terrain = layered({"222", "222", "222"});
  terrain.at(1, 1).flags = 2;
  terrain.at(0, 0).flags = Corner::blight_bit;
  show(terrain);
  EXPECT_EQ(atlas_cell({0.5F, 1.4F}, "Lgrs"), 1);
  EXPECT_EQ(atlas_cell({1.5F, 1.4F}, "Lgrs"), 2);
  EXPECT_EQ(atlas_cell({0.5F, 0.4F}, "Lgrs"), 4);
  EXPECT_EQ(atlas_cell({1.5F, 0.4F}, "Lgrs"), 8);
  EXPECT_EQ(atlas_cell({0.5F, 0.4F}, "blight"), 2);
  EXPECT_LT(layer({0.5F, 0.9F}, "Lgrs").uv(0).y, layer({0.5F, 0.1F}, "Lgrs").uv(0).y);  // The top faces north.
  EXPECT_TRUE(stage_of(layer({0.5F, 0.4F}, "Ldrt")).blend.replaces());
  EXPECT_EQ(stage_of(layer({0.5F, 0.4F}, "Lgrs")).blend, blend_alpha);
  EXPECT_GT(layer({0.5F, 0.4F}, "blight").part->material->order, layer({0.5F, 0.4F}, "Lgrs").part->material->order);
  EXPECT_TRUE(report.warnings().empty());
}

TEST(BuiltInTiles, AFringeIsCompleteAtTheCellsEdges) {
  for (const char* id : {"Lgrs", "Oaby", "Bdsr"}) {
    const art::Look& look = find_stock_tile(id)->look;
    const float softness = fringe_of(look).softness;
    const TextureRef texture = fringed_texture(look);
    const auto [least, most] = std::ranges::minmax(texture->image.pixels, {}, [](Rgba texel) { return texel.a; });
    EXPECT_GE(to_color(least).a - softness, 0) << id;
    EXPECT_LE(to_color(most).a + softness, 1) << id;
    EXPECT_GT(most.a - least.a, 20) << id << " is ragged";
  }
}

TEST(BuiltInTiles, KerbsAreCompleteAtTheCellsEdges) {
  const TextureRef atlas = kerb_atlas(find_stock_tile("Ysqd")->look, 128);
  for_each_cell({4, 4}, [&](glm::ivec2 cell) {
    const glm::ivec2 south = kerb_piece(3, cell) * 128;
    const glm::ivec2 west = kerb_piece(10, cell) * 128;
    for (int i = 0; i < 128; ++i) {
      ASSERT_EQ(atlas->image.at(south.x + i, south.y).a, 0);
      ASSERT_EQ(atlas->image.at(south.x + i, south.y + 127).a, 255);
      ASSERT_EQ(atlas->image.at(west.x, west.y + i).a, 255);
      ASSERT_EQ(atlas->image.at(west.x + 127, west.y + i).a, 0);
    }
  });
}

TEST_F(Drawn, ABuiltInTileTellsItsFringeWhichCornerItCovers) {
  data = {};
  W3e terrain = layered({"222", "222", "222"});
  terrain.at(1, 1).flags = 2;
  show(terrain);
  const auto corners = [&](Vec2 point, std::string_view tile) {
    const Hit at = layer(point, tile);
    return at.instance->model->mesh.colors.at(at.corners.x).a;
  };
  EXPECT_EQ(corners({0.5F, 0.4F}, "Lgrs"), Fringe::top_right);
  EXPECT_EQ(corners({1.5F, 0.4F}, "Lgrs"), Fringe::top_left);
  EXPECT_EQ(corners({0.5F, 1.4F}, "Lgrs"), Fringe::bottom_right);
  EXPECT_EQ(corners({1.5F, 1.4F}, "Lgrs"), Fringe::bottom_left);
  EXPECT_EQ(corners({1.5F, 1.4F}, "Ldrt"), 15);
  // The dirt's corners are shared, and each cell of grass has its own.
  EXPECT_EQ(hit({0.5F, 0.4F}).instance->model->mesh.positions.size(), 9U + 16);
}

TEST_F(Drawn, TheTilesetArchiveLiesBetweenImportsAndBaseData) {
  const W3e cliff = layered({"33", "22"});
  const auto source = [&] { return stage_of(hit({0.5F, 0.4F})).frames[0]->source; };
  show(cliff);
  EXPECT_THAT(source(), HasSubstr("War3.mpq/replaceabletextures/cliff/cliff0.blp"));
  show(outland(cliff));
  EXPECT_THAT(source(), HasSubstr("War3x.mpq/O.mpq/replaceabletextures/cliff/cliff1.blp"));
  show(outland(cliff), {{"ReplaceableTextures/Cliff/Cliff1.tga", encode_tga(Image(4, 4), true)}});
  EXPECT_THAT(source(), HasSubstr(".w3x/replaceabletextures/cliff/cliff1.tga"));
  data.mount(memory_archive("early", {{"ReplaceableTextures/Cliff/L_Cliff0.blp", stand_in::plain(Rgba(9))}}));
  show(cliff);
  EXPECT_THAT(source(), HasSubstr("l_cliff0.blp"));
}

TEST(Install, LaterPatchesWinAndExtractedFoldersWork) {
  const ScratchFolder folder;
  Report report;
  for (const char* name : {"war3.mpq", "War3Patch.MPQ", "War3x.mpq", "War3xLocal.mpq"}) {
    stand_in::write_archive(folder / "classic" / name, {{"a", to_bytes(name)}});
  }
  Vfs classic;
  ASSERT_TRUE(mount_install(folder / "classic", classic, report));
  EXPECT_EQ(classic.find("a")->bytes, to_bytes("War3Patch.MPQ"));

  Writer dds;
  dds.tag("DDS ");
  dds.array(std::array<int, 19>{124, 0, 4, 4});
  dds.array(std::array<int, 12>{4, 0x31545844});
  write_dxt(dds, Dxt::dxt1, Image(4, 4));
  const Bytes image = dds.take();
  for (const std::string root : {"extracted/", "reforged/war3.w3mod/"}) {
    const std::string tileset = root + (root[0] == 'e' ? "O.mpq/" : "_tilesets/o.w3mod/");
    write_file(folder / (root + "TerrainArt/Terrain.slk"), stand_in::slk({"tileID"}));
    write_file(folder / (root + "Cliff.blp"), stand_in::plain(Rgba(0)));
    write_file(folder / (tileset + "Cliff.dds"), image);
    Vfs data;
    data.mount(open_folder(folder / root.substr(0, root.find('/'))));
    EXPECT_EQ(Assets(nullptr, 'O', data, report).texture("cliff.blp", "", report)->image.width, 4);
    EXPECT_EQ(Assets(nullptr, 'L', data, report).texture("cliff.tif", "", report)->image.width, 8);
  }
  EXPECT_FALSE(mount_install(folder / "extracted", classic, report));
  EXPECT_TRUE(report.warnings().empty());

  write_file(folder / "casc/.build.info", "Branch!STRING:0|CDN Path!STRING:0\neu|tpr/war3\n");
  EXPECT_TRUE(mount_install(folder / "casc", classic, report));
  EXPECT_THAT(warnings_of(report, "casc_install"), HasSubstr("Extract"));
}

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

TEST_F(Drawn, WaterFollowsItsRowOfTheTable) {
  W3e terrain = layered({"1112", "1112"});
  flood(terrain);
  show(terrain, {{"war3map.w3i", write_w3i({.flags = W3i::water_tint_flag, .water_tint = {255, 0, 255, 255}})}});
  const Hit water = hit({0.5F, 0.4F});
  EXPECT_EQ(water.position.z, -64);
  EXPECT_EQ(map->probe({64, 64}, {}, report).liquid->height, -64);
  EXPECT_EQ(water.instance->model->mesh.depths.at(water.corners[0]), 64);
  EXPECT_EQ(water.instance->model->mesh.colors.at(water.corners[0]), Rgba(100, 0, 200, 200));
  EXPECT_FALSE(water.part->material->liquid.value().keeps_own_look);
  const Stage& stage = stage_of(water);
  EXPECT_TRUE(stage.blend == blend_alpha && stage.sunlit && !stage.depth_write);
  for (const auto& [seconds, frame] : {std::pair{0.0, "00"}, {0.15, "01"}, {0.39, "03"}, {0.41, "00"}}) {
    EXPECT_THAT(frame_at(stage, seconds)->name, testing::EndsWith(frame));
  }
  EXPECT_EQ(hits({2.1F, 0.4F}, true).at(0).part->material->name, "built-in/foam");

  const WaterStyle style = read_water_style(Assets(nullptr, 'L', data, report), 'L', report);
  EXPECT_EQ(to_rgba(style.color_at(-5)), Rgba(250, 250, 250, 0));
  EXPECT_EQ(to_rgba(style.color_at(10)), Rgba(250, 250, 250, 0));
  EXPECT_EQ(to_rgba(style.color_at(37)), Rgba(175, 200, 225, 100));
  EXPECT_EQ(to_rgba(style.color_at(68)), Rgba(30, 80, 130, 230));
  EXPECT_EQ(to_rgba(style.color_at(900)), Rgba(10, 60, 110, 250));
}

TEST_F(Drawn, OutlandsWaterIsTheBlackAbyss) {
  W3e terrain = outland(layered({"00", "00"}));
  flood(terrain);
  for (const bool has_table : {true, false}) {
    if (!has_table) data = {};
    show(terrain);
    const Hit abyss = hit({0.5F, 0.4F});
    EXPECT_EQ(abyss.position.z, -192);
    EXPECT_EQ(abyss.instance->model->mesh.colors.at(0), Rgba(0, 0, 0, 255));
    EXPECT_EQ(stage_of(abyss).frames.size(), 1U);
    EXPECT_TRUE(abyss.part->material->liquid->keeps_own_look);
  }
}

TEST_F(Drawn, WithNoRowOrNoFramesThereIsNoWater) {
  W3e terrain = layered({"11", "11"});
  flood(terrain);
  for (const char* row : {"ASha 45", "LSha 0"}) {
    show(terrain, {{"TerrainArt/Water.slk", stand_in::slk({"waterID numTex", row})}});
    EXPECT_FALSE(hit({0.5F, 0.4F}).part->material->liquid);
    EXPECT_EQ(map->probe({64, 64}, {}, report).liquid->height, 0);
  }
  EXPECT_THAT(warnings_of(report, "no_water"), testing::AllOf(HasSubstr("LSha is missing"), HasSubstr("numTex 0")));
}

TEST_F(Drawn, AMissingWaterColumnOrFrameFallsBackAlone) {
  W3e terrain = layered({"1112", "1112"});
  flood(terrain);
  Mdx shore = stand_in::tree();
  shore.textures[0] = {.path = "Trees\\Summer.blp"};
  show(terrain, {{"TerrainArt/Water.slk",
                  stand_in::slk({"waterID alphaMode lighting numTex shoreDir shoreSFile", "LSha 1 0 5 Own Surf"})},
                 {"Own/Surf/Surf0.mdx", stand_in::mdx(shore)}});
  const Hit water = hit({0.5F, 0.4F});
  EXPECT_NEAR(water.position.z, -89.6, 0.001);
  EXPECT_EQ(stage_of(water).frames_per_second, 15);
  EXPECT_EQ(stage_of(water).frames.at(4), stage_of(water).frames.at(3));
  EXPECT_THAT(warnings_of(report, "missing_texture"), HasSubstr("water04"));
  EXPECT_TRUE(stage_of(water).blend.target == BlendFactor::one && !stage_of(water).sunlit);
  EXPECT_EQ(hits({2.45F, 0.4F}, true).at(0).part->material->name, "trees/summer.blp");
}

TEST_F(Drawn, WhatIsBrokenOrUnknownGivesOneWarningAndBuiltInArt) {
  W3e terrain = layered({"33333", "22222", "22222", "22222"});
  terrain.ground_tiles = {"Ldro", "Eeek", "Lrok"};
  terrain.cliff_tiles = {"CLno"};
  terrain.at(0, 0).flags = 1;
  terrain.at(4, 0).flags = 2;
  terrain.at(2, 0).flags = 9;
  show(terrain, {{"TerrainArt/StandIn/Ldro.blp", to_bytes("BLP1 cut short")},
                 {"TerrainArt/StandIn/Lrok.blp", encode_tga(stand_in::atlas(Rgba(99), 30, false), true)},
                 {"Doodads/Terrain/Cliffs/CliffsBBAA0.mdx", to_bytes("MDLX")}});
  std::multiset<std::string> codes;
  for (const Warning& warning : report.warnings()) codes.insert(warning.code);
  EXPECT_THAT(codes, testing::ElementsAre("bad_model", "bad_texture", "unknown_tile", "unknown_tile"));
  EXPECT_THAT(stage_of(layer({0.3F, 0.2F}, "Ldro")).frames[0]->name, HasSubstr("built-in/stony"));
  EXPECT_THAT(stage_of(layer({3.7F, 0.2F}, "Lrok")).frames[0]->name, HasSubstr("standin/lrok"));
  EXPECT_NEAR(hit({1.3F, 2.95F}).position.z, 128, 0.01);
}

TEST_F(Drawn, AnIslandGetsOpenSeaAndOtherLandGetsCutSides) {
  W3e terrain = layered({"0000", "0330", "0330", "0000"});
  flood(terrain);
  show(terrain);
  EXPECT_NEAR(hits({-12.2F, 1.4F}, true).at(0).position.z, -64, 0.01);
  EXPECT_TRUE(hits({-3.2F, 1.4F}).empty());  // It is no part of an export.
  show(layered({"22", "22"}));
  EXPECT_TRUE(hits({-3.2F, 0.4F}, true).empty());
  EXPECT_NEAR(pick(regions, {{50, -100, -1}, {0, 1, 0}}).value().position.y, 0, 0.01);
}

}  // namespace
}  // namespace orogen::wc3
