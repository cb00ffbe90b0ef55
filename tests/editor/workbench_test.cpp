#include "core/output.h"
#include "editor/editor_fixture.h"
#include "editor/folder_list.h"
#include "editor/pace.h"
#include "editor/plain_words.h"

namespace orogen::editor {
namespace {

using test::HasSubstr;

class Crash : public Editor {
 protected:
  void crash_and_recover() {
    restart();
    const std::vector<JournalContents> journals = abandoned_journals(folder / "work", report);
    ASSERT_EQ(journals.size(), 1);
    work->recover(journals[0]);
    settle();
    EXPECT_TRUE(work->is_unsaved());
  }
};

TEST_F(Crash, StepsSinceTheLastSaveComeBack) {
  const Path path = new_map("land.w3x");
  open(path);
  run("symmetry mirror-x\nraise 1");
  work->save(path);
  settle();
  EXPECT_TRUE(abandoned_journals(folder / "work", report).empty());
  run("raise 7");
  work->undo();
  draw(ToolId::raise, {{8, -4}, {8, 4}});
  const double drawn = height({-8, 0});
  crash_and_recover();
  crash_and_recover();
  EXPECT_GT(drawn, 4);
  EXPECT_EQ(height({-8, 0}), drawn);
  EXPECT_EQ(height({0, 12}), 3);
  EXPECT_EQ(work->file(), path);
  work->close();
  EXPECT_TRUE(abandoned_journals(folder / "work", report).empty());
  EXPECT_THAT(said(), testing::Not(HasSubstr("changed")));
}

TEST_F(Crash, SoDoesWorkThatWasUndonePastASave) {
  const Path path = new_map("land.w3x");
  open(path);
  run("raise 1");
  work->save(path);
  work->undo();
  run("raise 4");
  crash_and_recover();
  EXPECT_EQ(height({0, 0}), 6);
  work->save(work->file());
  settle();
  EXPECT_EQ(World::open(path, {}, report).probe(0, 0, {}, report).height, 6 * 128);
}

TEST_F(Crash, AndANewMapThatWasNeverSaved) {
  for (const char* name : {"mine.w3x", "World/Maps/mine/mine.wdt", "mine/map.txt"}) {
    work->start_map({.formula = "1", .cells = {32, 32}, .game = game_writing(name)});
    run("height 3");
    crash_and_recover();
    EXPECT_TRUE(work->file().empty());
    work->save(folder / name);
    settle();
    work->close();
    EXPECT_TRUE(std::filesystem::is_empty(folder / "work"));
    open(folder / name);
    EXPECT_NEAR(height({0, 0}), 3, 0.01) << name;
  }
}

TEST(JournalFiles, VersionOneOpensWithoutItsTornLineAndOthersAreRefused) {
  const JournalContents contents = parse_journal(R"({"journal": 1, "process": 7, "map": "a.w3x", "data": ["war3.mpq"]}
{"keep": 0, "add": ["raise 1", "raise 2"]}
{"keep": 1, "add": ["paint rock\nsmooth"]}
{"keep": 0, "ad)",
                                                 "j");
  EXPECT_THAT(contents.entries, testing::ElementsAre("raise 1", "paint rock\nsmooth"));
  EXPECT_EQ(contents.head.data.at(0), "war3.mpq");
  EXPECT_THAT(test::error_of([] { parse_journal("{\"journal\": 2}\n", "j"); }), HasSubstr("later Orogen"));
  EXPECT_THAT(test::error_of([] { parse_journal("{\"journal\": 1, \"map\": \"a\"}\n{\"keep\": 3}\n", "j"); }),
              HasSubstr("line 2"));
}

TEST_F(Editor, AFileThatAnotherProgramChangedIsOverwrittenOnlyWhenConfirmed) {
  const Path path = new_map("land.w3x");
  open(path);
  run("raise 1");
  generate("9", path, {.cells = GridSize{64, 32}}, report);
  const Bytes theirs = read_file(path);
  bool went_on = false;
  work->save(path, [&] { went_on = true; });
  settle();
  ASSERT_TRUE(work->asks_to_overwrite());
  EXPECT_EQ(read_file(path), theirs);
  work->confirm_overwrite(true);
  settle();
  EXPECT_TRUE(went_on && !work->is_unsaved());
  EXPECT_EQ(read_file(folder / "land.w3x.bak"), theirs);
  run("raise 1");
  work->save(path);
  settle();
  EXPECT_FALSE(work->asks_to_overwrite());
}

TEST_F(Editor, AFailedSaveKeepsTheWorkAndSaysWhy) {
  open(new_map("land.w3x"));
  run("raise 1");
  work->save(folder / "land.w3x/inside.w3x", [] { ADD_FAILURE(); });
  settle();
  EXPECT_THAT(said(Tone::error), HasSubstr("land.w3x: cannot create the folder"));
  EXPECT_TRUE(work->is_unsaved());
  EXPECT_EQ(work->file(), folder / "land.w3x");
  EXPECT_EQ(abandoned_journals(folder / "work", report).size(), 1);
}

TEST_F(Editor, MountainsAreSketchedFirstAndCancellingBringsTheOldLandBack) {
  work->change_plane({.formula = "1", .cells = {96, 96}});
  settle();
  shows.clear();
  work->evaluate("mountains(10)");
  settle();
  ASSERT_EQ(shows.size(), 2);
  EXPECT_TRUE(shows[0].is_sketch && !shows[1].is_sketch);
  EXPECT_NEAR(shows[0].shown.heights.y, 10, 1);
  EXPECT_NE(shows[0].shown.heights, shows[1].shown.heights);

  work->evaluate("mountains(30)");
  while (!work->is_sketch()) work->poll(std::chrono::milliseconds(50));
  work->jobs.cancel();
  settle();
  EXPECT_EQ(shows.back().shown.heights.y, 10);
  EXPECT_EQ(work->current().recipe.formula, "mountains(10)");

  open(new_map("land.w3x", 64));
  work->evaluate("z + mountains(5)");
  settle();
  EXPECT_NEAR(shows.end()[-2].shown.heights.y, 7, 1);
  EXPECT_TRUE(shows.end()[-2].is_sketch && work->has_preview());
}

TEST_F(Editor, ThePlaneShowsWhatWillBeExportedAndAnExampleReframes) {
  work->change_plane({.formula = "400*xt", .cells = {20, 20}, .sea_level = 0, .game = game_writing("a.w3x")});
  settle();
  EXPECT_EQ(work->cells(), (GridSize{32, 32}));
  EXPECT_THAT(said(), HasSubstr("do not fit Warcraft III"));
  EXPECT_FALSE(shows.back().is_new);
  work->take_example(Script{"# Title\nheight \"a = 2; a*xt\"\nwater 0\npaint rock"});
  settle();
  EXPECT_TRUE(shows.back().is_new);
  EXPECT_EQ(work->current().recipe.formula, "a = 2;\na*xt");
  work->export_to(folder / "land.w3e", "");
  settle();
  const Probe shown = work->shown().open.map->probe({-4000, 0}, {}, report);
  const Probe written = World::open(folder / "land.w3e", {}, report).probe(-4000, 0, {}, report);
  EXPECT_TRUE(shown.liquid && shown.surface == "Lrok");
  EXPECT_EQ(std::tie(shown.height, shown.surface), std::tie(written.height, written.surface));
}

TEST(NamedNumbers, AreFoundAndKeepTheirType) {
  const std::string formula = "peak = 12.0; # n = 3;\nsteps=-4;\nr = 2*peak; peak == 3";
  const std::vector<NamedNumber> numbers = named_numbers(formula);
  ASSERT_EQ(numbers.size(), 2);
  EXPECT_THAT(with_number(formula, numbers[0], 7), testing::StartsWith("peak = 7.0; #"));
  EXPECT_THAT(with_number(formula, numbers[1], 2.6), HasSubstr("\nsteps=3;\n"));
}

TEST(PlainWords, EverySettingHasATitleAndWarningsOfAKindShareALine) {
  for (const Variable& variable : variables()) {
    const int64_t titles = std::ranges::count(setting_titles(), variable.name, &SettingTitle::variable);
    EXPECT_EQ(titles, variable.name == "r_overlay" ? 0 : 1) << variable.name;  // That one is in the top bar.
  }
  Log log;
  std::vector<Warning> warnings(200);
  for (int i = 0; i < 200; ++i) warnings[i] = {i == 7 ? "lost" : "missing_texture", fmt::format("number {}", i)};
  EXPECT_EQ(warnings_by_kind(warnings).at(0).line("see there"), "number 0 (199 of this kind; see there)");
  for (const Warning& warning : warnings) log.warn(warning);
  log.collect();
  ASSERT_EQ(log.lines().size(), 2);
  EXPECT_THAT(log.lines()[0].text, testing::StartsWith("number 199 (199 of this kind"));
  EXPECT_EQ(log.lines()[1].text, "number 7");
}

TEST(Pacing, OnlySlowFramesCostQuality) {
  Pace pace;
  pace.drew(0.016F, false);
  EXPECT_FALSE(pace.is_slow());
  pace.drew(0.13F, false);
  EXPECT_TRUE(pace.is_slow());
  EXPECT_EQ(pace.hurried({}).render_scale, 0.5F);
  pace.drew(0.015F, true);
  EXPECT_EQ(pace.hurried({}).render_scale, 0.75F);
}

TEST_F(Editor, TheFileDialogAndThePicturesShowWhatThereIs) {
  const Path path = new_map("land.w3x");
  write_file(folder / "notes.txt", "hello");
  write_file(folder / "sub/a.doc", "hello");
  std::vector<std::string> names;
  for (const FolderEntry& entry : list_folder(folder.path(), "", report)) names.push_back(entry.name);
  EXPECT_THAT(names, testing::ElementsAre("sub", "land.w3x"));

  open(path);
  run("height 0 where=y>8\nwater 1");
  const Image map = sketch_of(ground().open(), Extent::of({32, 32}), 16, report).picture;
  EXPECT_GT(map.at(8, 1).b, map.at(8, 1).g) << "water in the north";
  EXPECT_GT(map.at(8, 14).g, map.at(8, 14).b);
  const Image tree = figure_picture(figure_of("Elwynn pine01", ObjectKind::doodad), 0, 16);
  EXPECT_EQ(tree.at(0, 0).a, 0);
  EXPECT_GT(tree.at(8, 9).a, 128);
  EXPECT_EQ(surface_title(*ground().open().game, "Ldro"), "Dirt rough");
}

TEST_F(Editor, AnExportedPatchNamesItsMapAfterTheOpenFile) {
  open(new_map("isle.w3x"));
  work->export_to(folder / "patch-X.MPQ", "");
  settle();
  EXPECT_EQ(World::open("isle", {.data = {folder / "patch-X.MPQ"}}, report).cells().width, 128) << said();
}

}  // namespace
}  // namespace orogen::editor
