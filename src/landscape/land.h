// A window of a map, as rivers, roads and biomes see it. All in cells.
#pragma once

#include "field/raster.h"

namespace orogen::landscape {

struct Land {
  Raster heights;                // Finite.
  Raster water;                  // The level of the liquid over each vertex; NaN where the ground is dry.
  std::vector<uint8_t> missing;  // 1 where there is no ground, as in a gap between tiles.

  [[nodiscard]] bool is_wet(size_t vertex) const { return !std::isnan(water[vertex]); }
  [[nodiscard]] glm::ivec2 vertex_at(size_t index) const {
    return {index % heights.columns(), index / heights.columns()};
  }
  [[nodiscard]] bool has(glm::ivec2 vertex) const {
    return vertex.x >= 0 && vertex.y >= 0 && vertex.x < heights.columns() && vertex.y < heights.rows();
  }
};

// 1 for the sea: level water that reaches the edge of the grid, or of the ground.
std::vector<uint8_t> sea_of(const Land& land);

// Calls enter(from, to) for each neighbour of the `waiting` vertices, and goes on from those for which it is true.
void spread(const Land& land, std::vector<uint32_t> waiting,
            const std::function<bool(uint32_t from, uint32_t to)>& enter);

}  // namespace orogen::landscape
