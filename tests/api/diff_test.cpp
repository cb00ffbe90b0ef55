#include "games/wc3/formats/doo.h"
#include "orogen/archives.h"
#include "orogen/world.h"
#include "support/support.h"
#include "vfs/mpq.h"
#include "world/data.h"

namespace orogen::test {
namespace {

class Versions : public testing::Test {
 protected:
  World made(const std::string& name, const ShapeOptions& options = {}, std::string_view formula = "1") {
    generate(formula, folder / name, options, report);
    return World::open(folder / name, {}, report);
  }
  std::string said(const World& before, const World& after) {
    std::string text;
    for (const Change& change : before.diff(after, report)) text += change.kind + ": " + change.message + "\n";
    return text;
  }

  ScratchFolder folder;
  Report report;
};

TEST_F(Versions, SeparateAreasOfHeightsComeWithTheirPlace) {
  const World flat = made("a.w3e", {.cells = GridSize{160, 160}});
  const std::vector<Change> changes = flat.diff(
      flat.with_formula("z + 2*(xn >= 127 && xn <= 129 && yn == 80) - (xn == 160 && yn == 160)", {}, report), report);
  ASSERT_EQ(changes.size(), 2U);
  EXPECT_EQ(changes[0].message, "3 vertices moved by +256");
  EXPECT_EQ(changes[0].where->min, (Point{47 * 128, 0, 384}));
  EXPECT_EQ(changes[0].where->max, (Point{49 * 128, 0, 384}));
  EXPECT_EQ(changes[1].message, "1 vertex moved by -128");
}

TEST_F(Versions, SurfacesWaterAndTheGridAreTold) {
  const World grass = made("a.w3e", {.paint = {"grass: 1"}});
  EXPECT_EQ(said(grass, made("b.w3e", {.paint = {"grass: 1", "snow: x == 0"}})),
            "surfaces: 65 vertices painted anew\n");
  EXPECT_THAT(said(grass, made("c.w3e", {.sea_level = 2, .paint = {"grass: 1"}})), testing::StartsWith("water: 4225 "));
  EXPECT_THAT(said(grass, made("d.w3e", {.cells = GridSize{96, 96}, .paint = {"grass: 1"}}, "1 + (x == 32 && y == 0)")),
              testing::AllOf(HasSubstr("grid: 64x64 cells"), HasSubstr("heights: 1 vertex")));
  EXPECT_THAT(said(grass, made("e.w3e", {.seed = 5, .paint = {"grass: 1"}})), testing::StartsWith("file: "));
  EXPECT_THAT(error_of([&] { said(grass, made("map.txt")); }), HasSubstr("convert one"));
}

TEST_F(Versions, ObjectsAndMembersAreToldWhateverTheirNumbers) {
  made("a.w3x");
  const auto with = [&](const char* name, const std::vector<wc3::Placement>& doodads, const char* extra) {
    const std::vector<NewMember> members{{"war3map.doo", wc3::write_doodads({doodads}, true)}, {extra, {1}}};
    write_mpq(folder / name, folder / "a.w3x", members);
    return World::open(folder / name, {}, report);
  };
  const World before =
      with("b.w3x", {{.id = "Stay", .serial = 1}, {.id = "Move", .serial = 2}, {.id = "Gone", .serial = 3}}, "old.txt");
  const World after = with(
      "c.w3x",
      {{.id = "Stay", .serial = 9}, {.id = "Move", .position = {3, 4, 0}, .serial = 2}, {.id = "Come", .serial = 3}},
      "new.txt");
  EXPECT_EQ(said(before, after),
            "object: Come added\nobject: Gone removed\nobject: Move moved by 5\n"
            "member: new.txt added\nmember: old.txt removed\nmember: war3map.doo changed\n");
}

TEST_F(Versions, AnObjectThatOnlyTurnedIsChanged) {
  made("a.w3x");
  const auto with = [&](const char* name, float angle, const char* extra) {
    const std::vector<NewMember> members{{"war3map.doo", wc3::write_doodads({{{.id = "Turn", .angle = angle}}}, true)},
                                         {extra, {1}}};
    write_mpq(folder / name, folder / "a.w3x", members);
    return World::open(folder / name, {}, report);
  };
  EXPECT_EQ(said(with("b.w3x", 0, "(4)Old.txt"), with("c.w3x", 1, "file0001_abc.txt")),
            "object: Turn changed\nmember: (4)Old.txt removed\nmember: file0001_abc.txt added\nmember: war3map.doo "
            "changed\n");
}

TEST_F(Versions, AnObjectThatWasOnlyRoundedIsNotChanged) {
  made("a.w3x");
  const auto with = [&](const char* name, float x) {
    const Bytes doodads = wc3::write_doodads({{{.id = "Same", .position = {x, 0, 0}}}}, true);
    write_mpq(folder / name, folder / "a.w3x", std::vector<NewMember>{{"war3map.doo", doodads}});
    return World::open(folder / name, {}, report);
  };
  EXPECT_EQ(said(with("b.w3x", 4000), with("c.w3x", 4000.0005F)), "member: war3map.doo changed\n");
  EXPECT_EQ(said(with("b.w3x", 4000), with("d.w3x", 4000.5F)),
            "object: Same moved by 0.5\nmember: war3map.doo changed\n");
}

TEST_F(Versions, AWorldMapIsComparedDownToItsSmallestFace) {
  const auto module = [&](const char* name, double east, double peak, int code, const char* ini = "") {
    write_file(folder / name / "module.ini", ini);
    write_file(folder / name / "map.txt",
               fmt::format("7\n0 0 0\n{0} 0 0\n{0} 9 0\n0 9 0\n4.2 4.2 1\n4.4 4.2 1\n4.3 4.4 {1}\n"
                           "3\n3 0 3 0 1 2\n3 0 3 0 2 3\n{2} 0 3 4 5 6\n",
                           east, peak, code));
    return World::open(folder / name, {}, report);
  };
  const World before = module("a", 9, 1, 7);
  EXPECT_EQ(said(before, module("b", 9, 1, 1)), "surfaces: 1 vertex painted anew\n");
  EXPECT_EQ(said(before, module("c", 9, 3, 7)), "heights: 1 vertex moved by +2\n");
  EXPECT_THAT(said(before, module("d", 9.1, 3, 7)), testing::AllOf(HasSubstr("grid: "), HasSubstr("moved by +2")));
  EXPECT_THAT(said(before, module("e", 9, 1, 7, "map_min_x = 2")), testing::StartsWith("file: module.ini differs"));
}

TEST_F(Versions, TheMiddleOfACellCounts) {
  const World flat = made("World/Maps/a/a.wdt");
  const std::vector<Change> changes =
      flat.diff(flat.with_formula("z + 6*(hypot(xt - 1/128.0, yt - 1/128.0) < 0.001)", {}, report), report);
  ASSERT_EQ(changes.size(), 2U);
  EXPECT_EQ(changes[0].message, "1 vertex moved by +25");
  EXPECT_THAT(changes[1].message, testing::EndsWith(".adt changed"));
}

TEST_F(Versions, EveryGameSeesAnEditAndNothingElse) {
  for (const char* name : {"a.w3x", "World/Maps/a/a.wdt", "map.txt", "a.pk3"}) {
    const World world = made(name, {}, "2*sin(3*xt)");
    EXPECT_EQ(said(world, World::open(folder / name, {}, report)), "") << name;
    EXPECT_THAT(said(world, made(std::string("b/") + name, {}, "2*sin(3*xt) - (xt > 0.2)")), HasSubstr("heights: "))
        << name;
  }
}

TEST_F(Versions, ThePictureColoursWhatMovedWhereItIs) {
  for (const char* name : {"a.w3e", "World/Maps/a/a.wdt"}) {
    const World flat = made(name);
    const Picture picture =
        flat.render_diff(flat.with_formula("z + (xt > 0.5)*sign(yt)", {}, report), {200, 200}, report);
    const auto warmth = [&](size_t x, size_t y) {
      return picture.rgba[(y * 200 + x) * 4] - picture.rgba[(y * 200 + x) * 4 + 2];
    };
    EXPECT_GT(warmth(180, 50), 80) << name;
    EXPECT_LT(warmth(180, 150), -80) << name;
    EXPECT_LT(std::abs(warmth(100, 150)), 20) << name;
  }
}

class Packing : public testing::Test {
 protected:
  void pack(const char* source, const char* out, const std::optional<Path>& base = {},
            const OpenOptions& options = {}) {
    pack_archive(folder / source, base, folder / out, options, report);
  }
  std::string text(const char* archive, const char* member) {
    return std::string(as_text(read_member(folder / archive, member)));
  }

  ScratchFolder folder;
  Report report;
};

TEST_F(Packing, GivesTheSameBytesAndKeepsOtherMembers) {
  write_file(folder / "files/Sub/ä b.txt", "first");
  write_file(folder / "files/kept.txt", "kept");
  write_file(folder / "files/.git/config", "hidden");
  write_file(folder / "more/sub/ä b.txt", "second");
  std::filesystem::create_symlink(folder / "more/sub/ä b.txt", folder / "files/link");
  for (const auto& [name, again] : {std::pair{"a.mpq", "b.mpq"}, {"a.pk3", "b.pk3"}}) {
    pack("files", name);
    std::filesystem::last_write_time(folder / "files/kept.txt", {});
    pack("files", again);
    EXPECT_EQ(read_file(folder / name), read_file(folder / again));
    pack("more", name, folder / name);
    EXPECT_EQ(text(name, "sub/ä b.txt"), "second");
    EXPECT_EQ(text(name, "kept.txt"), "kept");
    EXPECT_FALSE(open_archive(folder / name)->contains(".git/config") || open_archive(folder / name)->contains("link"));
  }
  EXPECT_THAT(warnings_of(report, "outside_link"), HasSubstr("link"));
  EXPECT_THAT(error_of([&] { pack("files", "a.rar"); }), HasSubstr(".pk3"));
  EXPECT_THAT(error_of([&] { pack("files", "c.pk3", folder / "a.mpq"); }), HasSubstr("must be an MPQ"));
  write_file(folder / "files/KEPT.txt", "twin");
  EXPECT_THAT(error_of([&] { pack("files", "c.pk3"); }), HasSubstr("one name"));
}

TEST_F(Packing, FollowsLinksThatStayInsideAndNoOthers) {
  generate("1", folder / "lake.pk3", {.cells = GridSize{4, 4}}, report);
  write_file(folder / "work/maps/lake.bsp", read_member(folder / "lake.pk3", "maps/lake.bsp"));
  write_file(folder / "work/scripts/pack.arena", "{ map \"other\" }\n{ map \"Lake\" }");
  write_file(folder / "work/scripts/else.arena", "{ map other longname lake }");
  write_file(folder / "private", "secret");
  std::filesystem::create_symlink(folder / "private", folder / "work/maps/lake.aas");
  std::filesystem::create_directory_symlink("scripts", folder / "work/again");
  std::filesystem::create_directory_symlink("..", folder / "work/maps/loop");
  const auto names = [&](const OpenOptions& options) {
    const Value packed = pack_archive(folder / "work", {}, folder / "out.pk3", options, report);
    std::string all;
    for (const Value& member : packed["members"].items()) all += member["name"].text() + " ";
    return all;
  };
  EXPECT_EQ(names({.map = "lake"}), "maps/lake.bsp scripts/pack.arena ");
  EXPECT_THAT(warnings_of(report, "outside_link"), HasSubstr("lake.aas"));
  EXPECT_EQ(names({}), "again/else.arena again/pack.arena maps/lake.bsp scripts/else.arena scripts/pack.arena ");
}

TEST_F(Packing, AMapFolderBecomesTheSameMapAndAQuakeMapTakesOnlyWhatItNeeds) {
  for (const char* name : {"hills.w3x", "hills.pk3"}) {
    generate("sin(3*xt)", folder / name, {}, report);
    const ArchiveRef archive = open_archive(folder / name);
    for (const ArchiveEntry& entry : archive->list({})) {
      write_file(folder / extension_of(name).substr(1) / GamePath(entry.name).text(), *archive->read(entry.name));
    }
  }
  pack("w3x", "packed.w3x");
  EXPECT_EQ(read_file_head(folder / "packed.w3x", 512), read_file_head(folder / "hills.w3x", 512));
  EXPECT_TRUE(
      World::open(folder / "w3x", {}, report).diff(World::open(folder / "packed.w3x", {}, report), report).empty());
  write_file(folder / "pk3/textures/unused.tga", "unused");
  pack("pk3", "packed.pk3", {}, {.map = "hills"});
  EXPECT_EQ(open_archive(folder / "packed.pk3")->list({}).size(), open_archive(folder / "hills.pk3")->list({}).size());
}

TEST_F(Packing, ListCatAndFindReachIntoNestedArchives) {
  write_file(folder / "inner/Cliff/Cliff0.blp", "rock");
  pack("inner", "outer/O.mpq");
  pack("outer", "game/War3.mpq");
  pack("outer", "game/War3x.mpq");
  EXPECT_EQ(list_archive(folder / "game/War3.mpq/O.mpq")["members"][0]["name"].text(), "Cliff\\Cliff0.blp");
  EXPECT_EQ(text("game/War3.mpq", "O.mpq\\Cliff\\Cliff0.blp"), "rock");
  const Value found = find_in_data("O.mpq/Cliff/Cliff0.blp", {.data = {folder / "game"}}, report);
  EXPECT_THAT(found["winner"].text(), testing::EndsWith("War3x.mpq/o.mpq"));
  EXPECT_EQ(found["losers"].items().size(), 1U);
}

}  // namespace
}  // namespace orogen::test
