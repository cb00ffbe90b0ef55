// The verbs that make land look real: erosion, and what grows.
#include "edit/land_window.h"
#include "edit/objects.h"
#include "edit/verbs.h"
#include "field/weights.h"
#include "formula/formula_field.h"
#include "landscape/erode.h"

namespace orogen::verbs {
namespace {

// Scatters what the game has under that name, if anything. `spread` multiplies its usual spacing.
MapRef planted(const StepCall& call, const MapRef& map, std::string_view name, const FieldRef& weight, double spread) {
  Scattering plan{map->object_types(name, call.report), weight};
  if (plan.types.empty()) return map;
  plan.spacing = plan.types[0].spacing * spread;
  plan.seed = call.seed();
  plan.copies = copies_in_world(call.state.symmetry, *map);
  const ObjectChanges changes{.added = scattered(*map, plan, call.report)};
  return changes.empty() ? map : map->with_objects(changes, call.report);
}

// 1 by chance, as often as the density says.
FieldRef by_chance(FieldRef density, uint64_t seed) {
  return make_field<double>([density = std::move(density), seed](const Points& points, std::span<double> out) {
    density->sample(points, out);
    for (size_t i = 0; i < out.size(); ++i) {
      const glm::ivec2 spot(points[i] /
                            1.5);  // Darts that land close together share their luck, or one would always win.
      out[i] = hash01(spot.x, spot.y, static_cast<uint32_t>(seed)) < out[i] * out[i] ? 1 : 0;
    }
  });
}

// Each part of a symmetric map shows the first part's.
template <class T>
FieldRefOf<T> symmetric(const FieldRefOf<T>& field, const StepCall& call) {
  if (call.state.symmetry == Symmetry::none) return field;
  const GridFrame frame = call.map->frame();
  const DVec2 middle = frame.middle(call.map->cells());
  return make_field<T>([=, copies = call.copies(), parts = SymmetricParts(call.state.symmetry, {})](
                           const Points& points, std::span<T> out) {
    PointList originals;
    for (size_t i = 0; i < points.size(); ++i)
      originals.add(copies[parts.part_at((frame.to_world(points[i]) - middle) / frame.cell_size)].inverse()(points[i]));
    field->sample(originals, out);
  });
}

}  // namespace

MapRef erode(StepCall& call) {
  constexpr double margin = 6;  // Cells round the weight, so that its own edge is not where the water leaves.
  const Map& map = *call.map;
  const double amount = call.argument(0) != nullptr ? call.number(*call.argument(0), 0, 1) : 0.5;
  const GridWindow window = window_around(hull_of(call.own_weight()->support()).grown(margin), map.cells());
  formula::check_function_grid("erode", window.cells);
  const Layer layer = map.holds(Layer::relief) ? Layer::relief : Layer::height;
  Raster heights = rasterized(*map.field(layer, call.report), window, &call.report);
  make_finite(heights);
  const Raster amounts(window.cells, static_cast<float>(amount));
  const FieldRef own_change =
      raster_field(landscape::erosion(heights, amounts, call.seed(), call.report), {window.x, window.y});
  const FieldRef change = repeated_value(own_change, call.own_weight(), call.copies());
  const auto worn = [&](const Points& sites, std::span<double> out) {
    change->sample(sites, out);
    for (size_t i = 0; i < out.size(); ++i) out[i] += sites.z[i];
  };
  return call.apply(Layer::height, make_field<double>(worn));
}

MapRef biomes(StepCall& call) {
  const Word* name = call.argument(0);
  const auto climate =
      static_cast<landscape::Climate>(name != nullptr ? call.choice(*name, landscape::climate_names) : 0);
  const BiomeFields fields = biome_fields(*call.map, climate, call.seed(), call.report);
  MapRef map = call.apply(Layer::surface, symmetric(fields.ground, call));
  if (!takes_new_objects(*map, call.report)) return map;

  const FieldRef trees = product_weight({call.own_weight(), by_chance(symmetric(fields.trees, call), call.seed())});
  map = planted(call, map, "trees", trees, 1);
  const Surface* scree = interned({SurfaceClass::gravel});
  const FieldRef on_scree =
      mapped_field(fields.ground, [scree](const SurfaceMix& mix) -> double { return mix.share_of(scree); });
  return planted(call, map, "rocks", product_weight({call.own_weight(), on_scree}), 2);
}

}  // namespace orogen::verbs
