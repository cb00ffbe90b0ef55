#include "core/text.h"

#include "orogen/value.h"
#include "support/support.h"

namespace orogen {
namespace {

using namespace std::string_view_literals;

TEST(Text, ReadsTheSameHoweverItWasSaved) {
  for (const std::string_view saved : {"a\xC3\xA9"sv,
                                       "\xEF\xBB\xBF"
                                       "a\xC3\xA9"sv,
                                       "\xFF\xFE"
                                       "a\0\xE9\0"sv,
                                       "\xFE\xFF\0a\0\xE9"sv})
    EXPECT_EQ(decode_text(as_bytes(saved)), "a\xC3\xA9");
  EXPECT_THAT(split_lines("a\r\nb\rc\nd"), testing::ElementsAre("a", "b", "c", "d"));
}

TEST(Text, ANumberIsTheWholeTextAndFinite) {
  EXPECT_EQ(parse_number("+1.5e2"), 150);
  for (const char* text : {"", "1x", "nan", "inf", "1e999"}) EXPECT_FALSE(parse_number(text)) << text;
}

TEST(Text, ControlCharactersNeverReachTheTerminal) { EXPECT_EQ(printable("a\x1b[2J\n"), "a\\x1b[2J\n"); }

TEST(Text, TheNearestNameIsSuggestedOnlyWhenItIsNear) {
  const std::vector<std::string> names{"sign", "sin", "sqrt"};
  EXPECT_EQ(nearest_name("sinn", names), "sin");
  EXPECT_EQ(nearest_name("SQRTT", names), "sqrt");
  EXPECT_FALSE(nearest_name("mountain", names));
}

TEST(Json, NumbersAndTextComeBackExactly) {
  const Value value = Value::object({{"z", 0.1 + 0.2}, {"a", Value::array({INT64_MIN, "\"\\\n", true, {}})}});
  EXPECT_EQ(Value::from_json(value.to_json(), "test"), value);
  EXPECT_THAT(test::error_of([] { Value::from_json("{\n\"a\": }", "x.json"); }), test::HasSubstr("x.json"));
}

TEST(Json, CommentsAndTrailingCommasAreForgiven) {
  EXPECT_EQ(Value::from_json("{\"a\": [\"\\\",]\", /* ,] \" */ ], // \"\n}", "test"),
            Value::object({{"a", Value::array({"\",]"})}}));
  EXPECT_THAT(test::error_of([] { Value::from_json("[1,,]", "x.json"); }), test::HasSubstr("x.json"));
}

TEST(Json, DeepNestingIsRefused) {
  EXPECT_THAT(test::error_of([] { Value::from_json(std::string(100'000, '[') + std::string(100'000, ']'), "x.json"); }),
              test::HasSubstr("x.json"));
}

}  // namespace
}  // namespace orogen
