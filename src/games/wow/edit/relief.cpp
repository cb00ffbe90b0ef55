#include "games/wow/edit/relief.h"

namespace orogen::wow {

void Relief::add(const Tile& tile, glm::ivec2 step) {
  const auto outside = [](glm::ivec2 low, glm::ivec2 high) {
    return high.x < first || high.y < first || low.x > last || low.y > last;
  };
  const glm::ivec2 shift = step * (2 * tile_cells);
  for (int chunk = 0; chunk < chunks_per_tile; ++chunk) {
    if (outside(shift + half_cells_of(chunk, 0), shift + half_cells_of(chunk, chunk_vertices - 1))) continue;
    for (int vertex = 0; vertex < chunk_vertices; ++vertex) {
      const glm::ivec2 at = shift + half_cells_of(chunk, vertex);
      if (!outside(at, at)) (*this)[at] = tile.chunks[chunk].heights[vertex];
    }
  }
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
