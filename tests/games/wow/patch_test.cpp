// A map as one archive that the client loads.
#include <sstream>

#include "games/wow/fixture.h"
#include "games/wow/formats/map_tables.h"
#include "games/wow/sample_tables.h"
#include "image/blp.h"
#include "vfs/mpq.h"

namespace orogen::wow {
namespace {

class WowPatch : public WowMaps {
 protected:
  WowPatch() {
    const NewMember maps = samples::table("Map", 66, {{{0, 900}, {1, 1}, {5, 1}}}, "Old");
    const NewMember areas = samples::table("AreaTable", 36, {{{0, 5000}, {1, 900}, {3, 4095}, {11, 1}}}, "Vale");
    data.mount(memory_archive("client.mpq", {{maps.name, maps.bytes},
                                             {areas.name, areas.bytes},
                                             {list, to_bytes("dir: Old\r\nOld\\map01_02.blp\tabc.blp")}}));
  }

  // Sea in the west, and a tower in the middle of the land.
  Value write(const std::string& name, bool replace = false) {
    const auto height = [](double x, double y, double) {
      return x < 40 ? -4 : std::hypot(x - 64, y - 64) < 4 ? 12 : 1;
    };
    const MapRef land = plane_for(game(), test::terrain_of({128, 128}, height, 0));
    return game().write_patch(*land, out, {.name = name, .replace = replace}, data, report);
  }
  [[nodiscard]] Bytes member(const GamePath& name) const { return open_mpq(out)->read(name).value(); }

  const char* list = "textures/minimap/md5translate.trs";
  Path out = folder / "patch-X.MPQ";
  Vfs data;
};

TEST_F(WowPatch, HoldsAllThatAMapNeedsToBePlayed) {
  const Value told = write("Far Isle");
  const Dbc maps(member("DBFilesClient/Map.dbc"), "maps");
  ASSERT_EQ(maps.rows(), 2U);
  EXPECT_EQ(maps.text(0, map_column::folder), "Old");
  EXPECT_EQ(maps.integer(1, 0), 901U);
  EXPECT_EQ(maps.text(1, map_column::folder), "FarIsle");
  EXPECT_EQ(maps.text(1, map_column::name + 15), "Far Isle");
  const Dbc areas(member("DBFilesClient/AreaTable.dbc"), "areas");
  EXPECT_EQ(areas.integer(1, area_column::map), 901U);
  EXPECT_EQ(areas.integer(1, area_column::bit), 3618U);
  EXPECT_EQ(as_text(member(list)),
            "dir: Old\r\nOld\\map01_02.blp\tabc.blp\r\ndir: FarIsle\r\nFarIsle\\map32_32.blp\tFarIsle_32_32.blp\r\n");
  const Image minimap = decode_blp(member("textures/minimap/FarIsle_32_32.blp"), "minimap");
  EXPECT_GT(minimap.at(20, 128).b, minimap.at(20, 128).g);
  EXPECT_LT(minimap.at(230, 128).b, minimap.at(230, 128).g);

  const Tile tile = read_adt({{member("World/Maps/FarIsle/FarIsle_32_32.adt"), "tile"}});
  EXPECT_TRUE(tile.chunks[9 * 16 + 9].shadow);  // South-east of the tower.
  EXPECT_FALSE(tile.chunks[6 * 16 + 6].shadow);
  EXPECT_EQ(tile.chunks[15].paint.layers.at(0).ground_effect, 757U);
  EXPECT_EQ(tile.chunks[15].no_clutter[0], 0);
  EXPECT_EQ(tile.chunks[0].no_clutter[0], 0xFF);

  data.mount(open_mpq(out));
  std::istringstream words(told["teleport"].text().substr(std::size(".go xyz")));
  DVec3 place(0);
  int map_id = 0;
  words >> place.x >> place.y >> place.z >> map_id;
  const Probe there = game().open_named("far isle", data, {}, report)->probe(place, {}, report);
  EXPECT_EQ(map_id, 901);
  EXPECT_NEAR(place.z, there.height.value() + 1, 0.1);
  EXPECT_TRUE(there.walkable.value() && !there.liquid);
  EXPECT_EQ(there.area, "Far Isle");
}

TEST_F(WowPatch, ANameThatIsTakenMustBeMeant) {
  EXPECT_THAT(test::error_of([&] { write("old"); }), test::HasSubstr("--replace"));
  EXPECT_THAT(test::error_of([&] { write(""); }), test::HasSubstr("--name"));
  EXPECT_THAT(test::error_of([&] { write("../"); }), test::HasSubstr("letter"));
  EXPECT_FALSE(std::filesystem::exists(out));
  const Value told = write("old", true);
  EXPECT_EQ(told["map_id"].integer(), 900);
  EXPECT_EQ(told["area_id"].integer(), 5000);
  EXPECT_EQ(member("DBFilesClient/Map.dbc"), data.find("DBFilesClient/Map.dbc").value().bytes);
  EXPECT_EQ(as_text(member(list)), "dir: Old\r\nOld\\map32_32.blp\tOld_32_32.blp\r\n");
}

TEST_F(WowPatch, WithoutTablesAWarningGivesTheRows) {
  data = {};
  out = folder / "isle.mpq";
  write("Isle");
  EXPECT_THAT(test::warnings_of(report, "missing_table"), test::HasSubstr("0=725, 1=\"Isle\", 5-20=\"Isle\""));
  EXPECT_NE(test::warnings_of(report, "patch_name"), "");
  EXPECT_FALSE(open_mpq(out)->contains(list) || open_mpq(out)->contains("DBFilesClient/Map.dbc"));
  EXPECT_TRUE(open_mpq(out)->contains("World/Maps/Isle/Isle.wdl"));
}

TEST_F(WowPatch, AnEditGivesOnlyTheFilesThatChanged) {
  const MapRef raised = create()->with(raising(5, disc({200, 64}, 9)), report);
  raised->save(out, report);
  std::vector<std::string> names;
  for (const ArchiveEntry& entry : open_mpq(out)->list("World")) names.emplace_back(GamePath(entry.name).filename());
  EXPECT_THAT(names, testing::UnorderedElementsAre("isle.wdl", "isle_32_32.adt"));
  saved(raised);
  EXPECT_EQ(member("World/Maps/Isle/Isle_32_32.adt"), read_file(tile_path(32, 32)));
}

}  // namespace
}  // namespace orogen::wow
