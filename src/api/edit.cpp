#include "api/edit.h"

#include "convert/relief.h"
#include "orogen/formula.h"
#include "terrain/blocks.h"
#include "terrain/resample.h"
#include "world/contract.h"

namespace orogen {
namespace {

class FormulaRule final : public HeightRule {
 public:
  FormulaRule(Formula formula, MapRef before, double scale)
      : formula_(std::move(formula)), before_(std::move(before)), scale_(scale) {}

  void apply(std::span<const double> x, std::span<const double> y, std::span<double> heights,
             Report& report) const override {
    std::vector<double> results(heights.size());
    formula_.evaluate_points(before_->cells(), x, y, results, {heights});
    for (size_t i = 0; i < heights.size(); ++i) {
      if (std::isinf(results[i])) {
        std::call_once(measured_, [&] { measure_finite_range(report); });
        results[i] = results[i] < 0 ? low_ : high_;
      }
      heights[i] = std::clamp(results[i] * scale_, -1e30, 1e30);
    }
  }

 private:
  void measure_finite_range(Report& report) const {
    warn(report, "infinite_height",
         "the formula is infinite in places, which get the nearest finite height of the grid");
    for (const GridWindow& block : blocks_of({0, 0, before_->cells()})) {
      std::vector<double> z;
      if (formula_.uses_z()) std::ranges::copy(before_->sample(block, report).heights, std::back_inserter(z));
      std::vector<double> values(block.cells.vertex_count());
      formula_.evaluate(before_->cells(), block, values, {z});
      for (const double value : values) {
        low_ = std::isinf(value) ? low_ : std::min(low_, value);
        high_ = std::isinf(value) ? high_ : std::max(high_, value);
      }
    }
    if (low_ > high_) low_ = high_ = 0;
  }

  Formula formula_;
  MapRef before_;
  double scale_;
  mutable std::once_flag measured_;
  mutable double low_ = infinity;
  mutable double high_ = -infinity;
};

// Heights that lie on a window of the map's own grid.
class HeightmapRule final : public HeightRule {
 public:
  // With `before`, only what differs from it by more than `tolerance` is added. That keeps what a height file cannot
  // hold, such as cliffs and the detail between vertices, and leaves unpainted ground exactly as it was.
  HeightmapRule(TerrainSourceRef heights, const GridWindow& window, Relief relief, MapRef before, double tolerance)
      : heights_(std::move(heights)),
        window_(window),
        relief_(relief),
        before_(std::move(before)),
        tolerance_(tolerance) {}

  void apply(std::span<const double> x, std::span<const double> y, std::span<double> heights,
             Report& report) const override {
    if (heights.empty()) return;
    const auto [west, east] = std::ranges::minmax(x);
    const auto [south, north] = std::ranges::minmax(y);
    GridWindow part{floor_within(west - window_.x, 0, window_.cells.width),
                    floor_within(south - window_.y, 0, window_.cells.height)};
    part.cells = {floor_within(std::ceil(east) - window_.x, part.x, window_.cells.width) - part.x,
                  floor_within(std::ceil(north) - window_.y, part.y, window_.cells.height) - part.y};
    Terrain wanted = heights_->sample(part, report);
    for (float& height : wanted.heights) height = relief_.apply(height);
    part.x += window_.x;
    part.y += window_.y;
    if (before_) {
      const Terrain old = before_->sample(part, report);
      for (size_t i = 0; i < old.heights.size(); ++i) {
        const float change = wanted.heights[i] - old.heights[i];
        wanted.heights[i] = std::abs(change) > tolerance_ + std::abs(old.heights[i]) * 1e-6F ? change : 0;
      }
    }
    for (size_t i = 0; i < heights.size(); ++i) {
      const DVec2 at(x[i] - part.x, y[i] - part.y);
      if (at.x < -0.01 || at.y < -0.01 || at.x > part.cells.width + 0.01 || at.y > part.cells.height + 0.01) continue;
      heights[i] = (before_ ? heights[i] : 0) + height_at(wanted, at.x, at.y);
    }
  }

 private:
  TerrainSourceRef heights_;
  GridWindow window_;
  Relief relief_;
  MapRef before_;
  double tolerance_;
};

// Fades another rule out over the outer fifth of a rectangle. An edge on or past the map's own is not faded.
class RegionRule final : public HeightRule {
 public:
  RegionRule(HeightRuleRef inner, const Area& region, const Map& map) : inner_(std::move(inner)) {
    const DVec2 a = map.frame().to_cell({region.x0, region.y0});
    const DVec2 b = map.frame().to_cell({region.x1, region.y1});
    const DVec2 size(map.cells().width, map.cells().height);
    low_ = glm::max(glm::min(a, b), 0.0);
    high_ = glm::min(glm::max(a, b), size);
    margin_ = std::min(high_.x - low_.x, high_.y - low_.y) / 5;
    for (int axis = 0; axis < 2; ++axis) {
      if (low_[axis] <= 0) low_[axis] = -infinity;
      if (high_[axis] >= size[axis]) high_[axis] = infinity;
    }
  }

  void apply(std::span<const double> x, std::span<const double> y, std::span<double> heights,
             Report& report) const override {
    std::vector<double> changed(heights.begin(), heights.end());
    inner_->apply(x, y, changed, report);
    const auto fade = [&](double inside) { return smoothstep(0, 1, static_cast<float>(inside / margin_)); };
    for (size_t i = 0; i < heights.size(); ++i) {
      const double weight =
          fade(std::min(x[i] - low_.x, high_.x - x[i])) * fade(std::min(y[i] - low_.y, high_.y - y[i]));
      heights[i] = std::lerp(heights[i], changed[i], weight);
    }
  }

 private:
  HeightRuleRef inner_;
  DVec2 low_{0};
  DVec2 high_{0};
  double margin_ = 0;
};

OpenMap edited(const OpenMap& open, HeightRuleRef rule, const std::optional<Area>& region, Report& report) {
  if (region) {
    window_covering(*region, open.map->frame(), open.map->cells());
    rule = std::make_shared<RegionRule>(std::move(rule), *region, *open.map);
  }
  return {open.map->reshaped(std::move(rule), report), open.game, open.path};
}

}  // namespace

OpenMap edited_by_formula(const OpenMap& open, std::string_view formula, const EditOptions& options, Report& report) {
  check_options(options);
  return edited(open,
                std::make_shared<FormulaRule>(Formula::parse(formula, report, {options.seed}), open.map,
                                              options.z_scale.value_or(1)),
                options.region, report);
}

OpenMap edited_by_heightmap(const OpenMap& open, const Path& file, const EditOptions& options, Report& report) {
  check_options(options);
  const Map& map = *open.map;
  Elevation elevation = read_elevation(file, options.input_size, report);
  const std::optional<HeightScale> scale = elevation.scale;
  GridWindow window{0, 0, map.cells()};
  const bool came_from_here = scale && scale->source_cells == map.cells() && scale->source_window.cells.width > 0 &&
                              scale->source_window.cells.height > 0 &&
                              scale->source_window.x + scale->source_window.cells.width <= map.cells().width &&
                              scale->source_window.y + scale->source_window.cells.height <= map.cells().height;
  if (came_from_here) {
    window = scale->source_window;
  } else if (options.region) {
    window = window_covering(*options.region, map.frame(), map.cells());
  }
  const GridSize cells = elevation.cells();
  const GridSize recorded = scale ? scale->cells : window.cells;
  const std::string unit = elevation.unit;
  const double step = elevation.step;
  TerrainSourceRef heights = resampled(source_of(std::move(elevation)), {0, 0, cells}, window.cells);

  Relief relief{.scale = cell_ratio(recorded, window.cells)};
  if (unit != "cells") {
    relief = playable_relief(summarize(*heights, report), window.cells, unit);
    warn(report, "height_scale", "{}: {}", file.string(), relief.times(options.z_scale.value_or(1)).describe(unit));
  }
  relief = relief.times(options.z_scale.value_or(1));
  const double tolerance = step * std::abs(relief.scale);
  return edited(open,
                std::make_shared<HeightmapRule>(std::move(heights), window, relief, came_from_here ? open.map : nullptr,
                                                tolerance),
                options.region, report);
}

OpenMap edited_by_terrain(const OpenMap& open, Terrain terrain, int x, int y, Report& report) {
  const GridWindow window{x, y, terrain.cells};
  return edited(open, std::make_shared<HeightmapRule>(source_of(std::move(terrain)), window, Relief(), open.map, 0), {},
                report);
}

}  // namespace orogen
