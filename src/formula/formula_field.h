// A formula as a field over a grid.
#pragma once

#include "field/field.h"
#include "formula/program.h"
#include "orogen/report.h"

namespace orogen::formula {

inline constexpr int max_function_side = 8192;  // Cells, for a function that must see the whole grid.

// Throws Error(limit) for a grid past that. `what` is the function's or the step's name.
void check_function_grid(std::string_view what, GridSize grid);

// The field of z, slope, depth or level; null for one that is 0 everywhere.
using GroundFields = std::function<FieldRef(Op variable)>;

// Functions that must see the whole grid are worked out before it returns; only they use the report.
FieldRef formula_field(const Expression& expression, GridSize grid, const GroundFields& ground, Report& report);

// A stage, compiled for points that lie anywhere. Safe on any thread.
class PointProgram {
 public:
  PointProgram(Expression stage, GridSize grid);
  // `sources` has the values of each of the stage's sources at the points.
  void run(const Points& points, std::span<const double* const> sources, std::span<double> results) const;

 private:
  Expression stage_;
  GridSize grid_;
  Program near_;  // For points on or around the grid, whose integers need less care.
};

}  // namespace orogen::formula
