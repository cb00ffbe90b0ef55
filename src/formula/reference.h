// The language's meaning, written plainly for one point at a time. It folds constants, and tests hold the tuned
// evaluator to its bits.
#pragma once

#include <span>

#include "formula/expression.h"
#include "orogen/grid.h"

namespace orogen::formula {

struct Place {
  GridSize grid;
  double xn = 0;
  double yn = 0;
  double z = 0;
  double slope = 0;
};

// One node, given the values of all earlier ones that it uses.
Number evaluate_node(const Node& node, std::span<const Number> values, const Place& place, uint64_t seed);
Number evaluate_plainly(const Expression& expression, const Place& place);

}  // namespace orogen::formula
