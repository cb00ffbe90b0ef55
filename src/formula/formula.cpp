#include "orogen/formula.h"

#include <algorithm>
#include <bit>

#include "core/fail.h"
#include "core/parallel.h"
#include "formula/builtins.h"
#include "formula/parser.h"
#include "formula/program.h"

namespace orogen {

struct Formula::Parsed {
  formula::Expression expression;
};

namespace {

using formula::Code;
using formula::Domain;
using formula::Program;
using formula::Run;

void check_grid(GridSize grid) {
  if (grid.width < 1 || grid.height < 1) fail(ErrorCode::bad_argument, "a grid needs at least one cell each way");
  if (grid.width > max_grid_side || grid.height > max_grid_side) {
    fail(ErrorCode::limit, "a grid of {}x{} cells is past the limit of {} a side", grid.width, grid.height,
         max_grid_side);
  }
}

void check_lengths(size_t count, std::span<const double> results, const FormulaInputs& inputs) {
  if (results.size() != count || (!inputs.z.empty() && inputs.z.size() != count) ||
      (!inputs.slope.empty() && inputs.slope.size() != count)) {
    fail(ErrorCode::bad_argument, "a formula's inputs and results must each hold {} values", count);
  }
}

Domain domain_of(GridSize grid, const GridWindow& window, const FormulaInputs& inputs = {}) {
  check_grid(grid);
  const auto axis = [](double first, int cells) {
    if (cells < 0 || std::abs(first) + cells > 0x1p30)
      fail(ErrorCode::bad_argument, "the window is far outside the grid");
    return formula::Range{first, first + cells, false};
  };
  return {grid,
          axis(window.x, window.cells.width),
          axis(window.y, window.cells.height),
          false,
          !inputs.z.empty(),
          !inputs.slope.empty()};
}

formula::Range range_of_positions(std::span<const double> positions, int cells) {
  // One test that vectorises settles the usual case.
  size_t outside = 0;
  for (const double position : positions) outside += std::abs(position) <= 2.0 * cells ? 0 : 1;
  if (outside == 0) return {-2.0 * cells, 2.0 * cells, false};
  if (!std::ranges::all_of(positions, [](double position) { return std::abs(position) <= 0x1p40; })) {
    fail(ErrorCode::bad_argument, "a point is far outside the grid");
  }
  return {-0x1p40, 0x1p40, false};
}

const double* from(std::span<const double> values, size_t first) { return values.empty() ? nullptr : &values[first]; }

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

Totals sum_tiles(const Tiling& tiling, Report& report, const std::function<Totals(size_t)>& total_of) {
  constexpr size_t batch = 256;  // Tiles between two reports of progress.
  std::vector<Totals> parts(tiling.count());
  for (size_t first = 0; first < parts.size(); first += batch) {
    if (first > 0) report.progress("Evaluating", static_cast<double>(first) / static_cast<double>(parts.size()));
    parallel_for(std::min(batch, parts.size() - first), [&](size_t i) { parts[first + i] = total_of(first + i); });
  }
  if (parts.size() > batch) report.progress("Evaluating", 1);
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
Totals tally_finite(const Program& program, const Tiling& tiling, size_t tile, double weight) {
  Run run = tiling.run(tile);
  std::vector<double> values(run.columns * run.rows);
  run.stride = run.columns;
  run.output = values.data();
  program.run_tile(tiling.x(tile), tiling.y(tile), run);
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
  return Formula(std::make_shared<const Parsed>(Parsed{formula::parse_expression(text, report, options)}));
}

bool Formula::is_integer() const { return parsed_->expression.nodes[parsed_->expression.root].integer; }

bool Formula::uses_z() const {
  return std::ranges::any_of(parsed_->expression.nodes,
                             [](const formula::Node& node) { return node.op == formula::Op::z; });
}

std::variant<int64_t, double> Formula::at(GridSize grid, int xn, int yn, double z) const {
  Domain domain = domain_of(grid, {xn, yn, {}});
  domain.has_z = true;
  domain.integer_bits = true;
  double result = 0;
  Program(parsed_->expression, domain, Code::write)
      .run_tile(xn, yn, {nullptr, 1, 1, 0, {nullptr, nullptr, &z}, &result});
  if (is_integer()) return std::bit_cast<int64_t>(result);
  return result;
}

FormulaStatistics Formula::statistics(GridSize grid, Report& report) const {
  const Domain domain = domain_of(grid, {0, 0, grid});
  const Tiling tiling(grid);
  const auto count = static_cast<double>(grid.vertex_count());
  const Program tallying(parsed_->expression, domain, Code::tally);
  Totals all = sum_tiles(tiling, report, [&](size_t tile) { return tally_tile(tallying, tiling, tile); });
  if (std::isfinite(all.sum)) return {all.min, all.max, std::clamp(all.sum / count, all.min, all.max)};

  const Program writing(parsed_->expression, domain, Code::write);
  all = sum_tiles(tiling, report, [&](size_t tile) { return tally_finite(writing, tiling, tile, 1 / count); });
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
  const Program program(parsed_->expression, domain_of(grid, window, inputs), Code::write);
  check_lengths(window.cells.vertex_count(), results, inputs);
  const Tiling tiling(window.cells);
  parallel_for(tiling.count(), [&](size_t tile) {
    Run run = tiling.run(tile);
    run.stride = static_cast<size_t>(window.cells.width) + 1;
    const size_t first = tiling.y(tile) * run.stride + tiling.x(tile);
    run.inputs = {nullptr, nullptr, from(inputs.z, first), from(inputs.slope, first)};
    run.output = &results[first];
    program.run_tile(window.x + tiling.x(tile), window.y + tiling.y(tile), run);
  });
}

void Formula::evaluate_points(GridSize grid, std::span<const double> xn, std::span<const double> yn,
                              std::span<double> results, const FormulaInputs& inputs) const {
  check_grid(grid);
  check_lengths(xn.size(), yn, {});
  check_lengths(xn.size(), results, inputs);
  const Domain domain{grid,
                      range_of_positions(xn, grid.width),
                      range_of_positions(yn, grid.height),
                      true,
                      !inputs.z.empty(),
                      !inputs.slope.empty()};
  const Program program(parsed_->expression, domain, Code::write);
  // Each task takes its points as the rows of one narrow tile; the points left over make one short row.
  constexpr size_t width = formula::block_size;
  constexpr size_t task_size = width * formula::tile_rows;
  const auto run_points = [&](size_t first, size_t columns, size_t rows) {
    if (columns * rows == 0) return;
    program.run_tile(0, 0,
                     {nullptr,
                      columns,
                      rows,
                      width,
                      {&xn[first], &yn[first], from(inputs.z, first), from(inputs.slope, first)},
                      &results[first]});
  };
  parallel_for(xn.size() / task_size + 1, [&](size_t task) {
    run_points(task * task_size, width, std::min(task_size, xn.size() - task * task_size) / width);
  });
  run_points(xn.size() - xn.size() % width, xn.size() % width, 1);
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
