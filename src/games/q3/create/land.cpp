#include "games/q3/create/land.h"

namespace orogen::q3 {

Land::Land(Terrain terrain, float cell_size) : terrain_(std::move(terrain)), cell_size_(cell_size) {
  constexpr float bedrock = 64;
  constexpr float headroom = 1024;  // For rocket jumps.
  const auto to_units = [&](float& height) { height = std::round(height * cell_size * 64) / 64; };
  float lowest = infinity;
  float top = -infinity;
  for (size_t i = 0; i < terrain_.heights.size(); ++i) {
    to_units(terrain_.heights[i]);
    lowest = std::min(lowest, terrain_.heights[i]);
    highest_ = std::max(highest_, terrain_.heights[i]);
    if (terrain_.liquids[i] == LiquidKind::none) continue;
    to_units(terrain_.liquid_heights[i]);
    top = std::max(top, terrain_.liquid_heights[i]);
    if (terrain_.liquids[i] == LiquidKind::ocean) terrain_.liquids[i] = LiquidKind::water;
  }
  const Vec2 half = Vec2(cells()) * cell_size / 2.0F;
  bounds_ = {{-half, std::floor(lowest - bedrock)}, {half, std::ceil(std::max(top, highest_) + headroom)}};
}

Vec3 Land::normal(GridPoint point) const {
  const auto rise = [&](GridPoint step) {
    const GridPoint from = glm::max(point - step, 0);
    const GridPoint to = glm::min(point + step, cells());
    return (height(to) - height(from)) / (static_cast<float>(std::max({to.x - from.x, to.y - from.y, 1})) * cell_size_);
  };
  return glm::normalize(Vec3(-rise({1, 0}), -rise({0, 1}), 1));
}

float Land::height_at(Vec2 place) const {
  return interpolate(place, [&](GridPoint point) { return height(point); });
}

// Cut along the more level diagonal, so that ridges and valleys stay straight.
std::array<GridTriangle, 2> Land::triangles(GridPoint cell) const {
  const GridPoint a = cell;
  const GridPoint b = cell + cell_corners[1];
  const GridPoint c = cell + cell_corners[2];
  const GridPoint d = cell + cell_corners[3];
  if (std::abs(height(a) - height(c)) <= std::abs(height(b) - height(d))) return {{{a, b, c}, {a, c, d}}};
  return {{{a, b, d}, {b, c, d}}};
}

float Land::lowest_in(GridPoint cell) const {
  float lowest = infinity;
  for (const GridPoint corner : cell_corners) lowest = std::min(lowest, height(cell + corner));
  return lowest;
}

Pool Land::pool(GridPoint cell) const {
  Pool pool;
  double sum = 0;
  int count = 0;
  for (const GridPoint corner : cell_corners) {
    const size_t i = index(cell + corner);
    if (terrain_.liquids[i] == LiquidKind::none) continue;
    sum += terrain_.liquid_heights[i];
    ++count;
    if (terrain_.liquid_heights[i] > terrain_.heights[i]) pool.kind = terrain_.liquids[i];
  }
  if (pool.kind != LiquidKind::none) pool.level = static_cast<float>(sum / count);
  return pool;
}

float Land::liquid_level(GridPoint point, float fallback) const {
  return terrain_.liquids[index(point)] == LiquidKind::none ? fallback : terrain_.liquid_heights[index(point)];
}

}  // namespace orogen::q3
