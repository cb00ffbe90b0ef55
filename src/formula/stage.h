// A formula is cut at its functions of the grid. What lies between two cuts is a stage, which the machine can run.
#pragma once

#include <functional>

#include "formula/expression.h"

namespace orogen::formula {

struct Stage {
  Expression expression;     // In which Op::source stands for each of the ground's variables and each grid function.
  std::vector<int> sources;  // What those stand for, as nodes of the whole formula.
};

// The stage whose result is the node `root`. A variable of the ground that is not given is 0.
Stage stage_of(const Expression& whole, int root, const std::function<bool(Op variable)>& is_given);

// Which nodes up to `root` its value depends on, with or without those inside grid functions.
std::vector<bool> nodes_needed(const Expression& expression, int root, bool through_grid_functions);

}  // namespace orogen::formula
