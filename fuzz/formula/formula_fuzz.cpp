#include <bit>

#include "formula/parser.h"
#include "formula/reference.h"
#include "target.h"

namespace orogen::fuzz {
namespace {

// Besides surviving, the tuned evaluator must agree with the plain one.
void compare_evaluators(ByteView bytes) {
  Report report;
  const GridSize grid{6, 2};
  const formula::Expression expression = formula::parse_expression(as_text(bytes), report);
  std::vector<double> values(grid.vertex_count());
  Formula::parse(as_text(bytes), report).evaluate(grid, {0, 0, grid}, values);
  for (int i = 0; i < static_cast<int>(values.size()); ++i) {
    const int row = i / 7;
    const formula::Number plain = formula::evaluate_plainly(expression, {grid, i % 7 * 1.0, row * 1.0});
    const double expected = std::visit([](auto value) { return static_cast<double>(value); }, plain);
    if (std::bit_cast<uint64_t>(expected) != std::bit_cast<uint64_t>(values[i]))
      throw std::logic_error("evaluators differ");
  }
}

std::vector<Bytes> example_formulas() {
  std::vector<Bytes> seeds;
  for (const FormulaExample& example : formula_examples()) seeds.push_back(to_bytes(example.text));
  return seeds;
}

const Registration formula_target({"formula", compare_evaluators, example_formulas});

}  // namespace
}  // namespace orogen::fuzz
