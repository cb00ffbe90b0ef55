// From an Expression to machine operations for one grid, with constants folded.
#pragma once

#include "formula/expression.h"
#include "formula/graph.h"
#include "orogen/grid.h"

namespace orogen::formula {

// Where a formula is about to be evaluated.
struct Domain {
  GridSize grid;
  Range xn;
  Range yn;
  bool scattered = false;     // Points that lie in no rows or columns, and may be between vertices.
  bool integer_bits = false;  // An integer result comes as its own bits, and not as the nearest float.
};

// The expression must be a Stage's. Returns the result's term.
TermId lower(const Expression& expression, const Domain& domain, Graph& graph);

}  // namespace orogen::formula
