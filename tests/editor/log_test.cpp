#include "editor/log.h"

#include <gmock/gmock.h>

namespace orogen::editor {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

// By the log's own clock, so that a slow machine changes nothing.
Notices notices_after(Log& log, std::chrono::seconds age, bool with_all_warnings = false) {
  log.collect();
  return log.notices(log.lines().front().time + age, with_all_warnings);
}

std::vector<std::string> texts_of(const Notices& notices) {
  std::vector<std::string> texts;
  texts.reserve(notices.lines.size());
  for (const LogLine* line : notices.lines) texts.push_back(line->text);
  return texts;
}

TEST(Notices, AnErrorOutlastsTheOthersAndAnswersStayInTheConsole) {
  Log log;
  log.add(Tone::notice, "saved");
  log.add(Tone::plain, "an answer");
  log.add(Tone::error, "failed");
  EXPECT_THAT(texts_of(notices_after(log, 5s)), ElementsAre("saved", "failed"));
  EXPECT_THAT(texts_of(notices_after(log, 11s)), ElementsAre("failed"));
  EXPECT_THAT(texts_of(notices_after(log, 60s)), IsEmpty());
}

TEST(Notices, OnlyTheLatestWarningsShow) {
  Log log;
  for (const char* text : {"a", "b", "c", "d", "e"}) log.add(Tone::warning, text);
  const Notices few = notices_after(log, 0s);
  EXPECT_THAT(texts_of(few), ElementsAre("d", "e"));
  EXPECT_TRUE(few.omits_warnings);
  EXPECT_THAT(texts_of(notices_after(log, 0s, true)), ElementsAre("b", "c", "d", "e"));
}

TEST(Notices, WhatWasReadIsGoneUntilItHappensAgain) {
  Log log;
  log.add(Tone::error, "failed");
  log.warn({.code = "missing_texture", .message = "no grass"});
  log.collect();
  log.mark_read();
  EXPECT_THAT(texts_of(notices_after(log, 0s)), IsEmpty());

  log.warn({.code = "missing_texture", .message = "no rock"});
  EXPECT_THAT(texts_of(notices_after(log, 0s)), ElementsAre("no rock (2 of this kind)"));
}

}  // namespace
}  // namespace orogen::editor
