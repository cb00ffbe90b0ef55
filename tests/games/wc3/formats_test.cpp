#include "games/wc3/fixtures.h"
#include "games/wc3/formats/doo.h"
#include "games/wc3/formats/slk.h"
#include "games/wc3/formats/tilesets.h"
#include "games/wc3/formats/w3i.h"

namespace orogen::wc3 {
namespace {

TEST(W3e, BothVersionsKeepEveryBit) {
  for (const int version : {11, 12}) {
    W3e terrain = layered({"222", "222"});
    terrain.version = version;
    terrain.trailer = {1, 2, 3};
    terrain.at(1, 1) = {0xFFFF, 0xC123, static_cast<uint16_t>(version == 11 ? 0x3CF : 0xFFFF), 0xB1, 0x3F};
    const Bytes bytes = write_w3e(terrain);
    const W3e back = read_w3e(bytes, "t");
    EXPECT_EQ(back.corners, terrain.corners);
    EXPECT_EQ(write_w3e(back), bytes);
    const Corner& corner = back.at(1, 1);
    EXPECT_TRUE(corner.ramp() && corner.blight() && corner.has_water() && corner.boundary() && corner.margin());
    EXPECT_EQ(corner.tile(), version == 11 ? 15 : 63);
    EXPECT_EQ(std::pair(corner.variation(), corner.cliff_variation()), std::pair(17, 5));
    EXPECT_EQ(corner.layer(), 14);
  }
}

TEST(W3e, ErrorsNameThePlaceAndTheCause) {
  Bytes bytes = write_w3e(blank_w3e({64, 64}));
  bytes.resize(200);
  EXPECT_THAT(error_of([&] { read_w3e(bytes, "cut.w3e"); }),
              testing::AllOf(HasSubstr("cut.w3e at 0x"), HasSubstr("4225 corners")));
  bytes[4] = 13;
  EXPECT_THAT(error_of([&] { read_w3e(bytes, "new.w3e"); }), HasSubstr("version 13"));
}

TEST(Doo, FindsTheLayoutWhateverTheInfoSays) {
  const Placements doodads{{{.id = "LTlt", .position = {1, 2, 3}, .serial = 7}}, {{"YCr2", 0, {12, 160}}}};
  for (const bool expansion : {false, true}) {
    for (const bool skins : {false, true}) {
      for (const auto read : {read_doodads, read_units}) {
        Bytes bytes = read == read_units ? write_units(doodads, expansion) : write_doodads(doodads, expansion);
        if (skins) bytes.insert(bytes.begin() + 52, {'L', 'T', 'l', 't'});
        const Placements back = read(bytes, "doo", !skins);
        ASSERT_EQ(back.placed.size(), 1U);
        EXPECT_EQ(back.placed[0].position, Vec3(1, 2, 3));
        EXPECT_EQ(back.placed[0].serial, 7);
        EXPECT_EQ(back.special.size(), read == read_units ? 0U : 1U);
      }
    }
  }
}

TEST(W3i, TheTintCountsOnlyWithItsFlag) {
  W3i info{.name = "TRIGSTR_012", .water_tint = {10, 20, 30, 40}, .players = {{1, true, {5, 6}}}};
  EXPECT_EQ(read_w3i(write_w3i(info), "i").water_tint, Rgba(255));
  info.flags = W3i::water_tint_flag;
  EXPECT_EQ(read_w3i(write_w3i(info), "i").water_tint, info.water_tint);
  info.version = w3i_reign_of_chaos;
  EXPECT_EQ(read_w3i(write_w3i(info), "i").players.at(0).start, Vec2(5, 6));
  EXPECT_EQ(resolve_string(info.name, "STRING 1\r\n{\r\nNo\r\n}\r\nSTRING 12\r\n// Note\r\n{\r\nYes\r\n}\r\n"), "Yes");
}

TEST(W3i, TheFogCountsOnlyWithItsFlag) {
  W3i info;
  EXPECT_FALSE(read_w3i(write_w3i(info), "i").fog);
  info.flags = W3i::fog_flag;
  Bytes bytes = write_w3i(info);
  const std::array<uint8_t, 4> black{0x3F, 0, 0, 0};   // After the density, which is a half.
  std::ranges::search(bytes, black).begin()[1] = 200;  // Blue comes first.
  EXPECT_EQ(read_w3i(bytes, "i").fog, (Fog{3000, 5000, {0, 0, 200, 255}}));
}

TEST(Slk, FindsColumnsByNameInAnySpelling) {
  const std::string text =
      "ID;PWXL\nB;X3;Y3\nC;X1;Y1;K\"id\"\nC;X2;K\"Size\"\nC;X3;K\"text\"\nC;Y2;X1;K\"a\"\nC;X2;K1.5\nC;X3;K\"x;;y\"\n"
      "F;Y3;X1\nC;K\"b\"\nC;X2\nC;X3;K\"_\"\nE\nC;X1;Y4;K\"c\"\n";
  std::string crlf = "\xEF\xBB\xBF";
  std::string utf16 = "\xFF\xFE";
  for (const char c : text) {
    crlf += c == '\n' ? "\r\n" : std::string(1, c);
    utf16 += {c, '\0'};
  }
  for (const std::string& spelling : {text, crlf, utf16}) {
    const Slk table(as_bytes(spelling), "t");
    EXPECT_EQ(table.row("a")->number("size"), 1.5);
    EXPECT_EQ(table.row("a")->text("TEXT"), "x;y");
    EXPECT_EQ(table.row("b")->text("text"), "");
    EXPECT_FALSE(table.row("b")->number("size"));
    EXPECT_FALSE(table.row("c"));
  }
  EXPECT_THAT(error_of([] { Slk(as_bytes("ID\nC;Xq;K1"), "bad.slk"); }), HasSubstr("bad.slk:2"));
}

TEST(Tilesets, EveryClassHasATile) {
  ASSERT_EQ(tilesets().size(), 18U);
  for (const Tileset& set : tilesets()) {
    ASSERT_EQ(set.tile_of_class.size(), size_t{surface_class_count});
    for (const std::string& id : set.tile_of_class) EXPECT_NE(find_stock_tile(id), nullptr) << id;
  }
}

TEST(Tilesets, AgreeWithTheGamesTableAndItsNewMaps) {
  SKIP_WITHOUT_CORPUS();
  const Slk table(read_file(test::corpus() / "wc3/slk/Terrain.slk"), "Terrain.slk");
  const Slk trees(read_file(test::corpus() / "wc3/slk/DestructableData_1.27.slk"), "trees");
  EXPECT_EQ(table.row_count(), 177U);
  for (const Tileset& set : tilesets()) {
    const W3e blank = read_w3e(read_file(test::corpus() / fmt::format("wc3/w3e/default_{}.w3e", set.letter)), "t");
    std::vector<std::string> ids;
    for (const StockTile& tile : set.tiles) {
      const Slk::Row row = table.row(tile.id).value();
      EXPECT_EQ(GamePath(tile.path).text(), GamePath(fmt::format("{}/{}", row.text("dir"), row.text("file"))).text());
      // This table forbids building on rough dirt, but the pathing of every real map allows it.
      EXPECT_EQ(tile.buildable, row.number("buildable") == 1 || tile.look.pattern == art::Pattern::stony) << tile.id;
      ids.push_back(tile.id);
    }
    EXPECT_EQ(ids, blank.ground_tiles);
    EXPECT_THAT(blank.cliff_tiles, testing::UnorderedElementsAre(set.cliffs[0].id, set.cliffs[1].id));
    for (const char* suffix : {"c1", "c2"}) {
      const std::string id = fmt::format("c{}{}", set.letter, suffix);
      EXPECT_THAT(find_stock_tile(id)->path, testing::EndsWith(std::string(table.row(id)->text("file")))) << id;
    }
    EXPECT_GE(trees.row(set.tree).value().number("numVar"), 5) << set.tree;
  }
}

TEST(Landform, ARampLiftsItsLowCornersAndHasAFlankOnEachSide) {
  const Landform land(layered({"33333", "3ddd3", "2ccc2", "2ccc2", "22222"}));
  EXPECT_EQ(land.kind({1, 2}), CellKind::slope);
  EXPECT_EQ(land.height({2, 2}), 64);
  EXPECT_EQ(land.height({2, 1}), 0);
  EXPECT_EQ(land.height_at({2, 2.5F}), 96);
  EXPECT_EQ(land.flank_at({0, 2}).value().name, "BHLA");
  EXPECT_EQ(land.flank_at({3, 1}).value().name, "HBAL");
  EXPECT_EQ(land.flank_at({0, 2}).value().cell, glm::ivec2(0, 1));
  EXPECT_FALSE(land.flank_at({0, 0}) || land.flank_at({0, 3}) || land.flank_at({1, 2}));
  const Landform east_west(layered({"322", "dcc", "dcc", "322"}));
  EXPECT_EQ(east_west.flank_at({1, 0}).value().name, "HLAB");
  EXPECT_EQ(east_west.flank_at({0, 2}).value().size, glm::ivec2(2, 1));
  EXPECT_FALSE(Landform(layered({"ccc", "222"})).flank_at({0, 0}));
  EXPECT_EQ(Landform(layered({"dc", "cd"})).kind({0, 0}), CellKind::cliff);
}

TEST(Landform, CliffIndex15LooksAtTheNeighbours) {
  W3e terrain = layered({"3222", "3222"});
  for (Corner& corner : terrain.corners) corner.cliff_and_layer |= 0xF0;
  EXPECT_EQ(Landform(terrain).cliff_index({0, 0}), 0);
  terrain.at(2, 0).cliff_and_layer = 0x12;
  EXPECT_EQ(Landform(terrain).cliff_index({0, 0}), 1);
}

}  // namespace
}  // namespace orogen::wc3
