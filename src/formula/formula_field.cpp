#include "formula/formula_field.h"

#include <map>

#include "core/fail.h"
#include "core/parallel.h"
#include "field/raster.h"
#include "formula/builtins.h"
#include "formula/reference.h"
#include "formula/stage.h"
#include "landscape/distance.h"
#include "landscape/drainage.h"
#include "landscape/erode.h"
#include "landscape/mountains.h"
#include "landscape/pyramid.h"

namespace orogen::formula {
namespace {

constexpr double farthest_point = 0x1p40;  // Cells.

Domain scattered_domain(GridSize grid, double reach_x, double reach_y) {
  return {grid, {-reach_x, reach_x, false}, {-reach_y, reach_y, false}, true};
}

// One test that vectorises.
bool all_within(std::span<const double> positions, double reach) {
  size_t outside = 0;
  for (const double position : positions) outside += std::abs(position) <= reach ? 0 : 1;
  return outside == 0;
}

class StageField final : public FieldOf<double> {
 public:
  StageField(Expression stage, GridSize grid, std::vector<FieldRef> sources)
      : program_(std::move(stage), grid), sources_(std::move(sources)) {}

  void sample(const Points& points, std::span<double> out) const override {
    std::vector<std::vector<double>> values;
    std::vector<const double*> starts;
    starts.reserve(sources_.size());
    for (const FieldRef& source : sources_) starts.push_back(values.emplace_back(source->values(points)).data());
    program_.run(points, starts, out);
  }

 private:
  PointProgram program_;
  std::vector<FieldRef> sources_;
};

class FieldBuilder {
 public:
  FieldBuilder(const Expression& whole, GridSize grid, const GroundFields& ground, Report& report)
      : whole_(whole), grid_(grid), ground_(ground), report_(report) {}

  FieldRef build() {
    const std::vector<bool> needed = nodes_needed(whole_, whole_.root, true);
    std::vector<int> functions;
    for (int node = 0; node <= whole_.root; ++node) {
      if (needed[node] && is_grid_function(whole_.nodes[node].op)) functions.push_back(node);
    }
    for (const int node : functions) check_size(whole_.nodes[node]);
    // Arguments come before their users, so each finds those inside it made.
    for (const int node : functions) functions_[node] = grid_function(whole_.nodes[node]);
    return field_of(whole_.root);
  }

 private:
  void check_size(const Node& node) const {
    if (node.op == Op::blur && !(constant(node.arguments[1]) > widest_local_blur)) return;
    check_function_grid(std::ranges::find(builtins(), node.op, &Builtin::op)->name(), grid_);
  }

  const FieldRef& variable(Op op) {
    if (!variables_.contains(op)) variables_[op] = ground_(op);
    return variables_[op];
  }

  FieldRef field_of(int root) {
    Stage stage = stage_of(whole_, root, [&](Op op) { return variable(op) != nullptr; });
    std::vector<FieldRef> sources;
    for (const int node : stage.sources) {
      const Op op = whole_.nodes[node].op;
      sources.push_back(is_ground_variable(op) ? variable(op) : functions_.at(node));
    }
    // A bare `z` passes as it is, so that ground which is missing stays so for a function of the grid.
    if (stage.expression.nodes.size() == 1 && sources.size() == 1) return sources[0];
    return std::make_shared<StageField>(std::move(stage.expression), grid_, std::move(sources));
  }

  [[nodiscard]] double constant(int root) const {
    return std::get<double>(evaluate_plainly(stage_of(whole_, root, [](Op) { return false; }).expression, {grid_}));
  }

  Raster finite_raster(const FieldOf<double>& field) {
    Raster raster = rasterized(field, {0, 0, grid_}, &report_);
    make_finite(raster);
    return raster;
  }

  FieldRef grid_function(const Node& node) {
    const FieldRef input = field_of(node.arguments[0]);
    switch (node.op) {
      case Op::blur: return blur(input, constant(node.arguments[1]));
      case Op::distance: return raster_field(landscape::distances(rasterized(*input, {0, 0, grid_}, &report_)));
      case Op::flow: return raster_field(landscape::flow(finite_raster(*input)));
      case Op::lake: return raster_field(landscape::lake_depths(finite_raster(*input)));
      case Op::mountains: return raster_field(mountains(finite_raster(*input)));
      default: return eroded(input, field_of(node.arguments[1]));
    }
  }

  // Each blur that is worked out on demand asks for a margin of the one inside it, so a tall stack of them is cheaper
  // as a raster.
  FieldRef blur(const FieldRef& input, double radius) {
    constexpr int most_on_demand = 3;
    FieldRef field = blurred_field(input, radius, grid_);
    if (++blurs_ <= most_on_demand) return field;
    check_function_grid("a fourth blur", grid_);
    return raster_field(rasterized(*field, {0, 0, grid_}, &report_));
  }

  // The grid that landscapes are worked out on.
  [[nodiscard]] GridSize working_grid() const {
    const int longer = std::max(grid_.width, grid_.height);
    if (whole_.coarse_cells <= 0 || whole_.coarse_cells >= longer) return grid_;
    const auto shrunk = [&](int side) { return std::max(side * whole_.coarse_cells / longer, 1); };
    return {shrunk(grid_.width), shrunk(grid_.height)};
  }

  Raster mountains(const Raster& uplift) {
    const GridSize cells = working_grid();
    if (cells == grid_) return landscape::mountains(uplift, whole_.seed, report_);
    return landscape::regridded(landscape::mountains(landscape::regridded(uplift, cells), whole_.seed, report_), grid_);
  }

  Raster erosion(const Raster& heights, const Raster& amounts) {
    const GridSize cells = working_grid();
    if (cells == grid_) return landscape::erosion(heights, amounts, whole_.seed, report_);
    // Heights are in cells, and so shrink with the grid.
    const float ratio =
        static_cast<float>(whole_.coarse_cells) / static_cast<float>(std::max(grid_.width, grid_.height));
    Raster coarse = landscape::regridded(heights, cells);
    for (float& height : coarse.values) height *= ratio;
    Raster change = landscape::erosion(coarse, landscape::regridded(amounts, cells), whole_.seed, report_);
    for (float& height : change.values) height /= ratio;
    return landscape::regridded(change, grid_);
  }

  // Only the change is a raster, so that what lies between the vertices is kept, and an amount of 0 changes nothing.
  FieldRef eroded(const FieldRef& heights, const FieldRef& amount) {
    const FieldRef change = raster_field(erosion(finite_raster(*heights), finite_raster(*amount)));
    return make_field<double>([heights, change](const Points& points, std::span<double> out) {
      heights->sample(points, out);
      const std::vector<double> changes = change->values(points);
      for (size_t i = 0; i < out.size(); ++i) out[i] += changes[i];
    });
  }

  const Expression& whole_;
  GridSize grid_;
  const GroundFields& ground_;
  Report& report_;
  std::map<Op, FieldRef> variables_;
  std::map<int, FieldRef> functions_;  // By node.
  int blurs_ = 0;
};

}  // namespace

void check_function_grid(std::string_view what, GridSize grid) {
  if (std::max(grid.width, grid.height) <= max_function_side) return;
  fail(ErrorCode::limit, "{} looks at the whole grid, and {}x{} cells are past its limit of {} a side", what,
       grid.width, grid.height, max_function_side);
}

FieldRef formula_field(const Expression& expression, GridSize grid, const GroundFields& ground, Report& report) {
  return FieldBuilder(expression, grid, ground, report).build();
}

PointProgram::PointProgram(Expression stage, GridSize grid)
    : stage_(std::move(stage)),
      grid_(grid),
      near_(stage_, scattered_domain(grid, 2.0 * grid.width, 2.0 * grid.height), Code::write) {}

void PointProgram::run(const Points& points, std::span<const double* const> sources, std::span<double> results) const {
  std::optional<Program> far;
  if (!all_within(points.x, 2.0 * grid_.width) || !all_within(points.y, 2.0 * grid_.height)) {
    if (!all_within(points.x, farthest_point) || !all_within(points.y, farthest_point))
      fail(ErrorCode::bad_argument, "a point is far outside the grid");
    far.emplace(stage_, scattered_domain(grid_, farthest_point, farthest_point), Code::write);
  }
  const Program& program = far ? *far : near_;
  // Each task takes its points as the rows of one narrow tile; the points left over make one short row.
  constexpr size_t width = block_size;
  constexpr size_t task_size = width * tile_rows;
  const auto run_points = [&](size_t first, size_t columns, size_t rows) {
    if (columns * rows == 0) return;
    std::vector<const double*> inputs{&points.x[first], &points.y[first]};
    for (const double* source : sources) inputs.push_back(source + first);
    program.run_tile(0, 0, {nullptr, columns, rows, width, inputs.data(), &results[first]});
  };
  const size_t count = points.size();
  parallel_for(count / task_size + 1, [&](size_t task) {
    run_points(task * task_size, width, std::min(task_size, count - task * task_size) / width);
  });
  run_points(count - count % width, count % width, 1);
}

}  // namespace orogen::formula
