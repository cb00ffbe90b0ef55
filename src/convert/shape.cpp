#include "convert/shape.h"

#include "core/text.h"
#include "terrain/classify.h"
#include "terrain/resample.h"

namespace orogen {
namespace {

class FormulaTerrain final : public TerrainSource {
 public:
  FormulaTerrain(Formula formula, GridSize cells, float low, float high)
      : formula_(std::move(formula)), cells_(cells), low_(low), high_(high) {}

  [[nodiscard]] GridSize cells() const override { return cells_; }
  [[nodiscard]] Terrain sample(const GridWindow& window, Report& /*report*/) const override {
    Terrain terrain(window.cells);
    std::vector<double> values(terrain.heights.size());
    formula_.evaluate(cells_, window, values);
    std::ranges::transform(values, terrain.heights.begin(),
                           [&](double value) { return static_cast<float>(std::clamp<double>(value, low_, high_)); });
    return terrain;
  }

 private:
  Formula formula_;
  GridSize cells_;
  float low_;
  float high_;
};

struct PaintRule {
  Surface surface;
  Formula where;
};

PaintRule parse_paint_rule(std::string_view text, const Game& game, uint64_t seed, Report& report) {
  const size_t colon = text.find(':');
  if (colon == std::string_view::npos)
    fail(ErrorCode::bad_argument, "--paint '{}' needs the form 'SURFACE: FORMULA', as in 'rock: slope > 0.8'", text);
  const std::string name(trim(text.substr(0, colon)));
  Surface surface;
  if (const auto kind = parse_surface_class(name)) {
    surface = {*kind};
  } else if (const auto own = game.surface_class != nullptr ? game.surface_class(name) : std::nullopt) {
    surface = {*own, name};
  } else {
    std::vector<std::string> classes;
    classes.reserve(surface_class_count);
    for (int i = 0; i < surface_class_count; ++i) classes.emplace_back(to_string(static_cast<SurfaceClass>(i)));
    fail(ErrorCode::bad_argument, "--paint: '{}' is neither a surface of {} nor one of {}{}", name, game.title,
         fmt::join(classes, ", "), suggestion(name, classes));
  }
  return {surface, Formula::parse(text.substr(colon + 1), report, {seed, true})};
}

class FinishedTerrain final : public TerrainSource {
 public:
  [[nodiscard]] GridSize cells() const override { return source->cells(); }

  [[nodiscard]] Terrain sample(const GridWindow& window, Report& report) const override {
    if (!landscape.sea_level && !classifies && rules.empty()) return scaled(source->sample(window, report));
    // One more vertex all round, so that slopes and shores are the same in every window.
    GridWindow wide{std::max(window.x - 1, 0), std::max(window.y - 1, 0)};
    wide.cells = {std::min(window.x + window.cells.width + 1, cells().width) - wide.x,
                  std::min(window.y + window.cells.height + 1, cells().height) - wide.y};
    Terrain terrain = scaled(source->sample(wide, report));
    if (landscape.sea_level) flood(terrain, *landscape.sea_level);
    paint(terrain, wide);
    if (wide.cells == window.cells) return terrain;
    return window_of(terrain, {window.x - wide.x, window.y - wide.y, window.cells});
  }

  TerrainSourceRef source;
  Relief relief;
  Landscape landscape;
  bool classifies = false;
  std::vector<PaintRule> rules;

 private:
  [[nodiscard]] Terrain scaled(Terrain terrain) const {
    for (float& height : terrain.heights) height = relief.apply(height);
    for (float& height : terrain.liquid_heights) height = relief.apply(height);
    return terrain;
  }

  // The sea reaches one vertex up the shore, and leaves alone a lake that stands higher.
  static void flood(Terrain& terrain, float level) {
    for (int y = 0; y <= terrain.cells.height; ++y) {
      for (int x = 0; x <= terrain.cells.width; ++x) {
        if (terrain.heights[terrain.index(x, y)] >= level) continue;
        for (int row = std::max(y - 1, 0); row <= std::min(y + 1, terrain.cells.height); ++row) {
          for (int column = std::max(x - 1, 0); column <= std::min(x + 1, terrain.cells.width); ++column) {
            const size_t i = terrain.index(column, row);
            if (terrain.liquids[i] != LiquidKind::none && terrain.liquid_heights[i] >= level) continue;
            terrain.liquids[i] = LiquidKind::ocean;
            terrain.liquid_heights[i] = level;
          }
        }
      }
    }
  }

  void paint(Terrain& terrain, const GridWindow& window) const {
    std::array<int, surface_class_count> natural{};
    natural.fill(-1);
    std::vector<double> slopes;
    slopes.reserve(terrain.heights.size());
    for (int y = 0; y <= window.cells.height; ++y) {
      for (int x = 0; x <= window.cells.width; ++x) {
        const float slope = slope_at(terrain, x, y);
        slopes.push_back(slope);
        if (!classifies) continue;
        const size_t i = terrain.index(x, y);
        const SurfaceClass kind =
            natural_surface(landscape, Vec2(window.x + x, window.y + y), terrain.heights[i], slope);
        int& index = natural[static_cast<size_t>(kind)];
        if (index < 0) index = terrain.surface_index({kind});
        terrain.surfaces[i] = index;
      }
    }
    if (rules.empty()) return;
    const std::vector<double> heights(terrain.heights.begin(), terrain.heights.end());
    std::vector<double> painted(heights.size());
    for (const PaintRule& rule : rules) {
      rule.where.evaluate(cells(), window, painted, {heights, slopes});
      const uint16_t index = terrain.surface_index(rule.surface);
      for (size_t i = 0; i < painted.size(); ++i) terrain.surfaces[i] = painted[i] != 0 ? index : terrain.surfaces[i];
    }
  }
};

double factor_to_fit(double low, double high, const GameLimits& limits) {
  return std::min({1.0, low < 0 ? limits.min_height / low : 1.0, high > 0 ? limits.max_height / high : 1.0});
}

}  // namespace

RawTerrain formula_terrain(std::string_view formula, GridSize cells, uint64_t seed, Report& report) {
  const Formula parsed = Formula::parse(formula, report, {seed});
  const FormulaStatistics statistics = parsed.statistics(cells, report);
  const auto low = static_cast<float>(std::clamp(statistics.min, -1e30, 1e30));
  const auto high = static_cast<float>(std::clamp(statistics.max, -1e30, 1e30));
  return {std::make_shared<FormulaTerrain>(parsed, cells, low, high), low, high};
}

RawTerrain elevation_terrain(Elevation elevation, const GridWindow& window, GridSize cells, Report& report) {
  const std::string unit = elevation.unit;
  const double resized_since = elevation.scale ? cell_ratio(elevation.scale->cells, elevation.cells()) : 1;
  TerrainSourceRef source = resampled(source_of(std::move(elevation)), window, cells);
  const TerrainSummary summary = summarize(*source, report);
  return {std::move(source), summary.min, summary.max,
          unit == "cells" ? Relief{.scale = resized_since * cell_ratio(window.cells, cells)}
                          : playable_relief(summary, cells, unit)};
}

ShapedTerrain shaped(const RawTerrain& raw, const Game* game, const ShapeOptions& options, Report& report) {
  auto terrain = std::make_shared<FinishedTerrain>();
  terrain->source = raw.source;
  Relief& relief = terrain->relief = raw.relief.times(options.z_scale.value_or(1));
  const auto range = [&] { return std::minmax({relief.apply(raw.min), relief.apply(raw.max)}); };
  if (game != nullptr) {
    const auto [low, high] = range();
    const GameLimits limits = game->limits(options);
    const double factor = factor_to_fit(std::min<double>(low, options.sea_level.value_or(low)),
                                        std::max<double>(high, options.sea_level.value_or(high)), limits);
    if (factor < 1) {
      warn(report, "heights_scaled",
           "heights of {:.6g} to {:.6g} cells do not fit {}, which holds {:.6g} to {:.6g}; they were multiplied by "
           "{:.6g}",
           low, high, game->title, limits.min_height, limits.max_height, factor);
      relief = relief.times(factor);
    }
    terrain->landscape = {range().first, range().second, std::nullopt, static_cast<uint32_t>(options.seed)};
    if (options.sea_level) terrain->landscape.sea_level = static_cast<float>(*options.sea_level * factor);
    terrain->classifies = !raw.has_surfaces;
    for (const std::string& rule : options.paint)
      terrain->rules.push_back(parse_paint_rule(rule, *game, options.seed, report));
  } else if (!options.paint.empty() || options.sea_level) {
    warn(report, "lost", "a height file holds neither --paint nor --sea-level");
  }
  return {terrain, relief, range().first, range().second};
}

}  // namespace orogen
