#include "edit/new_world.h"

#include "edit/land_window.h"
#include "map/playfield.h"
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

// Wherever the ground lies as high as its original in the first part, it takes the original's surface.
FieldRefOf<SurfaceMix> symmetric_surfaces(const FieldRefOf<SurfaceMix>& surfaces, const Map& map, Symmetry symmetry,
                                          Report& report) {
  constexpr double same_height = 0.05;  // Cells.
  const std::vector<Motion> copies = copies_on_grid(symmetry, map);
  const SymmetricParts parts(symmetry, std::nullopt);
  const GridFrame frame = map.frame();
  const DVec2 middle = frame.middle(map.cells());
  const FieldRef heights = map.field(Layer::height, report);
  return make_field<SurfaceMix>([=](const Points& points, std::span<SurfaceMix> out) {
    PointList originals;
    for (size_t i = 0; i < points.size(); ++i) {
      const size_t part = parts.part_at((frame.to_world(points[i]) - middle) / frame.cell_size);
      originals.add(copies[part].inverse()(points[i]));
    }
    surfaces->sample(points, out);
    const std::vector<SurfaceMix> copied = surfaces->values(originals);
    const std::vector<double> here = heights->values(points);
    const std::vector<double> there = heights->values(originals);
    for (size_t i = 0; i < out.size(); ++i) out[i] = std::abs(here[i] - there[i]) < same_height ? copied[i] : out[i];
  });
}

}  // namespace

MapRef finished_world(const MapRef& plane, std::span<const Step> steps, const DefaultPaint& paint,
                      const ShapeOptions& options, EditState state, Report& report) {
  const bool drafts = !steps.empty() && state.game != nullptr && state.game->draft != nullptr;
  // A plane goes by height and slope of its own accord.
  if (!drafts && !paint.by_biomes) return run_steps(plane, steps, state, report);
  state.surfaces_of = [&](const Map& map) { return decided_surfaces(map, paint, report); };
  MapRef map = run_steps(drafts ? state.game->draft(*plane, options, report) : plane, steps, state, report);
  FieldRefOf<SurfaceMix> surfaces = natural_surfaces(*map, paint, report);
  if (state.symmetry != Symmetry::none) {
    surfaces = symmetric_surfaces(surfaces, *map, state.symmetry, report);
    if (const Playfield* playfield = playfield_of(*map))
      map = playfield->with_symmetry(copies_on_grid(state.symmetry, *map));
  }
  return map->with({Layer::surface, surfaces, map->field(Layer::undecided, report)}, report);
}

}  // namespace orogen
