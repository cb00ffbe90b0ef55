// Reading steps.
#include "edit/on_plane.h"

namespace orogen {
namespace {

using test::HasSubstr;
using test::steps_of;

std::string slip_in(const std::string& text) {
  return test::error_of([&] { steps_of(text); });
}

TEST(Steps, HaveAVerbArgumentsAndOptions) {
  const std::vector<Step> steps =
      steps_of("# a comment\n\n  PAINT \"Tileset\\a b#.blp\" Where=\"z > 1\"  on=Mal'Ganis # more");
  ASSERT_EQ(steps.size(), 1U);
  const Step& step = steps[0];
  EXPECT_EQ(step.verb->name, "paint");
  EXPECT_EQ(step.line, 3U);
  EXPECT_EQ(step.arguments.at(0).text, "Tileset\\a b#.blp");
  EXPECT_EQ(step.options.at(0).key.text + "|" + step.options[0].value.text + "|" + step.options.at(1).value.text,
            "where|z > 1|Mal'Ganis");
  EXPECT_EQ(step.text, "PAINT \"Tileset\\a b#.blp\" Where=\"z > 1\"  on=Mal'Ganis");
  EXPECT_EQ(steps_of("height z==1").at(0).arguments.at(0).text, "z==1");
}

TEST(Steps, ReadTheSameHoweverTheyWereSavedOrPasted) {
  for (const std::string text : {"raise 1\nheight \"z + 2\"", "\xEF\xBB\xBFraise 1\r\nheight \"z + 2\"\r\n",
                                 "raise\t1\rheight 'z + 2'", "raise\u00A01\nheight “z + 2”"}) {
    const std::vector<Step> steps = steps_of(text);
    ASSERT_EQ(steps.size(), 2U) << text;
    EXPECT_EQ(steps[0].arguments.at(0).text, "1");
    EXPECT_EQ(steps[1].arguments.at(0).text, "z + 2");
    EXPECT_EQ(steps[1].line, 2U);
  }
}

TEST(Steps, NameTheLineAndColumnOfASlipAndWhatWasMeant) {
  EXPECT_EQ(slip_in("raise 1\n  pant rock"), "test, line 2, column 3: there is no step 'pant'; did you mean paint?");
  EXPECT_EQ(slip_in("paint \"Grüße\" wher=1"),
            "test, line 1, column 15: paint has no option 'wher'; did you mean where?");
  EXPECT_THAT(slip_in("height z + 1"),
              HasSubstr("column 10: '+' is one word too many, and a value with spaces needs quotes"));
  EXPECT_THAT(slip_in("raise"), HasSubstr("CELLS is missing"));
  EXPECT_THAT(slip_in("height \"z"), HasSubstr("column 8: this quote is never closed"));
  EXPECT_THAT(slip_in("raise 1 at=0,0 at=1,1"), HasSubstr("column 16: at is given twice"));
  EXPECT_THAT(slip_in("raise 1 radius= 4"), HasSubstr("with no space"));
  EXPECT_THAT(slip_in("mirror x at=0,0"), HasSubstr("no option 'at'"));
}

TEST(Steps, HaveLimitsAndAVersion) {
  std::string many;
  for (size_t i = 0; i <= max_steps; ++i) many += "smooth\n";
  EXPECT_THAT(slip_in(many), HasSubstr("line 100001, column 1: past the limit"));
  EXPECT_THAT(slip_in(std::string(max_script_bytes + 1, ' ')), HasSubstr("16 MiB"));
  EXPECT_EQ(steps_of("# orogen script 1\r\nsmooth").size(), 1U);
  EXPECT_THAT(slip_in("# orogen script 2\r\nsmooth"), HasSubstr("later Orogen"));
}

TEST(Steps, KeepAnyNameAsOneWord) {
  for (const std::string name : {"plain", "a b", "a=b", "#1", "'tis", "say \"hi\"", "C:\\maps\\", ""})
    EXPECT_EQ(steps_of("paint " + quoted_for_step(name)).at(0).arguments.at(0).text, name);
}

}  // namespace
}  // namespace orogen
