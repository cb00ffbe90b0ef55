// The ground's tiles, and where their art comes from.
#include "games/wc3/drawn.h"
#include "games/wc3/scene/fringes.h"
#include "games/wc3/scene/kerbs.h"
#include "image/dxt.h"

namespace orogen::wc3 {
namespace {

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

}  // namespace
}  // namespace orogen::wc3
