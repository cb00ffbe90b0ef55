#include <bit>
#include <numeric>
#include <random>

#include "core/parallel.h"
#include "formula/builtins.h"
#include "formula/parser.h"
#include "formula/program.h"
#include "formula/reference.h"
#include "support/support.h"

namespace orogen::formula {
namespace {

class RandomFormulas {
 public:
  std::string next() {
    names_ = 0;
    const std::string shared = term(2);
    names_ = 1;
    return fmt::format("own = {}; {}", shared, term(1 + static_cast<int>(random_() % 4)));
  }

 private:
  template <class Items>
  auto pick(const Items& items) {
    return items[random_() % std::size(items)];
  }

  std::string term(int depth) {
    // The edges of every form that an integer takes in the machine are among the leaves.
    static constexpr const char* leaves[] = {"x",
                                             "y",
                                             "x",
                                             "y",
                                             "xn",
                                             "yn",
                                             "xt",
                                             "yt",
                                             "xtn",
                                             "ytn",
                                             "z",
                                             "slope",
                                             "wx",
                                             "wy",
                                             "xx",
                                             "(x*y)",
                                             "(x+y)",
                                             "0",
                                             "1",
                                             "2",
                                             "3",
                                             "4",
                                             "-1",
                                             "7",
                                             "16",
                                             "63",
                                             "0.0",
                                             "-0.0",
                                             "0.5",
                                             "2.0",
                                             "-2.5",
                                             "1e300",
                                             "1e-300",
                                             "(1.0/0)",
                                             "(0.0/0)",
                                             "94906265",
                                             "2251799813685247",
                                             "9007199254740991",
                                             "9007199254740993",
                                             "9223372036854775807",
                                             "-9223372036854775808"};
    static constexpr const char* operators[] = {"+", "-",  "*",  "/",   "+", "-",  "*",  "/", "%",  "**", "|",  "&",
                                                "^", "<<", ">>", ">>>", "<", "<=", ">=", ">", "==", "!=", "||", "&&"};
    if (depth == 0 || random_() % 8 == 0) return names_ > 0 && random_() % 5 == 0 ? "own" : pick(leaves);
    const auto kind = random_() % 10;
    std::string text = kind == 0 ? std::string(1, pick(std::string_view("--~!"))) : "";
    Builtin function = pick(builtins());
    while (function.arity() == 0 || is_grid_function(function.op)) function = pick(builtins());
    text += kind > 5 ? std::string(function.name()) + "(" : "(";
    const size_t count = kind > 5 ? function.arity() : kind > 0 ? 2 : 1;
    for (size_t i = 0; i < count; ++i) {
      if (i > 0) text += kind > 5 ? "," : pick(operators);
      text += term(depth - 1);
    }
    return text + ")";
  }

  std::mt19937 random_{1};
  int names_ = 0;
};

uint64_t bits_of(const Number& number) {
  return std::bit_cast<uint64_t>(std::visit([](auto value) { return static_cast<double>(value); }, number));
}

// Evaluates `text` in every way and on every instruction set; returns what differs from the plain evaluator.
std::string disagreement(const std::string& text, GridSize grid, const GridWindow& window) {
  Report report;
  const FormulaOptions options{5, true};
  const Expression expression = parse_expression(text, report, options);
  const Formula formula = Formula::parse(text, report, options);
  std::vector<double> xn, yn, between, z;
  std::vector<Number> on_grid, off_grid;
  for (int y = 0; y <= window.cells.height; ++y) {
    for (int x = 0; x <= window.cells.width; ++x) {
      xn.push_back(window.x + x);
      yn.push_back(window.y + y);
      between.push_back(xn.back() + 0.5);
      z.push_back((x % 9 - y) * 0.75);
      on_grid.push_back(evaluate_plainly(expression, {grid, xn.back(), yn.back(), z.back(), 0}));
      off_grid.push_back(evaluate_plainly(expression, {grid, between.back(), yn.back(), 0, z.back()}));
    }
  }
  std::vector<double> in_window(z.size()), at_points(z.size());
  for (const int64_t set : instruction_sets()) {
    use_instruction_set(set);
    formula.evaluate(grid, window, in_window, {z});
    formula.evaluate_points(grid, between, yn, at_points, {{}, z});
    const Number first = formula.at(grid, window.x, window.y, z[0]);
    use_instruction_set(0);
    if (first != on_grid[0]) return fmt::format("{} differs at one point on set {}", text, set);
    for (size_t i = 0; i < z.size(); ++i) {
      if (bits_of(in_window[i]) == bits_of(on_grid[i]) && bits_of(at_points[i]) == bits_of(off_grid[i])) continue;
      return fmt::format("{} at {},{} on set {} gives {} and {}, not {} and {}", text, xn[i], yn[i], set, in_window[i],
                         at_points[i], std::bit_cast<double>(bits_of(on_grid[i])),
                         std::bit_cast<double>(bits_of(off_grid[i])));
    }
  }
  return "";
}

TEST(Evaluator, RandomFormulasGiveThePlainEvaluatorsBitsOnEveryInstructionSet) {
  RandomFormulas formulas;
  int failures = 0;
  for (int i = 0; i < 6000 && failures < 8; ++i) {
    const std::string found = i % 4 == 0 ? disagreement(formulas.next(), {16384, 9999}, {16380, -1, {4, 3}})
                                         : disagreement(formulas.next(), {13, 4}, {0, 0, {13, 4}});
    failures += found.empty() ? 0 : 1;
    EXPECT_EQ(found, "");
  }
}

TEST(Evaluator, ExamplesAgreeAcrossTileBorders) {
  for (const FormulaExample& example : formula_examples()) {
    EXPECT_EQ(disagreement(std::string(example.text) + " + 0*z", {600, 300}, {0, 149, {600, 2}}), "");
    EXPECT_EQ(disagreement(std::string(example.text), {600, 300}, {299, 0, {1, 300}}), "");
  }
}

TEST(Evaluator, StatisticsAreTheSameOnEveryInstructionSetAndThreadCount) {
  Report report;
  const Formula formula = Formula::parse("sin(xt*yt*9) + xt/3", report);
  const GridSize grid{1100, 530};
  std::vector<double> values(grid.vertex_count());
  formula.evaluate(grid, {0, 0, grid}, values);
  const FormulaStatistics best = formula.statistics(grid, report);
  EXPECT_EQ(best.min, std::ranges::min(values));
  EXPECT_EQ(best.max, std::ranges::max(values));
  EXPECT_NEAR(best.mean, std::reduce(values.begin(), values.end()) / static_cast<double>(values.size()), 1e-12);
  set_thread_limit(1);
  for (const int64_t set : instruction_sets()) {
    use_instruction_set(set);
    const FormulaStatistics found = formula.statistics(grid, report);
    EXPECT_EQ(std::tie(found.min, found.max, found.mean), std::tie(best.min, best.max, best.mean));
  }
  use_instruction_set(0);
  set_thread_limit(0);
}

TEST(Evaluator, InfiniteValuesCountAsTheNearestFiniteOne) {
  Report report;
  const FormulaStatistics found = Formula::parse("1.0/x", report).statistics({2, 1}, report);
  EXPECT_EQ(found.max, 1);
  EXPECT_NEAR(found.mean, 1.0 / 3, 1e-15);
  EXPECT_THAT(test::warnings_of(report, "infinite_height"), test::HasSubstr("2 of 6"));
}

TEST(Evaluator, HoistsAndFuses) {
  Report report;
  const Domain domain{{64, 64}, {0, 64, false}, {0, 64, false}};
  // Load, multiply, add, write.
  EXPECT_EQ(Program(parse_expression("cos(xt*pi/2) * sin(yt)**2 + xx/4", report), domain, Code::write)
                .instructions_per_vertex(),
            4U);
}

}  // namespace
}  // namespace orogen::formula
