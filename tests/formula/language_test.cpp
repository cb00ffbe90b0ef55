#include <numbers>

#include "orogen/formula.h"
#include "orogen/value.h"
#include "support/support.h"

namespace orogen {
namespace {

using Result = std::variant<int64_t, double>;
using test::HasSubstr;

Result value_of(std::string_view text, uint64_t seed = 0) {
  Report report;
  return Formula::parse(text, report, {seed}).at({10, 4}, 8, 1);
}

std::string refusal_of(std::string_view text) {
  return test::error_of([&] { value_of(text); });
}

std::string slips_in(std::string_view text) {
  Report report;
  Formula::parse(text, report);
  std::string messages;
  for (const Warning& warning : report.warnings()) messages += warning.message;
  return messages;
}

TEST(Language, IntegerResults) {
  const std::vector<std::pair<const char*, int64_t>> cases{{"2**3**2", 512},
                                                           {"-3**2", 9},
                                                           {"2+3*4", 14},
                                                           {"1<<1+2", 8},
                                                           {"9-3-2", 4},
                                                           {"4&4==4", 0},
                                                           {"8|1^3&2", 11},
                                                           {"1||0&&0", 1},
                                                           {"-9/2", -4},
                                                           {"-9%4", -1},
                                                           {"5/0", 0},
                                                           {"5%0", 0},
                                                           {"3**-2", 0},
                                                           {"(-1)**-5", -1},
                                                           {"0**0", 1},
                                                           {"-1>>63", 1},
                                                           {"-1>>>63", -1},
                                                           {"1<<66", 4},
                                                           {"!0.9", 1},
                                                           {"0.1&&1", 1},
                                                           {"~-3.7", 2},
                                                           {"1e300|0", INT64_MAX},
                                                           {"abs(-9223372036854775808)", INT64_MIN},
                                                           {"sign(0)", 1},
                                                           {"sign0(0)", 0},
                                                           {"clamp(5,7,1)", 7},
                                                           {"(2)(3)**2", 18},
                                                           {"x", 3},
                                                           {"y", -1},
                                                           {"xn*100+yn", 801},
                                                           {"xx*100+yy", 1004},
                                                           {"a = 2; A = 5; a = a*A; a;", 10},
                                                           {"pi = 3; pi", 3},
                                                           {"ABS(\u22124)\u00a0\u00d7 2 # eight\r\n+ 1", 9},
                                                           {"\ufeff+7", 7}};
  for (const auto& [text, expected] : cases) EXPECT_EQ(value_of(text), Result(expected)) << text;
}

TEST(Language, FloatResults) {
  constexpr double half_turn = std::numbers::pi;
  const std::vector<std::pair<const char*, double>> cases{{"9/2.0", 4.5},
                                                          {"-5.5%2", -1.5},
                                                          {"if(0.2,1,2)", 1},
                                                          {"sqrt(-4)+2", 2},
                                                          {"0.0/0+2", 0},
                                                          {"logbase(8.0,2.0)", 3},
                                                          {"acos(cos(pi))", half_turn},
                                                          {"asin(sin(pi/2))", half_turn / 2},
                                                          {"atan2xy(0,2)", half_turn / 2},
                                                          {"ln(e)", 1},
                                                          {"lerp(1,3,2)", 5},
                                                          {"invlerp(1,3,5)", 2},
                                                          {"remap(0,4,10,12,8)", 14},
                                                          {"repeat(-3,5)", 2},
                                                          {"smooth01(0.5)", 0.5},
                                                          {"quadratic(1,-5,6,0)", 3},
                                                          {"quadratic(1,-5,6,7)", 2},
                                                          {"quadratic(0,2,6,0)", -3},
                                                          {"quadratic(1,1,1,0)", 0},
                                                          {"round(-2.5)", -3},
                                                          {"round(0.49999999999999994)", 0},
                                                          {"floor(x)", 3},
                                                          {"hypot(5,12)", 13},
                                                          {"exp(0)", 1},
                                                          {"hypot(0,1e300)", 1e300},
                                                          {"ytn", 0.25},
                                                          {"yt", -0.5},
                                                          {".25+2.+5e-1", 2.75},
                                                          {"\u03c0", half_turn},
                                                          {"z", 0}};
  for (const auto& [text, expected] : cases) EXPECT_EQ(value_of(text), Result(expected)) << text;
}

TEST(Language, ErrorsSayWhatWasMeant) {
  EXPECT_EQ(refusal_of("1 + cosine(x)"),
            "formula, column 5: unknown function `cosine`; did you mean cos?\n  1 + cosine(x)\n      ^");
  const std::vector<std::pair<const char*, const char*>> cases{{"3,5", "`3.5`"},
                                                               {"3y", "`3*y`"},
                                                               {"y//2", "`/` already"},
                                                               {"lerp(1,2)", "takes 3 arguments, not 2"},
                                                               {"sin(0,5)", "with a point"},
                                                               {"(x", "never closed"},
                                                               {"x)", "has no `(`"},
                                                               {"x *", "missing after `*`"},
                                                               {"", "empty"},
                                                               {"r = 1; R", "did you mean r?"},
                                                               {"z = x", "leave out `z =`"},
                                                               {"a = 1\na*2", "line 2, column 1: a `;`"},
                                                               {"log(x)", "ln(v)"},
                                                               {"slope", "paint rules"},
                                                               {"9223372036854775808", "64 bits"},
                                                               {"sin", "sin(radians)"},
                                                               {"x(2)", "`x*(`"},
                                                               {"x\x1b[0m", "\ufffd"},
                                                               {"0x10", "base 10"},
                                                               {"x>0?1:2", "if(condition"}};
  for (const auto& [text, expected] : cases) EXPECT_THAT(refusal_of(text), HasSubstr(expected)) << text;
}

TEST(Language, Limits) {
  const auto nested = [](size_t depth) { return std::string(depth, '(') + "1" + std::string(depth, ')'); };
  EXPECT_EQ(value_of(nested(256)), Result(int64_t{1}));
  EXPECT_THAT(refusal_of(nested(257)), HasSubstr("256 levels"));
  EXPECT_LT(refusal_of(nested(5000)).size(), 300U);
  EXPECT_EQ(value_of(std::string(65534, '-') + "x"), Result(int64_t{3}));
  EXPECT_THAT(refusal_of(std::string(65537, '1')), HasSubstr("64 KiB"));
}

TEST(Language, WarnsOfLikelySlipsOnly) {
  EXPECT_THAT(slips_in("xt^2 + yt^2"), HasSubstr("`**2`"));
  EXPECT_THAT(slips_in("-xt**2"), HasSubstr("`-(xt**2)`"));
  EXPECT_THAT(slips_in("x + 1/2*y"), HasSubstr("`1.0/2`"));
  EXPECT_EQ(slips_in("(xn^yn) + 8/2 + x*1/2 - x**2 + -x**3"), "");
  for (const FormulaExample& example : formula_examples()) EXPECT_EQ(slips_in(example.text), "") << example.name;
}

TEST(Noise, NeverChanges) {
  EXPECT_EQ(value_of("noise(xt, yt)"), Result(0.75268122570136442));
  EXPECT_EQ(value_of("fbm(xt + 40, yt + 17, 5)", 7), Result(0.4223165477559416));
  EXPECT_EQ(value_of("fbm(xt, yt, 5)", 7), Result(-0.2989259457664363));  // Its last octave lies in lattice cell -1.
  EXPECT_EQ(value_of("ridged(xt, yt, 4)", UINT64_MAX), Result(-0.98198302939031334));
}

TEST(Noise, FillsItsRange) {
  Report report;
  for (const char* text : {"noise(x/7.3, y/7.3)", "fbm(x/7.3, y/7.3, 3)", "ridged(x/7.3, y/7.3, 3)"}) {
    const FormulaStatistics found = Formula::parse(text, report).statistics({1000, 1000}, report);
    EXPECT_THAT(found.min, testing::AllOf(testing::Ge(-1), testing::Lt(-0.85))) << text;
    EXPECT_THAT(found.max, testing::AllOf(testing::Le(1), testing::Gt(0.85))) << text;
  }
}

TEST(Language, MatchesTheIndependentCases) {
  SKIP_WITHOUT_CORPUS();
  const Value cases = Value::from_json(read_text_file(test::corpus() / "formula/cases.json"), "cases.json");
  Report report;
  for (const Value& item : cases["values"].items()) {
    const Result found = Formula::parse(item[0].text(), report).at({8, 6}, 7, 1);
    if (const auto* integer = std::get_if<int64_t>(&item[1].data())) {
      EXPECT_EQ(found, Result(*integer)) << item[0].text();
    } else {
      EXPECT_NEAR(std::get<double>(found), item[1].number(), 1e-12) << item[0].text();
    }
  }
}

}  // namespace
}  // namespace orogen
