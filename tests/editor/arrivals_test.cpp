#include "editor/arrivals.h"

#include <gmock/gmock.h>

#include "core/output.h"
#include "editor_fixture.h"
#include "vfs/zip.h"

namespace orogen::editor {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Arriving : public Editor {
 protected:
  Path textures(const std::string& name) {
    write_zip(folder / name, std::nullopt, std::vector<NewMember>{{"textures/a.txt", to_bytes("a")}});
    return folder / name;
  }
  Arrivals sorted() { return sort_arrivals(folder / "in", report); }
};

TEST_F(Arriving, ALoneFileIsTheMapWhateverItHolds) {
  write_file(folder / "in/notes.doc", "words");
  write_file(folder / "in/.DS_Store", "litter");
  EXPECT_EQ(sorted().map, folder / "in/notes.doc");
}

TEST_F(Arriving, ArchivesBesideAMapAreItsData) {
  const Path map = new_map("in/z.w3x");
  write_file(folder / "in/readme.txt", "words");
  const Path data = textures("in/art.zip");
  EXPECT_EQ(sorted().map, map);
  EXPECT_THAT(sorted().data, ElementsAre(data));
}

TEST_F(Arriving, AMapOfManyFilesComesBackAsAZipThatOpens) {
  new_map("out/World/Maps/land/land.wdt", 128);
  const Path zip = as_one_file(folder / "out", folder / "in/land.zip");
  EXPECT_EQ(zip, folder / "in/land.zip");
  const Path map = sorted().map;
  EXPECT_EQ(map, folder / "in/land/World/Maps/land");
  EXPECT_EQ(read_file(map / "land.wdt"), read_file(folder / "out/World/Maps/land/land.wdt"));
}

TEST_F(Arriving, AMapOfOneFileComesBackAsItself) {
  const Path map = new_map("out/deep/a.w3x");
  EXPECT_EQ(as_one_file(folder / "out", folder / "a.zip"), map);
}

TEST_F(Arriving, AFolderWithNoMapIsDataAndKeepsTheWork) {
  open(new_map("a.w3x"));
  run("raise 1");
  write_file(folder / "in/art/textures/a.txt", "a");
  work->take(folder / "in", false, [](const Path&) { FAIL(); });
  settle();
  EXPECT_THAT(options.data, ElementsAre(folder / "in/art"));
  EXPECT_EQ(history().position(), 1U);
}

TEST_F(Arriving, DataIsNeverUnpacked) {
  const Path zip = textures("in/art.zip");
  EXPECT_THAT(as_game_data(folder / "in").data, ElementsAre(zip));
  EXPECT_THAT(files_below(folder / "in"), ElementsAre(zip));
}

TEST_F(Arriving, ADamagedArchiveIsNotMounted) {
  write_file(folder / "in/war3.mpq", "damaged");
  work->take(folder / "in", true, {});
  settle();
  EXPECT_THAT(said(), HasSubstr("war3.mpq"));
  EXPECT_TRUE(options.data.empty());
}

TEST_F(Arriving, WorkIsRecoveredWithoutDataThatHasGone) {
  options.data = {textures("art.zip")};
  open(new_map("a.w3x"));
  run("raise 1");
  fs::remove(options.data[0]);
  restart();
  work->recover(abandoned_journals(folder / "work", report).at(0));
  settle();
  EXPECT_THAT(said(), HasSubstr("without that game data"));
  EXPECT_NEAR(height({0, 0}), 3, 0.01);
}

TEST_F(Arriving, DataThatCanNoLongerBeReadIsUnmounted) {
  options.data = {folder / "game", folder / "game-2"};
  work->unmount_holder_of(folder / "game/Data/a.mpq");
  settle();
  EXPECT_THAT(options.data, ElementsAre(folder / "game-2"));
}

TEST_F(Arriving, AStepThatRunsOutOfMemorySaysSoAndKeepsTheWork) {
  open(new_map("a.w3x"));
  work->change("Eroding", [](History& history, Report& heard) {
    history.run("raise 1", heard);
    throw std::bad_alloc();
  });
  settle();
  EXPECT_THAT(said(), HasSubstr("Eroding: there is not enough memory"));
  EXPECT_EQ(history().position(), 0U);
}

}  // namespace
}  // namespace orogen::editor
