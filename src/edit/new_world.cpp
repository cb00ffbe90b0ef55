#include "edit/new_world.h"

#include "edit/land_window.h"
#include "plane/plane.h"
#include "terrain/blocks.h"

namespace orogen {
namespace {

// What the ground would be painted with as it is now.
FieldRefOf<SurfaceMix> natural_surfaces(const Map& draft, const DefaultPaint& paint, Report& report) {
  Landscape landscape = paint.landscape;
  if (paint.by_biomes) return biome_fields(draft, landscape::Climate::temperate, landscape.seed, report).ground;
  const TerrainSummary summary = summarize(draft, report);
  landscape.min = summary.min;
  landscape.max = summary.max;
  const MapRef bare = make_plane({.source = draft.shared_from_this(), .landscape = landscape, .classifies = true});
  return bare->field<SurfaceMix>(Layer::surface, report);
}

// The surfaces that the draft will have if no later step changes it.
FieldRefOf<SurfaceMix> decided_surfaces(const Map& draft, const DefaultPaint& paint, Report& report) {
  const FieldRefOf<SurfaceMix> painted = draft.field<SurfaceMix>(Layer::surface, report);
  const FieldRefOf<SurfaceMix> natural = natural_surfaces(draft, paint, report);
  const FieldRef undecided = draft.field(Layer::undecided, report);
  return make_field<SurfaceMix>([=](const Points& points, std::span<SurfaceMix> out) {
    painted->sample(points, out);
    const std::vector<SurfaceMix> defaults = natural->values(points);
    const std::vector<double> is_open = undecided->values(points);
    for (size_t i = 0; i < out.size(); ++i) out[i] = is_open[i] >= half_weight ? defaults[i] : out[i];
  });
}

}  // namespace

MapRef finished_world(const MapRef& plane, std::span<const Step> steps, const DefaultPaint& paint,
                      const ShapeOptions& options, EditState state, Report& report) {
  const bool drafts = !steps.empty() && state.game != nullptr && state.game->draft != nullptr;
  // A plane goes by height and slope of its own accord.
  if (!drafts && !paint.by_biomes) return run_steps(plane, steps, state, report);
  state.surfaces_of = [&](const Map& map) { return decided_surfaces(map, paint, report); };
  const MapRef map = run_steps(drafts ? state.game->draft(*plane, options, report) : plane, steps, state, report);
  return map->with({Layer::surface, natural_surfaces(*map, paint, report), map->field(Layer::undecided, report)},
                   report);
}

}  // namespace orogen
