// The functions of orogen/formula.h.
#include "binding.h"

namespace orogen::python {
namespace {

using Numbers = Block<double>;

Formula parse_formula(std::string_view text, uint64_t seed, bool has_slope,
                      const std::optional<GridPlacement>& placement, int coarse_cells, Report& report) {
  return Formula::parse(text, report, {seed, has_slope, placement, coarse_cells});
}

auto formula_traits(const Formula& formula) {
  return std::tuple(formula.is_integer(), formula.uses_z(), formula.uses_grid_functions());
}

auto formula_at(const Formula& formula, GridSize grid, int xn, int yn, double z, Report& report) {
  if (z == 0) formula.prepare(grid, report);  // Where Ctrl-C reaches it. Over other ground it would be of no use.
  return formula.at(grid, xn, yn, z);
}

Numbers evaluate_window(const Formula& formula, GridSize grid, const GridWindow& window, const Numbers& z,
                        const Numbers& slope, const Numbers& depth, const Numbers& level, Report& report) {
  std::vector<double> results(window.cells.vertex_count());
  formula.evaluate(grid, window, results, {z.values, slope.values, depth.values, level.values}, report);
  return north_first(std::move(results), window.cells);
}

Numbers evaluate_points(const Formula& formula, GridSize grid, const Numbers& xn, const Numbers& yn, const Numbers& z,
                        const Numbers& slope, const Numbers& depth, const Numbers& level, Report& report) {
  std::vector<double> results(xn.values.size());
  formula.prepare(grid, report);
  formula.evaluate_points(grid, xn.values, yn.values, results, {z.values, slope.values, depth.values, level.values});
  return {std::move(results)};
}

}  // namespace

std::vector<PyMethodDef> formula_functions() {
  return {
      bound<&parse_formula>("parse_formula", {"text", "seed", "has_slope", "placement", "coarse_cells"}),
      bound<&formula_traits>("formula_traits", {"formula"}),
      bound<&Formula::prepare>("formula_prepare", {"formula", "cells"}),
      bound<&Formula::statistics>("formula_statistics", {"formula", "cells"}),
      bound<&formula_at>("formula_at", {"formula", "cells", "xn", "yn", "z"}),
      bound<&evaluate_window>("formula_evaluate", {"formula", "cells", "window", "z", "slope", "depth", "level"}),
      bound<&evaluate_points>("formula_points", {"formula", "cells", "xn", "yn", "z", "slope", "depth", "level"}),
      bound<&formula_examples>("formula_examples"),
      bound<&formula_reference>("formula_reference"),
  };
}

}  // namespace orogen::python
