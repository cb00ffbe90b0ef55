#include "convert/shape.h"

#include "core/text.h"
#include "core/typed_text.h"
#include "edit/ground_fields.h"
#include "edit/new_world.h"
#include "field/weights.h"
#include "plane/plane.h"
#include "terrain/resample.h"
#include "world/steps.h"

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

class ScaledTerrain final : public TerrainSource {
 public:
  ScaledTerrain(TerrainSourceRef source, const Relief& relief) : source_(std::move(source)), relief_(relief) {}

  [[nodiscard]] GridSize cells() const override { return source_->cells(); }
  [[nodiscard]] Terrain sample(const GridWindow& window, Report& report) const override {
    Terrain terrain = source_->sample(window, report);
    for (float& height : terrain.heights) height = relief_.apply(height);
    for (float& height : terrain.liquid_heights) height = relief_.apply(height);
    return terrain;
  }

 private:
  TerrainSourceRef source_;
  Relief relief_;
};

double factor_to_fit(double low, double high, const GameLimits& limits) {
  return std::min({1.0, low < 0 ? limits.min_height / low : 1.0, high > 0 ? limits.max_height / high : 1.0});
}

}  // namespace

MapRef painted(const Map& land, std::string_view rule, const Game& game, uint64_t seed, Report& report) {
  const size_t colon = rule.find(':');
  if (colon == std::string_view::npos)
    fail(ErrorCode::bad_argument, "the paint rule '{}' needs the form 'SURFACE: FORMULA', as in 'rock: slope > 0.8'",
         rule);
  const SurfaceMix surface(interned(surface_called(typed_value(rule.substr(0, colon)), land, game.title, report)));
  const FieldRef where = map_formula(land, rule.substr(colon + 1), seed, report);
  const FieldRef weight = mapped_field(where, [](double value) { return value != 0 ? 1.0 : 0.0; });
  return land.with({Layer::surface, constant_field(surface), weight}, report);
}

RawTerrain formula_terrain(std::string_view formula, GridSize cells, const GridFrame& frame, uint64_t seed,
                           Report& report) {
  const Formula parsed = Formula::parse(formula, report, {.seed = seed, .placement = placement_of(frame)});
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
  const Relief relief = unit == "cells" ? Relief{.scale = resized_since * cell_ratio(window.cells, cells)}
                                        : playable_relief(summary, cells, unit);
  return {.source = std::move(source),
          .min = summary.min,
          .max = summary.max,
          .relief = relief,
          .is_earth = unit != "cells"};
}

ShapedTerrain shaped(const RawTerrain& raw, const Game* game, const ShapeOptions& options, Report& report) {
  const std::vector<Step> steps = parse_steps(options.scripts, all_verbs());
  Relief relief = raw.relief.times(options.z_scale.value_or(1));
  const auto range = [&] { return std::minmax({relief.apply(raw.min), relief.apply(raw.max)}); };
  PlaneSetup setup{.game = game, .options = options, .shift = raw.middle};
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
    setup.landscape = {range().first, range().second, std::nullopt, static_cast<uint32_t>(options.seed)};
    if (options.sea_level) setup.landscape.sea_level = static_cast<float>(*options.sea_level * factor);
    setup.classifies = !raw.has_surfaces;
  } else if (!options.paint.empty() || options.sea_level) {
    warn(report, "lost", "a height file holds neither --paint nor --sea-level");
  }
  setup.source = std::make_shared<ScaledTerrain>(raw.source, relief);
  // Steps read the ground again and again. Only a continent is too large to keep.
  constexpr size_t most_kept_vertices = size_t{2049} * 2049;
  if (!steps.empty() && raw.source->cells().vertex_count() <= most_kept_vertices)
    setup.source = source_of(setup.source->sample_all(report));

  MapRef land = make_plane(setup);
  for (const std::string& rule : options.paint) {
    if (game != nullptr) land = painted(*land, rule, *game, options.seed, report);
  }
  const DefaultPaint paint{setup.landscape, raw.is_earth && game != nullptr};
  land = finished_world(land, steps, paint, options, edit_state(game, options.seed, raw.opened_with), report);
  if (steps.empty()) return {land, relief, range().first, range().second};
  const TerrainSummary summary = summarize(*land, report);
  return {land, relief, summary.min, summary.max};
}

}  // namespace orogen
