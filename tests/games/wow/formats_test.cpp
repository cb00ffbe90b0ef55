#include "games/wow/formats/client.h"
#include "games/wow/formats/wdl.h"
#include "games/wow/formats/wdt.h"
#include "games/wow/sample_tiles.h"
#include "support/support.h"
#include "vfs/mpq.h"

namespace orogen::wow {
namespace {

using samples::FirstChunk;
using samples::tile_files;
using test::HasSubstr;

Chunk first_chunk(const FirstChunk& chunk, bool split = false) { return read_adt(tile_files(chunk, split)).chunks[0]; }

TEST(Adt, FourBitAlphaHoldsOpacitiesOf63Texels) {
  FirstChunk chunk{.layers = {{}, {1, 0x100, 0}, {0, 0x100, 2048}}, .alpha = Bytes(2048, 0x0F)};
  chunk.alpha.resize(4096, 0x55);
  const Chunk fixed = first_chunk(chunk);
  EXPECT_EQ(fixed.paint.weights[1][0], 85);
  EXPECT_EQ(fixed.paint.weights[0][0], 170);  // What the layer above leaves.
  EXPECT_EQ(fixed.paint.weights[0][1], 0);
  EXPECT_EQ(fixed.paint.weights[0][63], 170);
  chunk.flags = McnkHeader::flag_whole_alpha;
  EXPECT_EQ(first_chunk(chunk).paint.weights[0][63], 0);
}

TEST(Adt, EightBitAndRunLengthAlphaHoldWeights) {
  FirstChunk chunk{.layers = {{}, {1, 0x100, 0}, {0, 0x300, 4096}}, .alpha = Bytes(4096, 100)};
  chunk.alpha.insert(chunk.alpha.end(), {2, 7, 8});
  for (int run = 0; run < 33; ++run) chunk.alpha.insert(chunk.alpha.end(), {0xFF, 90});  // The last one overruns.
  const Chunk read = first_chunk(chunk);
  EXPECT_EQ(read.paint.weights[0][5], 100);
  EXPECT_THAT(std::vector(read.paint.weights[1].begin(), read.paint.weights[1].begin() + 3),
              testing::ElementsAre(7, 8, 90));
  EXPECT_EQ(read.paint.weights[1].back(), 90);
  EXPECT_EQ(read.paint.strongest_layer({0, 0}), 0U);
  EXPECT_EQ(read.paint.strongest_layer({4, 4}), 1U);
}

TEST(Adt, ShadowsColoursAndHolesNeedNoFlags) {
  FirstChunk chunk{.holes = 0x20, .shadow = Bytes(512, 0x41), .colors = Bytes(4 * chunk_vertices)};
  chunk.colors[0] = 200;
  const Chunk read = first_chunk(chunk);
  EXPECT_EQ(read.shadow.value()[0], 0xC141414141414141U);
  EXPECT_EQ(read.colors[0], Rgba(0, 0, 200, 255));
  EXPECT_EQ(read.holes, cell_bit(2, 2) | cell_bit(3, 2) | cell_bit(2, 3) | cell_bit(3, 3));
  EXPECT_EQ(read.heights[144], 10);
}

TEST(Adt, SplitFilesWithFineHolesAndSixLayers) {
  FirstChunk chunk{.fine_holes = cell_bit(5, 6), .alpha = Bytes(5 * 4096, 20)};
  for (uint32_t i = 0; i < 5; ++i) chunk.layers.push_back({1, 0x100, i * 4096});
  const Tile tile = read_adt(tile_files(chunk, true));
  EXPECT_EQ(tile.chunks[0].holes, cell_bit(5, 6));
  ASSERT_EQ(tile.chunks[0].paint.weights.size(), 5U);
  EXPECT_EQ(tile.chunks[0].paint.weights[4][4095], 20);
  EXPECT_EQ(tile.chunks[0].normals[0], PackedNormal(3, 0, 126));
  EXPECT_EQ(tile.textures.at(1).path, "t\\Rock.blp");
  EXPECT_EQ(tile.placements.at(0).model, "tree.m2");
  EXPECT_LT(glm::distance(tile.placements[0].position(), DVec3(-20, -30, 12)), 0.01);
}

TEST(Liquids, EachCellOfMclqHasItsOwnKind) {
  const LiquidLayers layers = first_chunk({.mclq = samples::mclq_record()}).liquids;
  ASSERT_EQ(layers.size(), 2U);
  EXPECT_EQ(std::pair(layers[0].kind, layers[0].wet), std::pair(LiquidKind::water, cell_bit(0, 0)));
  EXPECT_EQ(std::pair(layers[1].kind, layers[1].wet), std::pair(LiquidKind::lava, cell_bit(1, 0)));
  EXPECT_EQ(layers[0].heights[80], 12);  // Junk under dry cells is dropped.
}

TEST(Liquids, Mh2oMasksAreNotPaddedAndArraysFollowOneAnother) {
  Writer out;
  out.write(glm::uvec3(3072, 1, 0));
  out.zeros(3072 - 12);
  out.write(glm::u16vec2(5, 0));
  out.write(Vec2(1, 12));
  out.write(glm::u8vec4(4, 5, 3, 2));
  out.write(glm::uvec2(3096, 3097));
  out.u8(0b001100);
  for (int i = 0; i < 12; ++i) out.f32(static_cast<float>(i + 1));
  out.array(Bytes(12, 9));
  const LiquidLayer layer = first_chunk({.mh2o = out.take()}).liquids.at(0);
  EXPECT_EQ(layer.wet, cell_bit(6, 5) | cell_bit(4, 6));
  EXPECT_EQ(layer.heights[liquid_vertex(5, 6)], 6);
  EXPECT_EQ(layer.depths[liquid_vertex(7, 7)], 9);
}

TEST(Adt, WhatIsWrittenReadsBack) {
  Tile tile = read_adt(tile_files(
      {.holes = 0x8001, .layers = {{}, {1, 0x100, 0}}, .alpha = Bytes(4096, 77), .mclq = samples::mclq_record()}));
  tile.chunks[9].liquids = {{LiquidKind::ocean, UINT64_MAX}, {LiquidKind::slime, 0xF0}};
  const Bytes bytes = write_adt(tile, {3, 40});
  const Tile back = read_adt({{bytes, "b.adt"}});
  EXPECT_LT(glm::distance(back.stored_corner, DVec2(29, -8) * tile_size), 0.01);
  for (const int i : {0, 9, 255}) {
    const auto fields = [](const Chunk& c) {
      return std::tuple(c.heights, c.normals, c.holes, c.paint.layers.back().surface, c.paint.weights);
    };
    const auto sheets = [](const LiquidLayer& a, const LiquidLayer& b) {
      return a.kind == b.kind && a.wet == b.wet && a.heights == b.heights;
    };
    EXPECT_TRUE(fields(back.chunks[i]) == fields(tile.chunks[i])) << i;
    EXPECT_TRUE(std::ranges::equal(back.chunks[i].liquids, tile.chunks[i].liquids, sheets)) << i;
  }
  EXPECT_EQ(back.chunks[255].base_offset - back.chunks[254].base_offset, 1228U);
}

TEST(Adt, DamageIsNamedWithChunkAndOffset) {
  TileFiles files = tile_files();
  const size_t offset = read_adt(files).chunks[18].heights_offset;
  patch(files.root.bytes, offset, NAN);
  EXPECT_THAT(test::error_of([&] { read_adt(files); }),
              testing::AllOf(HasSubstr(fmt::format("a.adt at 0x{:x}", offset)), HasSubstr("MCNK 2,1")));
  files.root.bytes.resize(offset);
  EXPECT_THAT(test::error_of([&] { read_adt(files); }), HasSubstr("cut or damaged at MCNK 2,1"));
}

TEST(WdtAndWdl, HaveTheSizesOfTheGames) {
  const Bytes wdt = write_wdt({Wdt::flag_deep_alpha, {{1, 63}, {2, 0}}});
  EXPECT_EQ(wdt.size(), 32836U);
  EXPECT_EQ(read_wdt(wdt, "a.wdt").tiles, (std::vector<TileId>{{1, 63}, {2, 0}}));
  Wdl wdl;
  wdl.set_heights({1, 63}, {5});
  wdl.set_heights({1, 63}, {6});
  EXPECT_EQ(wdl.bytes().size(), 16428U + 1138);
  EXPECT_EQ(Wdl(wdl.bytes(), "a.wdl").heights({1, 63}).value()[0], 6);
  EXPECT_FALSE(wdl.heights({63, 1}));
}

TEST(Client, MountsArchivesInPatchOrderUnderLooseFiles) {
  const test::ScratchFolder client;
  const std::vector<std::string> order{"common.MPQ",
                                       "lichking.mpq",
                                       "enUS/locale-enUS.MPQ",
                                       "enUS/patch-enUS.MPQ",
                                       "patch.MPQ",
                                       "enUS/patch-enUS-2.MPQ",
                                       "enUS/patch-enUS-3.MPQ",
                                       "patch-2.MPQ",
                                       "patch-4.MPQ",
                                       "patch-a.MPQ",
                                       "Patch-Z.MPQ"};
  for (const std::string& name : order)
    write_mpq(client / "Data" / name, {}, std::vector<NewMember>{{"a.txt", to_bytes(name)}});
  write_mpq(client / "Data/patch-old.MPQ", {}, std::vector<NewMember>{{"a.txt", {}}});
  write_file(client / "A.TXT", "loose");
  Vfs data;
  Report report;
  ASSERT_TRUE(mount_client(client.path(), data, report));
  std::vector<std::string> found;
  for (const ArchiveRef& archive : data.archives())
    found.emplace(found.begin(), as_text(archive->read("a.txt").value()));
  EXPECT_EQ(found.back(), "loose");
  found.pop_back();
  EXPECT_EQ(found, order);
  EXPECT_FALSE(mount_client(client / "Data/enUS", data, report));
}

}  // namespace
}  // namespace orogen::wow
