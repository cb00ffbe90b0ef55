#include "editor/preferences.h"

#include <thread>

#include "core/output.h"
#include "editor/jobs.h"
#include "support/support.h"

namespace orogen::editor {
namespace {

using test::HasSubstr;

TEST(PreferenceFiles, ADamagedOneIsSetAsideAndALaterOneLeftAlone) {
  const test::ScratchFolder folder;
  const Path path = folder / "settings.json";
  Report report;
  write_file(path, "{\"version\": 1, \"variables\": {\"r_gr");
  Preferences(path, report).save(report);
  EXPECT_THAT(read_text_file(folder / "settings.json.damaged"), HasSubstr("r_gr"));
  EXPECT_THAT(test::warnings_of(report, "settings_damaged"), HasSubstr("the defaults apply"));

  const std::string later = R"({"version": 2, "variables": {"r_grid": 1, "r_future": 4}})";
  write_file(path, later);
  const Preferences preferences(path, report);
  Settings settings;
  preferences.apply(settings, report);
  preferences.save(report);
  EXPECT_TRUE(settings.render.grid);
  EXPECT_EQ(read_text_file(path), later);
}

TEST(PreferenceFiles, VersionOneOpensWhole) {
  const test::ScratchFolder folder;
  write_file(folder / "s.json",
             "\xEF\xBB\xBF{\"version\": 1,\r\n\"variables\": {\"r_water_blur\": 0.5, \"r_water_overrides\": \"a.txt\"},"
             R"("recent_files": ["x.w3x"], "formulas": ["xt"], "commands": ["help"], "mine": 7})");
  Report report;
  Preferences(folder / "s.json", report).save(report);
  const Preferences preferences(folder / "s.json", report);
  Settings settings;
  preferences.apply(settings, report);
  EXPECT_EQ(settings.render.water, (WaterSettings{.blur = 0.5F, .overrides = "a.txt"}));
  EXPECT_EQ(preferences.recent_files.at(0) + preferences.formulas.at(0) + preferences.commands.at(0), "x.w3xxthelp");
  EXPECT_THAT(read_text_file(folder / "s.json"), HasSubstr("mine"));
}

TEST(Jobs, ACancelledJobLeavesNothingAndNeverBlocks) {
  Log log;
  Jobs jobs(log);
  bool finished = false;
  jobs.add(Jobs::Kind::writes, "Endless", [&](Report& report) -> std::function<void()> {
    while (!finished) report.progress("", 0.5);
    return [&] { finished = true; };
  });
  while (jobs.progress() == 0) EXPECT_FALSE(jobs.poll());
  jobs.cancel();
  while (!jobs.poll()) std::this_thread::yield();
  log.collect();
  EXPECT_THAT(log.lines().at(0).text, HasSubstr("Cancelled"));
}

}  // namespace
}  // namespace orogen::editor
