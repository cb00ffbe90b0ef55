#include "orogen/formula.h"

#include <algorithm>
#include <bit>
#include <mutex>

#include "core/fail.h"
#include "core/parallel.h"
#include "formula/arithmetic.h"
#include "formula/builtins.h"
#include "formula/formula_field.h"
#include "formula/parser.h"
#include "formula/program.h"
#include "formula/stage.h"

namespace orogen {

struct Formula::Parsed {
  explicit Parsed(formula::Expression parsed) : expression(std::move(parsed)) {}

  // The whole formula as a field with no ground under it. Its grid functions are worked out once for each grid.
  [[nodiscard]] FieldRef bare_field(GridSize grid, Report& report) const {
    const std::scoped_lock lock(mutex);
    if (!field || field_grid != grid) {
      field = formula::formula_field(expression, grid, [](formula::Op) { return FieldRef(); }, report);
      field_grid = grid;
    }
    return field;
  }

  formula::Expression expression;
  mutable std::mutex mutex;
  mutable GridSize field_grid;
  mutable FieldRef field;
};

namespace {

using formula::Code;
using formula::Domain;
using formula::Op;
using formula::Program;
using formula::Run;

void check_grid(GridSize grid) {
  if (grid.width < 1 || grid.height < 1) fail(ErrorCode::bad_argument, "a grid needs at least one cell each way");
  if (grid.width > max_grid_side || grid.height > max_grid_side) {
    fail(ErrorCode::limit, "a grid of {}x{} cells is past the limit of {} a side", grid.width, grid.height,
         max_grid_side);
  }
}

std::span<const double> values_of(const FormulaInputs& inputs, Op variable) {
  return variable == Op::z       ? inputs.z
         : variable == Op::slope ? inputs.slope
         : variable == Op::depth ? inputs.depth
                                 : inputs.level;
}

void check_lengths(size_t count, std::span<const double> results, const FormulaInputs& inputs) {
  const auto fits = [&](std::span<const double> input) { return input.empty() || input.size() == count; };
  if (results.size() != count ||
      !std::ranges::all_of(std::array{inputs.z, inputs.slope, inputs.depth, inputs.level}, fits))
    fail(ErrorCode::bad_argument, "a formula's inputs and results must each hold {} values", count);
}

Domain domain_of(GridSize grid, const GridWindow& window) {
  check_grid(grid);
  const auto axis = [](double first, int cells) {
    if (cells < 0 || std::abs(first) + cells > 0x1p30)
      fail(ErrorCode::bad_argument, "the window is far outside the grid");
    return formula::Range{first, first + cells, false};
  };
  return {grid, axis(window.x, window.cells.width), axis(window.y, window.cells.height)};
}

// The last stage of a formula, with the values of its sources at some points.
struct BoundStage {
  formula::Stage stage;
  std::vector<const double*> sources;

  // Run::inputs for the points from `first` on.
  [[nodiscard]] std::vector<const double*> inputs_from(size_t first) const {
    std::vector<const double*> inputs(formula::input_first_source);
    for (const double* source : sources) inputs.push_back(source + first);
    return inputs;
  }
};

// For a formula with no functions of the grid.
BoundStage bound(const formula::Expression& expression, const FormulaInputs& inputs) {
  const auto is_given = [&](Op variable) { return !values_of(inputs, variable).empty(); };
  BoundStage result{formula::stage_of(expression, expression.root, is_given)};
  for (const int node : result.stage.sources)
    result.sources.push_back(values_of(inputs, expression.nodes[node].op).data());
  return result;
}

bool reads_inputs(const formula::Expression& expression, const FormulaInputs& inputs) {
  return std::ranges::any_of(expression.nodes, [&](const formula::Node& node) {
    return formula::is_ground_variable(node.op) && !values_of(inputs, node.op).empty();
  });
}

// With inputs for every vertex of the grid.
FieldRef field_over(const formula::Expression& expression, GridSize grid, const FormulaInputs& inputs, Report& report) {
  const auto ground = [&](Op variable) -> FieldRef {
    const std::span<const double> values = values_of(inputs, variable);
    if (values.empty()) return nullptr;
    return field_by_point([values, grid](DVec2 at) {
      return values[static_cast<size_t>(at.y) * (grid.width + 1) + static_cast<size_t>(at.x)];
    });
  };
  return formula::formula_field(expression, grid, ground, report);
}

[[noreturn]] void fail_partial_inputs() {
  fail(ErrorCode::bad_argument, "a formula with functions of the grid needs its inputs over the whole grid");
}

// A window cut into the tiles that one run covers. The cut never depends on the number of threads.
class Tiling {
 public:
  explicit Tiling(GridSize cells) : cells_(cells), across_(cells.width / formula::tile_columns + 1) {}

  [[nodiscard]] size_t count() const { return across_ * (cells_.height / formula::tile_rows + 1); }
  [[nodiscard]] int x(size_t tile) const { return static_cast<int>(tile % across_) * formula::tile_columns; }
  [[nodiscard]] int y(size_t tile) const { return static_cast<int>(tile / across_) * formula::tile_rows; }
  [[nodiscard]] Run run(size_t tile) const {
    return {nullptr, static_cast<size_t>(std::min(formula::tile_columns, cells_.width + 1 - x(tile))),
            static_cast<size_t>(std::min(formula::tile_rows, cells_.height + 1 - y(tile)))};
  }

 private:
  GridSize cells_;
  size_t across_;
};

struct Totals {
  double min = INFINITY;
  double max = -INFINITY;
  double sum = 0;
  size_t too_low = 0;
  size_t too_high = 0;
};

void for_each_tile(const Tiling& tiling, Report& report, const std::function<void(size_t)>& work) {
  const size_t batch = 16 * static_cast<size_t>(thread_count());  // Tiles between two reports of progress.
  const size_t count = tiling.count();
  for (size_t first = 0; first < count; first += batch) {
    if (first > 0) report.progress("Evaluating", static_cast<double>(first) / static_cast<double>(count));
    parallel_for(std::min(batch, count - first), [&](size_t i) { work(first + i); });
  }
  if (count > batch) report.progress("Evaluating", 1);
}

Totals sum_tiles(const Tiling& tiling, Report& report, const std::function<Totals(size_t)>& total_of) {
  std::vector<Totals> parts(tiling.count());
  for_each_tile(tiling, report, [&](size_t tile) { parts[tile] = total_of(tile); });
  Totals all;
  for (const Totals& part : parts) {
    all = {std::min(all.min, part.min), std::max(all.max, part.max), all.sum + part.sum, all.too_low + part.too_low,
           all.too_high + part.too_high};
  }
  return all;
}

Totals tally_tile(const Program& program, const Tiling& tiling, size_t tile) {
  formula::Tally tally{};
  tally.lows.fill(INFINITY);
  tally.highs.fill(-INFINITY);
  Run run = tiling.run(tile);
  run.tally = &tally;
  program.run_tile(tiling.x(tile), tiling.y(tile), run);
  // Adding 0 makes both zeros the same one, whichever a lane met first.
  Totals totals{std::ranges::min(tally.lows) + 0.0, std::ranges::max(tally.highs) + 0.0};
  for (size_t column = 0; column < run.columns; ++column) totals.sum += tally.sums[column];
  return totals;
}

// The slow way, for a grid with infinite values or a sum that overflows. Sums are scaled by `weight`.
Totals tally_finite(std::span<const double> values, double weight) {
  Totals totals;
  for (const double value : values) {
    if (std::isinf(value)) {
      ++(value < 0 ? totals.too_low : totals.too_high);
      continue;
    }
    totals.min = std::min(totals.min, value + 0.0);
    totals.max = std::max(totals.max, value + 0.0);
    totals.sum += value * weight;
  }
  return totals;
}

}  // namespace

Formula Formula::parse(std::string_view text, Report& report, const FormulaOptions& options) {
  return Formula(std::make_shared<const Parsed>(formula::parse_expression(text, report, options)));
}

bool Formula::is_integer() const { return parsed_->expression.nodes[parsed_->expression.root].integer; }

bool Formula::uses_z() const {
  return std::ranges::any_of(parsed_->expression.nodes,
                             [](const formula::Node& node) { return node.op == formula::Op::z; });
}

bool Formula::uses_grid_functions() const {
  return std::ranges::any_of(parsed_->expression.nodes, formula::is_grid_function, &formula::Node::op);
}

void Formula::prepare(GridSize grid, Report& report) const {
  check_grid(grid);
  if (uses_grid_functions()) std::ignore = parsed_->bare_field(grid, report);
}

std::variant<int64_t, double> Formula::at(GridSize grid, int xn, int yn, double z) const {
  Domain domain = domain_of(grid, {xn, yn, {}});
  if (uses_grid_functions()) {
    Report unheard;
    const auto level_ground = [z](Op variable) { return variable == Op::z ? constant_field(z) : nullptr; };
    const FieldRef field = z == 0 ? parsed_->bare_field(grid, unheard)
                                  : formula::formula_field(parsed_->expression, grid, level_ground, unheard);
    const double value = field->at(DVec2(xn, yn));
    if (is_integer()) return formula::saturating_integer(value);
    return value;
  }
  domain.integer_bits = true;
  const BoundStage last = bound(parsed_->expression, {{&z, 1}});
  double result = 0;
  Program(last.stage.expression, domain, Code::write)
      .run_tile(xn, yn, {nullptr, 1, 1, 0, last.inputs_from(0).data(), &result});
  if (is_integer()) return std::bit_cast<int64_t>(result);
  return result;
}

FormulaStatistics Formula::statistics(GridSize grid, Report& report) const {
  const Domain domain = domain_of(grid, {0, 0, grid});
  const Tiling tiling(grid);
  const auto count = static_cast<double>(grid.vertex_count());
  prepare(grid, report);
  Totals all;
  if (!uses_grid_functions()) {
    const Program tallying(bound(parsed_->expression, {}).stage.expression, domain, Code::tally);
    all = sum_tiles(tiling, report, [&](size_t tile) { return tally_tile(tallying, tiling, tile); });
    if (std::isfinite(all.sum)) return {all.min, all.max, std::clamp(all.sum / count, all.min, all.max)};
  }

  all = sum_tiles(tiling, report, [&](size_t tile) {
    const Run run = tiling.run(tile);
    const GridSize cells{static_cast<int>(run.columns) - 1, static_cast<int>(run.rows) - 1};
    std::vector<double> values(cells.vertex_count());
    evaluate(grid, {tiling.x(tile), tiling.y(tile), cells}, values);
    return tally_finite(values, 1 / count);
  });
  if (all.min > all.max) all.min = all.max = 0;
  if (all.too_low + all.too_high > 0) {
    warn(report, "infinite_height",
         "the formula is infinite at {} of {} vertices; each takes the nearest finite height of the grid",
         all.too_low + all.too_high, grid.vertex_count());
  }
  const double mean = all.sum + static_cast<double>(all.too_low) / count * all.min +
                      static_cast<double>(all.too_high) / count * all.max;
  return {all.min, all.max, std::clamp(mean, all.min, all.max)};
}

void Formula::evaluate(GridSize grid, const GridWindow& window, std::span<double> results,
                       const FormulaInputs& inputs) const {
  Report unheard;
  evaluate(grid, window, results, inputs, unheard);
}

void Formula::evaluate(GridSize grid, const GridWindow& window, std::span<double> results, const FormulaInputs& inputs,
                       Report& report) const {
  const Domain domain = domain_of(grid, window);
  check_lengths(window.cells.vertex_count(), results, inputs);
  const formula::Expression& expression = parsed_->expression;
  if (uses_grid_functions()) {
    const bool has_ground = reads_inputs(expression, inputs);
    if (has_ground && (window.x != 0 || window.y != 0 || window.cells != grid)) fail_partial_inputs();
    const FieldRef field =
        has_ground ? field_over(expression, grid, inputs, report) : parsed_->bare_field(grid, report);
    constexpr int band_rows = 64;
    parallel_for(window.cells.height / band_rows + 1, [&](size_t band) {
      const int first = static_cast<int>(band) * band_rows;
      const GridSize cells{window.cells.width, std::min(band_rows - 1, window.cells.height - first)};
      field->sample(PointList::of({window.x, window.y + first, cells}),
                    results.subspan(first * (static_cast<size_t>(cells.width) + 1), cells.vertex_count()));
    });
    return;
  }
  const BoundStage last = bound(expression, inputs);
  const Program program(last.stage.expression, domain, Code::write);
  const Tiling tiling(window.cells);
  for_each_tile(tiling, report, [&](size_t tile) {
    Run run = tiling.run(tile);
    run.stride = static_cast<size_t>(window.cells.width) + 1;
    const size_t first = tiling.y(tile) * run.stride + tiling.x(tile);
    const std::vector<const double*> tile_inputs = last.inputs_from(first);
    run.inputs = tile_inputs.data();
    run.output = &results[first];
    program.run_tile(window.x + tiling.x(tile), window.y + tiling.y(tile), run);
  });
}

void Formula::evaluate_points(GridSize grid, std::span<const double> xn, std::span<const double> yn,
                              std::span<double> results, const FormulaInputs& inputs) const {
  check_grid(grid);
  check_lengths(xn.size(), yn, {});
  check_lengths(xn.size(), results, inputs);
  const formula::Expression& expression = parsed_->expression;
  if (uses_grid_functions()) {
    if (reads_inputs(expression, inputs)) fail_partial_inputs();
    Report unheard;
    if (!results.empty()) parsed_->bare_field(grid, unheard)->sample({xn, yn}, results);
    return;
  }
  const BoundStage last = bound(expression, inputs);
  formula::PointProgram(last.stage.expression, grid).run({xn, yn}, last.sources, results);
}

std::span<const FormulaHelp> formula_reference() {
  static const std::vector<FormulaHelp> all = [] {
    std::vector<FormulaHelp> entries;
    for (const formula::Builtin& builtin : formula::builtins()) entries.push_back({builtin.signature, builtin.meaning});
    return entries;
  }();
  return all;
}

}  // namespace orogen
