#include "field/raster.h"

#include "field/sample_blocks.h"

namespace orogen {

double Raster::between(DVec2 point) const {
  const int west = floor_within(point.x, 0, cells.width);
  const int south = floor_within(point.y, 0, cells.height);
  const DVec2 share = glm::clamp(point - DVec2(west, south), 0.0, 1.0);
  // A neighbour that has no share is not read, as it may be missing.
  const auto along_row = [&](int y) -> double {
    if (share.x == 0 || west == cells.width) return at(west, y);
    return at(west, y) + (double{at(west + 1, y)} - at(west, y)) * share.x;
  };
  const double low = along_row(south);
  if (share.y == 0 || south == cells.height) return low;
  return low + (along_row(south + 1) - low) * share.y;
}

Raster rasterized(const FieldOf<double>& field, const GridWindow& window, Report* report) {
  constexpr int side = 192;  // Vertices in a batch, each way.
  Raster raster(window.cells);
  sample_blocks(field, window, side, report, "Evaluating",
                [&](int x, int y, double value) { raster.at(x, y) = static_cast<float>(value); });
  return raster;
}

void make_finite(Raster& raster) {
  constexpr float largest = 1e30F;  // Leaves room for sums and differences.
  float low = infinity;
  float high = -infinity;
  for (const float value : raster.values) {
    low = std::isfinite(value) ? std::min(low, value) : low;
    high = std::isfinite(value) ? std::max(high, value) : high;
  }
  if (low > high) low = high = 0;
  low = std::clamp(low, -largest, largest);
  high = std::clamp(high, -largest, largest);
  for (float& value : raster.values) value = value > low ? std::min(value, high) : low;
}

FieldRef raster_field(Raster raster, glm::ivec2 corner) {
  const auto shared = std::make_shared<const Raster>(std::move(raster));
  return field_by_point([shared, origin = DVec2(corner)](DVec2 point) { return shared->between(point - origin); });
}

FieldRef windowed_field(FieldRef input, GridSize grid, int margin, std::function<Raster(const Raster&)> make) {
  constexpr double widest_batch = 256;  // Cells.
  return make_field<double>(
      [input = std::move(input), grid, margin, make = std::move(make)](const Points& points, std::span<double> out) {
        for_each_cluster(points, widest_batch, [&](const Points& cluster, std::span<const uint32_t> indices) {
          const GridWindow window = window_around(cluster.hull().grown(margin), grid);
          const Raster result = make(rasterized(*input, window));
          for (size_t i = 0; i < cluster.size(); ++i)
            out[indices[i]] = result.between(cluster[i] - DVec2(window.x, window.y));
        });
      });
}

Raster slopes_of(const Raster& heights) {
  Raster slopes(heights.cells);
  for (int y = 0; y < heights.rows(); ++y) {
    for (int x = 0; x < heights.columns(); ++x) {
      // One-sided at the edge of the grid, and beside ground that is missing.
      const auto rise = [&](glm::ivec2 step) {
        int run = 0;
        std::array<float, 2> ends{heights.at(x, y), heights.at(x, y)};
        for (const int side : {0, 1}) {
          const glm::ivec2 near = glm::ivec2(x, y) + (side == 0 ? -step : step);
          const bool inside = near.x >= 0 && near.y >= 0 && near.x < heights.columns() && near.y < heights.rows();
          if (!inside || std::isnan(heights.at(near.x, near.y))) continue;
          ends[side] = heights.at(near.x, near.y);
          ++run;
        }
        const float climb = ends[1] - ends[0];
        return run == 0 || std::isnan(climb) ? 0 : climb / static_cast<float>(run);
      };
      slopes.at(x, y) = glm::length(Vec2(rise({1, 0}), rise({0, 1})));
    }
  }
  return slopes;
}

}  // namespace orogen
