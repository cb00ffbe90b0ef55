#include "edit/land_window.h"

#include "field/weights.h"
#include "landscape/pyramid.h"
#include "terrain/grid_walk.h"

namespace orogen {

LandWindow land_within(const Map& map, const Extent& extent, int most_cells, Report& report) {
  const GridWindow window = window_around(extent, map.cells());
  const int stride = (std::max({window.cells.width, window.cells.height, 1}) - 1) / most_cells + 1;
  const GridSize cells{(window.cells.width + stride - 1) / stride, (window.cells.height + stride - 1) / stride};
  const auto step = [](int map_cells, int own) { return own > 0 ? static_cast<double>(map_cells) / own : 1; };
  LandWindow result{.to_map = {{step(window.cells.width, cells.width), 0},
                               {0, step(window.cells.height, cells.height)},
                               DVec2(window.x, window.y)}};
  const auto raster_of = [&](FieldRef field) {
    const auto on_map = [&](const Points& points, std::span<double> out) {
      field->sample(moved_points(points, result.to_map), out);
    };
    return rasterized(*make_field<double>(on_map), {0, 0, cells}, &report);
  };
  landscape::Land& land = result.land;
  land.heights = raster_of(map.field(Layer::height, report));
  land.water = raster_of(mapped_field(map.field<LiquidFill>(Layer::liquid, report), [](const LiquidFill& fill) {
    return fill.kind == LiquidKind::none ? no_number : fill.level;
  }));
  // Water that is part of a mesh has no depth.
  const float least_depth = map.is_mesh() ? -infinity : 0;
  land.missing.resize(land.heights.size());
  for (size_t i = 0; i < land.heights.size(); ++i) {
    land.missing[i] = std::isnan(land.heights[i]) ? 1 : 0;
    if (!(land.water[i] - land.heights[i] > least_depth)) land.water[i] = static_cast<float>(no_number);
  }
  make_finite(land.heights);
  return result;
}

BiomeFields biome_fields(const Map& map, landscape::Climate climate, uint64_t seed, Report& report) {
  constexpr int most_cells = 2048;  // A side, which keeps it to some 250 MiB.
  const auto [land, to_map] = land_within(map, Extent::everywhere(), most_cells, report);
  auto biomes = landscape::find_biomes(land, climate, landscape::folded(seed), static_cast<float>(to_map.x_to.x));
  std::array<const Surface*, surface_class_count> classes{};
  for (size_t kind = 0; kind < classes.size(); ++kind) classes[kind] = interned({static_cast<SurfaceClass>(kind)});

  const auto ground = std::make_shared<const std::vector<SurfaceClass>>(std::move(biomes.ground));
  const auto mix_at = [ground, classes, cells = land.heights.cells](DVec2 point) {
    const glm::ivec2 cell(floor_within(point.x, 0, cells.width - 1), floor_within(point.y, 0, cells.height - 1));
    const Vec2 share = glm::clamp(point - DVec2(cell), 0.0, 1.0);
    SurfaceMix mix;
    for (const glm::ivec2 corner : cell_corners) {
      const SurfaceClass kind =
          (*ground)[static_cast<size_t>(cell.y + corner.y) * (cells.width + 1) + cell.x + corner.x];
      const Vec2 nearness = glm::mix(1.0F - share, share, Vec2(corner));
      mix.add(classes[static_cast<size_t>(kind)], nearness.x * nearness.y);
    }
    return mix;
  };
  return {moved_field(field_by_point(mix_at), to_map), moved_field(raster_field(std::move(biomes.trees)), to_map)};
}

}  // namespace orogen
