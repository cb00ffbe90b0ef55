#include "api/height_edits.h"

#include "convert/relief.h"
#include "edit/ground_fields.h"
#include "exchange/companion.h"
#include "field/weights.h"
#include "terrain/blocks.h"
#include "terrain/resample.h"
#include "world/contract.h"
#include "world/open_map.h"

namespace orogen {
namespace {

// Heights that lie on a window of the map's own grid.
struct HeightPatch {
  TerrainSourceRef heights;
  GridWindow window;
  Relief relief;
  // With this, only what differs from it by more than `tolerance` is added. That keeps what a height file cannot hold,
  // such as cliffs and the detail between vertices, and leaves unpainted ground exactly as it was.
  MapRef before;
  double tolerance = 0;

  [[nodiscard]] Extent covered() const {
    return Motion::shifting(DVec2(window.x, window.y))(Extent::of(window.cells)).grown(0.01);
  }

  // `part` lies within the patch's own window.
  [[nodiscard]] Terrain heights_or_changes(const GridWindow& part, Report& report) const {
    Terrain wanted = heights->sample(part, report);
    for (float& height : wanted.heights) height = relief.apply(height);
    if (!before) return wanted;
    const Terrain old = before->sample({part.x + window.x, part.y + window.y, part.cells}, report);
    for (size_t i = 0; i < old.heights.size(); ++i) {
      const float change = wanted.heights[i] - old.heights[i];
      wanted.heights[i] = std::abs(change) > tolerance + std::abs(old.heights[i]) * 1e-6F ? change : 0;
    }
    return wanted;
  }

  void fill(const Points& sites, std::span<double> out, Report& report) const {
    const DVec2 corner(window.x, window.y);
    for_each_cluster(sites, 2 * block_cells, [&](const Points& cluster, std::span<const uint32_t> indices) {
      const GridWindow part = window_around(Motion::shifting(-corner)(cluster.hull()), window.cells);
      const Terrain wanted = heights_or_changes(part, report);
      for (size_t i = 0; i < cluster.size(); ++i) {
        const DVec2 at = cluster[i] - corner - DVec2(part.x, part.y);
        out[indices[i]] = (before ? cluster.z[i] : 0) + height_at(wanted, at.x, at.y);
      }
    });
  }
};

// Fades out over the outer fifth of a rectangle. An edge on or past the map's own is not faded.
FieldRef region_weight(const std::optional<Area>& region, const Map& map) {
  if (!region) return constant_field(1.0);
  window_covering(*region, map.frame(), map.cells());  // Throws if it misses the map.
  const Extent grid = Extent::of(map.cells());
  Extent extent;
  extent.add(map.frame().to_cell({region->x0, region->y0}));
  extent.add(map.frame().to_cell({region->x1, region->y1}));
  extent = extent.within(grid);
  const double margin = std::min(extent.size().x, extent.size().y) / 5;
  for (const int axis : {0, 1}) {
    if (extent.low[axis] <= 0) extent.low[axis] = -infinity;
    if (extent.high[axis] >= grid.high[axis]) extent.high[axis] = infinity;
  }
  const auto weight = [extent, margin](DVec2 point) -> double {
    const Vec2 inside = glm::min(point - extent.low, extent.high - point) / margin;
    return smoothstep(0, 1, inside.x) * smoothstep(0, 1, inside.y);
  };
  return field_by_point(weight, {extent});
}

MapRef patched(const Map& map, const HeightPatch& patch, const std::optional<Area>& region, Report& report) {
  const auto heights = [&](const Points& sites, std::span<double> out) { patch.fill(sites, out, report); };
  const FieldRef weight = product_weight({rectangle_weight(patch.covered(), 0), region_weight(region, map)});
  return map.with({Layer::height, make_field<double>(heights), weight}, report);
}

bool has_changed_since(const HeightScale& exported, const MapRef& map, Report& report) {
  const GridWindow& window = exported.source_window;
  if (!exported.source_digest.empty()) return exported.source_digest != height_digest(*map, window, report);
  // An earlier scale file knows only the lowest and the highest point. Level ground lies midway between the two.
  if (exported.cells != window.cells) return false;
  const TerrainSummary now = summarize(*resampled(map, window, window.cells), report);
  const auto differs = [](double a, double b) { return std::abs(a - b) > 1e-4 * (1 + std::abs(a)); };
  if (now.min == now.max) return differs(now.min, (exported.black + exported.white) / 2);
  return differs(now.min, exported.black) || differs(now.max, exported.white);
}

void warn_of_other_layers(const Terrain& given, const Terrain& own, Report& report) {
  std::set<std::string_view> changed;
  for (size_t i = 0; i < own.heights.size(); ++i) {
    if (given.palette[given.surfaces[i]] != own.palette[own.surfaces[i]]) changed.insert("surfaces");
    const bool is_wet = own.liquids[i] != LiquidKind::none;
    if (given.liquids[i] != own.liquids[i] || (is_wet && given.liquid_heights[i] != own.liquid_heights[i]))
      changed.insert("liquids");
    if (given.holes[i] != own.holes[i]) changed.insert("holes");
  }
  if (changed.empty()) return;
  warn(report, "ignored_layers",
       "only heights are taken from the terrain, but its {} differ from the map's too; steps change those",
       fmt::join(changed, " and "));
}

}  // namespace

MapRef edited_by_formula(const MapRef& map, std::string_view formula, const EditOptions& options, Report& report) {
  check_options(options);
  const FieldRef weight = region_weight(options.region, *map);
  const FieldRef heights = finite_heights(map_formula(*map, formula, options.seed, report), map->cells(), report);
  const auto scaled = [scale = options.z_scale.value_or(1)](double height) {
    return std::clamp(height * scale, -1e30, 1e30);
  };
  return map->with({Layer::height, mapped_field(heights, scaled), weight}, report);
}

MapRef edited_by_heightmap(const MapRef& before, const Path& file, const EditOptions& options, Report& report) {
  check_options(options);
  const Map& map = *before;
  Elevation elevation = read_elevation(file, options.input_size, report, options.input_type);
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
  if (came_from_here && has_changed_since(*scale, before, report)) {
    warn(report, "stale_heightmap",
         "{} was exported from other heights than this map now has, so it also undoes what was changed since, painted "
         "or "
         "not. To keep both, apply it to the map that it came from, and join the two with `orogen merge`",
         file.string());
  } else if (!came_from_here && !options.region && scale && scale->source_cells.width > 0) {
    warn(report, "stale_heightmap",
         "{} was exported from a map of {}x{} cells, and is stretched over this one of {}x{}", file.string(),
         scale->source_cells.width, scale->source_cells.height, map.cells().width, map.cells().height);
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
  return patched(map, {std::move(heights), window, relief, came_from_here ? before : nullptr, tolerance},
                 options.region, report);
}

MapRef edited_by_terrain(const MapRef& map, Terrain terrain, int x, int y, Report& report) {
  const GridWindow window{x, y, terrain.cells};
  warn_of_other_layers(terrain, map->sample(window, report), report);
  return patched(*map, {source_of(std::move(terrain)), window, Relief(), map}, {}, report);
}

}  // namespace orogen
