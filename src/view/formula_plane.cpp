#include "view/formula_plane.h"

#include "convert/shape.h"

namespace orogen {

Plane plane_of(const Formula& formula, GridSize cells, std::optional<double> sea_level) {
  std::vector<double> heights(cells.vertex_count());
  formula.evaluate(cells, {0, 0, cells}, heights);
  return plane_of(heights, cells, sea_level);
}

Plane plane_of_elevation(const Path& file, std::optional<double> sea_level, Report& report) {
  Elevation elevation = read_elevation(file, std::nullopt, report);
  const GridSize own = elevation.cells();
  const DVec2 natural(own.width * elevation.aspect, own.height);
  const DVec2 size = natural * std::min(1.0, 512 / std::max(natural.x, natural.y)) + 0.5;
  const GridSize cells{floor_within(size.x, 1, 512), floor_within(size.y, 1, 512)};
  const RawTerrain raw = elevation_terrain(std::move(elevation), {0, 0, own}, cells, report);
  std::vector<double> heights;
  for (const float sample : raw.source->sample_all(report).heights) heights.push_back(raw.relief.apply(sample));
  return plane_of(heights, cells, sea_level);
}

}  // namespace orogen
