#include "games/q3/formats/game_data.h"

#include "games/q3/game.h"
#include "games/q3/gather.h"
#include "games/q3/sample_level.h"
#include "support/support.h"
#include "vfs/zip.h"

namespace orogen::q3 {
namespace {

using test::HasSubstr;

void write_pk3(const Path& path, const std::vector<NewMember>& members) { write_file(path, encode_zip(members)); }

TEST(GameData, StacksInTheEnginesOrderAndSkipsADamagedArchive) {
  const test::ScratchFolder install;
  for (const char* name : {"pak0.pk3", "pak_a.pk3", "PAKB.PK3"}) write_pk3(install / "baseq3" / name, {{"a", {}}});
  write_file(install / "baseq3/pak1.pk3dir/a", "");
  write_file(install / "baseq3/cut.pk3", "PK");
  Vfs data;
  Report report;
  ASSERT_TRUE(mount_game_folder(install.path(), data, report));
  std::vector<std::string> order;
  for (const ArchiveRef& archive : data.archives()) order.push_back(Path(archive->name()).filename());
  EXPECT_THAT(order, testing::ElementsAre("baseq3", "pak_a.pk3", "PAKB.PK3", "pak1.pk3dir", "pak0.pk3"));
  EXPECT_THAT(test::warnings_of(report, "bad_archive"), HasSubstr("cut.pk3"));
}

TEST(GameData, AnArchiveOfSeveralMapsListsThem) {
  const test::ScratchFolder folder;
  const Bytes bsp = write_bsp(test::SampleLevel().bsp);
  write_pk3(folder / "two.pk3", {{"maps/First.bsp", bsp}, {"maps/second.bsp", bsp}});
  Report report;
  const auto open = [&](const std::string& map) { return game().open(folder / "two.pk3", {}, {.map = map}, report); };
  EXPECT_THAT(test::error_of([&] { open(""); }), HasSubstr("--map: first, second"));
  EXPECT_THAT(test::error_of([&] { open("secnod"); }), HasSubstr("did you mean"));
  EXPECT_EQ(open("FIRST")->info(report).details["name"].text(), "first");
}

TEST(GameData, ALooseMapFindsTexturesInTheFolderAboveMaps) {
  const test::ScratchFolder folder;
  test::SampleLevel sample;
  sample.add_floor(sample.shader("textures/floor"), 0);
  sample.add_entity({{{"classname", "info_player_start"}}});
  write_file(folder / "maps/a.bsp", write_bsp(sample.bsp));
  write_file(folder / "Textures/Floor.TGA", test::plain_tga(Rgba(255)));
  Report report;
  EXPECT_TRUE(game().open(folder / "maps/a.bsp", {}, {}, report)->check(report).empty());
}

TEST(Gather, TakesWhatTheMapNeedsAndTheGameLacks) {
  test::SampleLevel sample;
  for (const char* name : {"own", "stock", "changed", "lost"}) sample.add_floor(sample.shader(name), 0);
  sample.add_entity({{{"classname", "target_speaker"}, {"noise", "sound/wind.wav"}}});
  const Vfs base = test::game_files({{"stock.tga", {1}}, {"changed.tga", {1}}});
  const Vfs work = test::game_files({{"maps/a.bsp", write_bsp(sample.bsp)},
                                     {"maps/a.map", {}},
                                     {"maps/a.aas", {}},
                                     {"scripts/own.shader", to_bytes("own\n{\n{\nanimMap 2 one.tga two.tga\n}\n}")},
                                     {"scripts/other.shader", to_bytes("other { }")},
                                     {"one.jpg", {}},
                                     {"two.tga", {}},
                                     {"spare.tga", {}},
                                     {"stock.tga", {1}},
                                     {"changed.tga", {2}},
                                     {"levelshots/a.jpg", {}},
                                     {"sound/wind.ogg", {}}});
  Report report;
  std::vector<std::string> names;
  for (const NewMember& member : gather_map_files("", work, base, ShaderDialect::guess, report))
    names.push_back(member.name);
  EXPECT_THAT(names, testing::ElementsAre("changed.tga", "levelshots/a.jpg", "maps/a.aas", "maps/a.bsp", "one.jpg",
                                          "scripts/own.shader", "sound/wind.ogg", "two.tga"));
  EXPECT_THAT(test::warnings_of(report, "missing_file"), HasSubstr("lost"));
}

TEST(WarsowCorpus, MapsOpenWithDeluxeLight) {
  SKIP_WITHOUT_CORPUS();
  const Path root = test::corpus() / "q3/warsow";
  const Value expected = Value::from_json(read_text_file(root / "expected.json"), "expected.json");
  Report report;
  Vfs data;
  data.mount(open_folder(root));
  for (const auto& [name, want] : expected["maps"].members()) {
    const MapRef map = game().open(root / name, data, {}, report);
    const Value details = map->info(report).details;
    EXPECT_EQ(details["surfaces"], want["surfaces"]["total"]) << name;
    EXPECT_EQ(details["deluxe"], want["deluxe"]);
    EXPECT_FALSE(map->scene(report)->load(0, report).instances.empty());
  }
}

}  // namespace
}  // namespace orogen::q3
