#include "edit/new_world.h"

#include "plane/plane.h"
#include "terrain/blocks.h"

namespace orogen {
namespace {

// What the ground would be painted with by its height and slope, as they are now.
FieldRefOf<SurfaceMix> natural_surfaces(const Map& draft, Landscape landscape, Report& report) {
  const TerrainSummary summary = summarize(draft, report);
  landscape.min = summary.min;
  landscape.max = summary.max;
  const MapRef bare = make_plane({.source = draft.shared_from_this(), .landscape = landscape, .classifies = true});
  return bare->field<SurfaceMix>(Layer::surface, report);
}

// The surfaces that the draft will have if no later step changes it.
FieldRefOf<SurfaceMix> decided_surfaces(const Map& draft, const Landscape& landscape, Report& report) {
  const FieldRefOf<SurfaceMix> painted = draft.field<SurfaceMix>(Layer::surface, report);
  const FieldRefOf<SurfaceMix> natural = natural_surfaces(draft, landscape, report);
  const FieldRef undecided = draft.field(Layer::undecided, report);
  return make_field<SurfaceMix>([=](const Points& points, std::span<SurfaceMix> out) {
    painted->sample(points, out);
    const std::vector<SurfaceMix> defaults = natural->values(points);
    const std::vector<double> is_open = undecided->values(points);
    for (size_t i = 0; i < out.size(); ++i) out[i] = is_open[i] >= half_weight ? defaults[i] : out[i];
  });
}

}  // namespace

MapRef shaped_by_steps(const MapRef& plane, std::span<const Step> steps, const Landscape& landscape,
                       const ShapeOptions& options, EditState state, Report& report) {
  if (steps.empty()) return plane;
  if (state.game == nullptr || state.game->draft == nullptr) return run_steps(plane, steps, state, report);
  state.surfaces_of = [&](const Map& draft) { return decided_surfaces(draft, landscape, report); };
  const MapRef draft = run_steps(state.game->draft(*plane, options, report), steps, state, report);
  return draft->with(
      {Layer::surface, natural_surfaces(*draft, landscape, report), draft->field(Layer::undecided, report)}, report);
}

}  // namespace orogen
