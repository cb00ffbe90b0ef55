// Lands from plain functions.
#pragma once

#include "landscape/land.h"
#include "support/support.h"

namespace orogen::test {

inline Raster raster_of(GridSize cells, const std::function<double(double x, double y)>& height) {
  return rasterized(*field_by_point([&](DVec2 at) { return height(at.x, at.y); }), {0, 0, cells});
}

// Under a sea wherever it is below 0, if `has_sea`.
inline landscape::Land land_of(Raster heights, bool has_sea = false) {
  Raster water(heights.cells, static_cast<float>(no_number));
  for (size_t i = 0; i < water.size() && has_sea; ++i) water[i] = heights[i] < 0 ? 0 : water[i];
  return {std::move(heights), water, std::vector<uint8_t>(water.size())};
}

// Hills of several sizes, with many closed hollows, in about -1 to 1.
inline double hills(double x, double y) {
  const Vec2 at(x, y);
  return 0.6 * value_noise(at / 31.0F, 1) + 0.3 * value_noise(at / 13.0F, 2) + 0.1 * value_noise(at / 5.0F, 3);
}

}  // namespace orogen::test
