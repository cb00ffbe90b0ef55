#include "convert/relief.h"

namespace orogen {

std::string Relief::describe(std::string_view unit) const {
  return fmt::format("one cell of height is {:.6g} {}, and height 0 is at {:.6g}; --z-scale multiplies the heights",
                     1 / scale, unit, base);
}

double cell_ratio(GridSize from, GridSize to) {
  return std::sqrt(static_cast<double>(to.width) * to.height / from.width / from.height);
}

Relief playable_relief(const TerrainSummary& summary, GridSize cells, std::string_view unit) {
  constexpr double steep_slope = 0.62;  // About 32 degrees.
  // Data that reaches sea level keeps its sea at 0.
  Relief relief{.base = unit == "metres" && summary.min <= 0 ? 0 : summary.min};
  const double range = static_cast<double>(summary.max) - summary.min;
  if (range <= 0) return relief;
  relief.scale = std::max(cells.width, cells.height) / 5.0 / range;
  if (summary.steep_slope > 0) relief.scale = std::min(relief.scale, steep_slope / summary.steep_slope);
  return relief;
}

}  // namespace orogen
