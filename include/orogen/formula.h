// The formula language: an expression that gives a height, in cells, at each vertex of a grid.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <variant>

#include "orogen/grid.h"
#include "orogen/report.h"

namespace orogen {

struct FormulaOptions {
  uint64_t seed = 0;       // For noise, fbm and ridged.
  bool has_slope = false;  // The formula is over a ground, and may name `slope`, `depth` and `level`.
  // What `wx` and `wy` are. By default they count cells from the grid's middle.
  std::optional<GridPlacement> placement;
  // For a quick preview. Above 0, `mountains` and `erode` work on a grid of at most this many cells a side.
  int coarse_cells = 0;
};

// The values of `z` and `slope`, and of `depth` and `level`, one for each result. An empty span stands for zeros.
// A function of the grid, such as blur(z, 4), needs them at every vertex, and so a window that is the whole grid.
struct FormulaInputs {
  std::span<const double> z;
  std::span<const double> slope;
  std::span<const double> depth;
  std::span<const double> level;
};

struct FormulaStatistics {
  double min = 0;
  double max = 0;
  double mean = 0;
};

// Immutable, cheap to copy and safe on any thread. Results are the same bits on every processor and thread count.
// No result is NaN; one may be infinite.
class Formula {
 public:
  // Throws Error(bad_formula) with a caret under the place, or Error(limit). Likely slips become warnings.
  static Formula parse(std::string_view text, Report& report, const FormulaOptions& options = {});

  [[nodiscard]] bool is_integer() const;
  [[nodiscard]] bool uses_z() const;
  // Whether it has functions of the grid, which may take seconds. Their results are kept for the last grid asked about.
  [[nodiscard]] bool uses_grid_functions() const;
  // Works those out now, with progress and the chance to cancel. Otherwise the first evaluation does.
  void prepare(GridSize grid, Report& report) const;

  // The value at one vertex.
  [[nodiscard]] std::variant<int64_t, double> at(GridSize grid, int xn, int yn, double z = 0) const;
  // Over the whole grid, in constant memory. An infinite value counts as the nearest finite one, with a warning.
  [[nodiscard]] FormulaStatistics statistics(GridSize grid, Report& report) const;
  // The values at a window's vertices, southern row first.
  void evaluate(GridSize grid, const GridWindow& window, std::span<double> results,
                const FormulaInputs& inputs = {}) const;
  // The same, with progress and the chance to cancel.
  void evaluate(GridSize grid, const GridWindow& window, std::span<double> results, const FormulaInputs& inputs,
                Report& report) const;
  // The values at points given in cells from the south-west corner. Between vertices, integer variables are floored
  // and float ones exact.
  void evaluate_points(GridSize grid, std::span<const double> xn, std::span<const double> yn, std::span<double> results,
                       const FormulaInputs& inputs = {}) const;

 private:
  struct Parsed;
  explicit Formula(std::shared_ptr<const Parsed> parsed) : parsed_(std::move(parsed)) {}
  std::shared_ptr<const Parsed> parsed_;
};

struct FormulaExample {
  std::string_view name;
  std::string_view text;
};
std::span<const FormulaExample> formula_examples();

// One variable, constant or function.
struct FormulaHelp {
  std::string_view signature;
  std::string_view meaning;
};
std::span<const FormulaHelp> formula_reference();

}  // namespace orogen
