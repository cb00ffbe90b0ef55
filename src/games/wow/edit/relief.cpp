#include "games/wow/edit/relief.h"

namespace orogen::wow {

void Relief::add(const Heights& heights, glm::ivec2 step) {
  const glm::ivec2 corner = step * (2 * chunk_cells);
  const glm::ivec2 low = glm::max(first_ - corner, 0);
  const glm::ivec2 high = glm::min(last_ - corner, 2 * chunk_cells);
  for (int y = low.y; y <= high.y; ++y) {
    for (int x = low.x + (y & 1); x <= high.x; x += 2) (*this)[corner + glm::ivec2(x, y)] = heights[vertex_at({x, y})];
  }
}

void Relief::add(const Tile& tile) {
  for (int i = 0; i < chunks_per_tile; ++i) add(tile.chunks[i].heights, {i % tile_chunks, i / tile_chunks});
}

Vec2 Relief::gradient(glm::ivec2 at) const {
  const auto near = [&](int east, int south) { return (*this)[at + glm::ivec2(east, south)]; };
  const float falling = near(1, 1) - near(-1, -1);
  const float rising = near(1, -1) - near(-1, 1);
  if (!std::isnan(falling + rising))
    return Vec2(falling + rising, falling - rising) / static_cast<float>(2 * cell_size);
  // At the edge of the world, the corners on either side serve.
  const auto slope = [&](float before, float after) {
    return std::isnan(before) ? after - near(0, 0) : std::isnan(after) ? near(0, 0) - before : (after - before) / 2;
  };
  return Vec2(slope(near(-2, 0), near(2, 0)), slope(near(0, -2), near(0, 2))) / static_cast<float>(cell_size);
}

// Ground that rises to the south faces north, which is +X.
Vec3 normal_of(Vec2 gradient) { return normalize_or({gradient.y, gradient.x, 1}, {0, 0, 1}); }

PackedNormal packed(const Vec3& normal) { return glm::ivec3(normal * 127.0F + 127.5F) - 127; }

}  // namespace orogen::wow
