#include "editor/installed_games.h"

#include "editor/editor_fixture.h"

namespace orogen::editor {
namespace {

using testing::ElementsAre;

class InstalledGames : public testing::Test {
 protected:
  void add_files(std::initializer_list<const char*> names) const {
    for (const char* name : names) write_file(disk / name, "");
  }
  std::vector<std::string> titles_and_folders(const platform::Places& places) {
    std::vector<std::string> lines;
    for (const InstalledGame& install : installed_games(places, report))
      lines.push_back(fmt::format("{} in {}", install.title, install.folder.lexically_relative(disk.path()).string()));
    return lines;
  }

  test::ScratchFolder disk;
  Report report;
};

TEST_F(InstalledGames, AreKnownByTheirFilesAndListedOnce) {
  add_files({"Games/Варкрафт/WAR3.MPQ", "Games/World of Warcraft/readme.txt", "Old/3.3.5a/data/common.mpq"});
  EXPECT_THAT(titles_and_folders({.shelves = {disk / "Games", disk / "absent", disk / "Old/../Games"},
                                  .registered = {disk / "Old/3.3.5a"}}),
              ElementsAre("Warcraft III in Games/Варкрафт", "World of Warcraft in Old/3.3.5a"));
}

TEST_F(InstalledGames, AreFoundInEachOfSteamsLibraries) {
  add_files({"Steam/steamapps/common/Warfork/basewf/a.pk3", "new/steamapps/common/Warband/Modules/Native/map.txt",
             R"(o\ld/steamapps/common/Quake 3 Arena/baseq3/pak0.pk3)"});
  write_file(disk / "Steam/steamapps/libraryfolders.vdf", fmt::format(R"("libraryfolders"
{{
  "1"  "{0}/o\\ld"
  "2"
  {{
    "path"  "{0}/new"
    "apps" {{
      "48700"  "2317231104"
)",
                                                                      disk.path().string()));
  EXPECT_THAT(titles_and_folders({.steam = {disk / "Steam", disk / "absent"}}),
              ElementsAre("Mount&Blade in new/steamapps/common/Warband",
                          R"(Quake III Arena in o\ld/steamapps/common/Quake 3 Arena)",
                          "Warfork in Steam/steamapps/common/Warfork"));
}

TEST_F(InstalledGames, ListTheirOwnMapsAndTheUsers) {
  add_files({"Games/m/Modules/Native/map.txt", "Games/m/Modules/Native/troops.txt", "Games/w/Warcraft III Launcher.exe",
             "Games/q/baseq3/pak0.pk3", "Games/q/baseq3/maps/vale.bsp", "Documents/Warcraft III/Maps/Download/a.w3x",
             "Documents/Warcraft III/Maps/notes.txt"});
  const auto found = installed_games({.shelves = {disk / "Games"}, .documents = disk / "Documents"}, report);
  ASSERT_EQ(found.size(), 3);
  EXPECT_THAT(maps_of(found[0], report), ElementsAre(disk / "Games/m/Modules/Native/map.txt"));
  EXPECT_THAT(maps_of(found[1], report), ElementsAre(Path("vale")));
  EXPECT_THAT(maps_of(found[2], report), ElementsAre(disk / "Documents/Warcraft III/Maps/Download/a.w3x"));
  EXPECT_FALSE(found[2].is_data);
}

TEST_F(Editor, AGameIsMountedOnceHoweverManyOfItsMapsAreOpened) {
  new_map("game/baseq3/vale.pk3", 8);
  for (int times = 0; times < 2; ++times) {
    work->mount(folder / "game", [&] { work->open("vale"); });
    settle();
  }
  EXPECT_EQ(work->file(), "vale");
  EXPECT_THAT(options.data, ElementsAre(folder / "game"));
}

}  // namespace
}  // namespace orogen::editor
