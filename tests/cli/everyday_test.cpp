// Everyday jobs, and careless ones, that must spoil nothing in silence.
#include <unistd.h>

#include <sstream>

#include "core/typed_text.h"
#include "orogen/world.h"
#include "support/process.h"
#include "support/support.h"
#include "vfs/zip.h"

namespace orogen::test {
namespace {

class Everyday : public testing::Test {
 protected:
  // A line for the shell, in the scratch folder. The output includes warnings and errors.
  Finished run(const std::string& line) {
    const Path programs = std::filesystem::absolute(program("orogen")).parent_path();
    return run_shell(
        fmt::format("cd '{}' && PATH='{}':$PATH && {{ {}\n}} 2>&1", folder.path().string(), programs.string(), line));
  }
  std::string must(const std::string& line) {
    const Finished finished = run(line);
    EXPECT_EQ(finished.status, 0) << line << "\n" << finished.output;
    return finished.output;
  }
  World open(const char* name) { return World::open(folder / name, {}, report); }

  ScratchFolder folder;
  Report report;
};

TEST_F(Everyday, EditsAtTheSameTimeAllCount) {
  for (const char* map : {"a.w3x", "a/a.wdt", "map.txt"}) {
    must(
        fmt::format("orogen generate 0 --cells 32 {1} -o {0}; for i in 1 2 4; do orogen edit {0} --formula z+$i "
                    "--in-place & done; wait",
                    map, map[0] == 'm' ? "--cell-size 1" : ""));
    EXPECT_NEAR(open(map).terrain({5, 5, {1, 1}}, report).heights[0], 7, 0.01) << map;
  }
}

TEST_F(Everyday, ASaveDoesNotUndoAnotherWriters) {
  must("orogen generate 0 --cells 32 -o a.w3e");
  const World mine = open("a.w3e").with_steps("raise 1", report);
  mine.save(folder / "a.w3e", report);
  mine.save(folder / "a.w3e", report);
  must("orogen edit a.w3e --formula z+2 --in-place");
  EXPECT_THAT(error_of([&] { mine.save(folder / "a.w3e", report); }), HasSubstr("another program has changed it"));
}

TEST_F(Everyday, NoOutputReplacesWhatWasReadOrIsReadOnly) {
  must(
      "orogen generate xt --cells 4 -o m/map.txt; echo 'partiesfile version 1 0 0' > m/parties.txt; echo 'raise 1' > "
      "s.txt");
  for (const char* line :
       {"orogen convert m/map.txt -o m/parties.txt", "orogen generate 0 --cells 4 --script s.txt -o s.txt"})
    EXPECT_THAT(run(line).output, HasSubstr("the output is the input")) << line;
  must("orogen generate 1 --cells 4 -o h.png; chmod a-w h.png m/map.txt");
  for (const char* line : {"orogen generate 2 -o h.png", "orogen edit m --formula 2 --in-place"})
    EXPECT_THAT(run(line).output, HasSubstr("read-only")) << line;
}

TEST_F(Everyday, ASavedFileKeepsItsOwnerAndMode) {
  const uid_t owner = geteuid() == 0 ? 1234 : geteuid();
  must("orogen generate 0 --cells 32 -o a.w3e; orogen generate 0 -o a/a.wdt");
  must(fmt::format("chown -R {} a a.w3e; chmod 640 a.w3e a/*; chmod 750 a", owner));
  must("orogen edit a.w3e --formula 1 --in-place; orogen edit a --formula 1 --in-place");
  EXPECT_EQ(must("stat -c '%u %a' a.w3e a/* a | uniq"), fmt::format("{0} 640\n{0} 750\n", owner));
}

TEST_F(Everyday, AnInterruptedSaveLeavesNoHiddenFolder) {
  const std::string status = must(
      "orogen generate 'fbm(x/9.0, y/9.0, 4)' --cells 4096 -o a/a.wdt & while kill -0 $! && ! ls -A | grep -q orogen-; "
      "do "
      "sleep 0.02; done; kill -TERM $!; wait $!; echo status $?");
  EXPECT_THAT(status, HasSubstr("status 143"));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(Everyday, AHeightmapOfOlderGroundIsNoticed) {
  must("orogen generate 2*xt --cells 32 -o a.w3e; orogen convert a.w3e -o h.png");
  EXPECT_EQ(must("orogen edit a.w3e --heightmap h.png -o b.w3e"), "Wrote b.w3e\n");
  must("orogen edit a.w3e --do 'raise 0.5 at=0,0 radius=2' --in-place");
  EXPECT_THAT(must("orogen edit a.w3e --heightmap h.png -o b.w3e"), HasSubstr("undoes what was changed since"));
}

TEST_F(Everyday, PastedFlagsAndConsoleLinesMeanTheSame) {
  must("orogen generate xt --sea-level -0.5 --cells 32x64 --seed -3 -o a.w3e");
  must("orogen generate xt –sea-level\u00a0−0.5 '\uFEFF--cells=32\u00a0×\u00a064' --seed '−3 # why' –o b.w3e");
  EXPECT_EQ(read_file(folder / "a.w3e"), read_file(folder / "b.w3e"));
  const std::string where = must(
      "orogen render a.w3e --size 8×8 --set r_sun_yaw=−5 -o a.png --exec "
      "'\uFEFFcamera\u00a0move −64 0 77 # up; quit\ncamera where'");
  EXPECT_THAT(where, testing::ContainsRegex("-64.*77"));
}

TEST_F(Everyday, ANameInAnOldCodePageBecomesUtf8) {
  EXPECT_EQ(as_utf8("\x80 \xC0\xAF 山"), "€ À¯ 山");
  must("orogen generate 0 --cells 32 -o Caf\xE9.w3x");
  EXPECT_THAT(must("orogen archive cat Caf\xE9.w3x war3map.j"), HasSubstr("SetMapName(\"Café\")"));
}

TEST_F(Everyday, AGitLfsPointerIsNamed) {
  write_file(folder / "a.w3x", "version https://git-lfs.github.com/spec/v1\noid sha256:5e\nsize 9\n");
  for (const char* line :
       {"orogen info a.w3x", "orogen archive list a.w3x", "cp a.w3x a.r16; orogen convert a.r16 -o a.png"})
    EXPECT_THAT(run(line).output, HasSubstr("Git LFS pointer")) << line;
}

TEST_F(Everyday, RoundingThroughFloatsIsNoChange) {
  must(
      "orogen generate '9*fbm(4*xt, 4*yt, 3)' --cells 23 --cell-size 17.3719 --sea-level 0 -o a.txt; orogen convert "
      "a.txt -o a.obj");
  const std::string mesh = read_text_file(folder / "a.obj");
  std::istringstream lines(mesh);
  std::string rounded;
  for (std::string line; std::getline(lines, line);) {
    std::array<float, 3> at{};
    if (line.starts_with("v ") && std::istringstream(line.substr(2)) >> at[0] >> at[1] >> at[2])
      line = fmt::format("v {:.6f}", fmt::join(at, " "));
    rounded += line + "\n";
  }
  ASSERT_NE(rounded, mesh);
  write_file(folder / "b.obj", rounded);
  must("orogen convert b.obj -o b.txt");
  must("orogen diff a.txt b.txt");
  EXPECT_EQ(open("a.txt").diff(open("b.txt").with_steps("raise 0.01", report), report).at(0).kind, "heights");
}

TEST_F(Everyday, OnlyRealPropsAreCounted) {
  must("orogen generate 1 --cells 32 -o a.w3e; orogen generate 1 --cells 32 -o a.w3x");
  EXPECT_THAT(must("orogen convert a.w3e -o a.obj"), testing::Not(HasSubstr("props")));
  EXPECT_THAT(must("orogen convert a.w3x --do 'remove doodad' --do 'place LTlt at=0,0' -o a.obj"),
              HasSubstr(" 1 props"));
}

TEST_F(Everyday, AWorldMapKeepsItsExtentInItsOwnFormat) {
  must("orogen generate xt --cells 20x10 --cell-size 30 -o a.txt");
  for (const char* flags : {"--paint 'snow: z > 0'", "--sea-level -99", "--cells 10x5"}) {
    must(fmt::format("orogen convert a.txt {} -o b.txt", flags));
    const Bounds bounds = open("b.txt").info(report).bounds;
    EXPECT_NEAR(bounds.min[0], -300, 1e-3) << flags;
    EXPECT_NEAR(bounds.max[1], 150, 1e-3) << flags;
    EXPECT_NEAR(bounds.max[2], 30, 3) << flags;
  }
}

TEST_F(Everyday, APackedTopFolderKeepsItsName) {
  write_file(folder / "World/Maps/Isle/Isle.wdt", "a");
  for (const char* typed : {".", "World", "World/Maps/Isle/"}) {
    EXPECT_THAT(must(fmt::format("orogen archive pack {} -o a.mpq; orogen archive list a.mpq", typed)),
                HasSubstr("  World\\Maps\\Isle\\Isle.wdt"));
  }
}

TEST_F(Everyday, AnImageIsFoundWithAnyEndingOrNone) {
  write_zip(folder / "a.pk3", {}, std::vector<NewMember>{{"textures/a_1.5.jpg", {1}}});
  for (const char* typed : {"textures/a_1.5", "textures/a_1.5.tga"})
    EXPECT_THAT(must(fmt::format("orogen archive find {} --data a.pk3", typed)), HasSubstr("a_1.5.jpg"));
}

TEST_F(Everyday, AWaterOverrideThatMatchesNothingIsNamed) {
  must("orogen generate xt --cells 32 --sea-level 0 -o a.w3e; echo 'textures/nowhere include' > w.txt");
  EXPECT_THAT(must("orogen render a.w3e --size 8x8 --set r_water_overrides=w.txt -o a.png"),
              HasSubstr("w.txt:1: no surface that is loaded is called 'textures/nowhere'"));
}

TEST_F(Everyday, PartiesPastTheCountOrAfterADamagedOneAreRead) {
  must("orogen generate xt --cells 4 -o map.txt");
  const auto party = [](const char* id, const char* x) {
    return fmt::format(" 1 0 0 {} Name 0 0 0 0 0 0 0 0 0 {} 0 0 0 0 0 0 0 0\n", id, x);
  };
  for (const auto& [x, count, fault] :
       {std::tuple("1", 3U, "the count of parties is 2, but 3 follow"), {"?", 2U, "parties.txt:4"}}) {
    write_file(folder / "parties.txt",
               "partiesfile version 1\n2 2\n" + party("p_a", "0") + party("p_b", x) + party("p_c", "2"));
    const std::vector<MapObject> parties = open("map.txt").objects(report);
    ASSERT_EQ(parties.size(), count);
    EXPECT_EQ(parties.back().position[0], 2);
    EXPECT_THAT(warnings_of(report, "bad_parties"), HasSubstr(fault));
  }
}

TEST_F(Everyday, APastedPlayAreaIsReadAndAPartOfOneIsNamed) {
  must("orogen generate xt --cells 4 -o map.txt");
  const std::string three = "map_min_x\u00a0= -1\nmap_max_x = \"2\"\nmap_min_y=-3\n";
  write_file(folder / "module.ini", three + "map_max_y = 4");
  EXPECT_THAT(must("orogen info map.txt"), HasSubstr("-1, -3, 2, 4"));
  write_file(folder / "module.ini", three);
  EXPECT_THAT(must("orogen info map.txt"), HasSubstr("map_max_y has no number"));
}

TEST_F(Everyday, ATileThatIsNotListedAndABadLayerOfLiquidAreNamed) {
  must("orogen generate xt-9 --sea-level 0 -o a/a.wdt");
  const std::vector<Path> files = open("a").files();
  const Path& tile = *std::ranges::find(files, ".adt", &Path::extension);
  std::filesystem::copy_file(tile, folder / "a/a_9_9.adt");
  Bytes bytes = read_file(tile);
  const size_t liquids = as_text(bytes).find("O2HM") + 8;
  bytes.at(liquids + Reader(bytes, "a").at(liquids, 4).u32() + 12) = 5;  // The first layer's column.
  write_file(tile, bytes);
  EXPECT_EQ(open("a").info(report).details["liquid_chunks"].integer(), 255);
  EXPECT_THAT(run("orogen check a").output,
              testing::AllOf(HasSubstr("does not list a_9_9.adt"), HasSubstr("that layer of liquid")));
  must("orogen edit a --do 'water 3 region=-200,-200,0,0' --do 'raise 1' --in-place");
}

TEST_F(Everyday, ATableCellThatIsNoNumberIsNamed) {
  must("orogen generate xt --cells 32 --sea-level 0 -o map/war3map.w3e");
  write_file(folder / "map/TerrainArt/Water.slk",
             "ID\nC;X1;Y1;K\"id\"\nC;X2;K\"height\"\nC;X1;Y2;K\"LSha\"\nC;X2;K-0,5\nE\n");
  EXPECT_THAT(must("orogen probe map --at 0,0"), HasSubstr("row LSha, column height: '-0,5' is not a number"));
}

TEST_F(Everyday, DoodadsOfTheBetaRiseWithTheGround) {
  must("orogen generate 0 --cells 32 -o map/war3map.w3e");
  Writer old;
  old.tag("W3do");
  old.array(std::array{6, 7, 1});
  old.tag("LTlt");
  old.array(std::array<float, 8>{0, 64, 64, 0, 0, 1, 1, 1});
  old.u8(100);
  old.zeros(12);
  write_file(folder / "map/war3map.doo", old.take());
  must("orogen edit map --formula z+1 --in-place");
  EXPECT_EQ(open("map").objects(report).at(0).position[2], 128);
  EXPECT_EQ(read_file(folder / "map/war3map.doo").size(), 16U + 41 + 8);
}

}  // namespace
}  // namespace orogen::test
