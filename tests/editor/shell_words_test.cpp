#include "editor/shell_words.h"

#include "support/support.h"

namespace orogen::editor {
namespace {

TEST(ShellWords, OnWindowsSuitBothShellsWhereTheyCan) {
  EXPECT_EQ(shell_word(R"(C:\maps\a.w3x)", Shell::windows), R"(C:\maps\a.w3x)");
  EXPECT_EQ(shell_word(R"(D:\Mount&Blade\)", Shell::windows), R"("D:\Mount&Blade/")");
  EXPECT_EQ(shell_word(R"(paint sand where="z < 2")", Shell::windows), R"("paint sand where='z < 2'")");
}

TEST(ShellWords, StayText) {
  EXPECT_EQ(shell_word("$(Mal'Ganis’s)", Shell::windows), "'$(Mal''Ganis’’s)'");
  EXPECT_EQ(shell_word("a”; b", Shell::windows), "'a”; b'");
  EXPECT_EQ(shell_word("$(Mal'Ganis)", Shell::posix), R"('$(Mal'\''Ganis)')");
}

}  // namespace
}  // namespace orogen::editor
