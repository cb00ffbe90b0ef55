// Terrain and edits from plain functions, for testing a game without the formula language.
#pragma once

#include "plane/plane.h"

namespace orogen::test {

// Gives a height from a place, in cells from the south-west corner, and the height that was there.
using HeightFunction = std::function<double(double x, double y, double z)>;

// Grass, under an ocean at `sea_level` if that is given.
inline Terrain terrain_of(GridSize cells, const HeightFunction& function,
                          std::optional<float> sea_level = std::nullopt) {
  Terrain terrain(cells);
  for (int y = 0; y <= cells.height; ++y) {
    for (int x = 0; x <= cells.width; ++x) terrain.heights[terrain.index(x, y)] = static_cast<float>(function(x, y, 0));
  }
  if (sea_level) {
    std::ranges::fill(terrain.liquids, LiquidKind::ocean);
    std::ranges::fill(terrain.liquid_heights, *sea_level);
  }
  return terrain;
}

inline std::vector<std::string> codes_of(const std::vector<Finding>& findings, Severity least = Severity::warning) {
  std::vector<std::string> codes;
  for (const Finding& finding : findings) {
    if (finding.severity <= least) codes.push_back(finding.code);
  }
  return codes;
}

}  // namespace orogen::test
