#include "landscape/carving.h"

#include "landscape/pyramid.h"

namespace orogen::landscape {
namespace {

// Shares of a balanced stream's fall.
constexpr float least_slope = 0.15F;   // Of any ground, a valley's floor included.
constexpr float steepest_silt = 1.3F;  // At a fan's foot, and where a floor thins out towards the sea.
constexpr float least_last_fall = 0.04F;

// How firmly a stream of this area shapes its bed, from 0 to 1.
float grip(float area, float half_area) { return area / (area + half_area); }

}  // namespace

Carving::Carving(Raster& heights, const Routing& routing)
    : heights_(heights), drainage_(heights, routing), areas_(drainage_.areas()) {
  falls = Raster(heights.cells);
}

void Carving::breach(float share) {
  Raster cut = heights_;
  drainage_.for_each_basin([&](std::span<const uint32_t> upstream) {
    for (size_t i = upstream.size(); i-- > 0;) {
      float& below = cut[drainage_.receiver(upstream[i])];
      below = std::min(below, cut[upstream[i]]);
    }
  });
  for_each_vertex(cut, [&](size_t i) { heights_[i] += (cut[i] - heights_[i]) * share; });
}

void Carving::incise(float half_area, float most) {
  drainage_.for_each_basin([&](std::span<const uint32_t> upstream) {
    for (const uint32_t vertex : upstream) {
      const float below = heights_[drainage_.receiver(vertex)];
      const float fall = falls[vertex] * drainage_.run(vertex);
      const float moved =
          heights_[vertex] + (below + fall - heights_[vertex]) * (most * grip(areas_[vertex], half_area));
      heights_[vertex] = std::max(moved, below + least_slope * fall);
    }
  });
}

void Carving::creep(float share, float half_area) {
  const Raster soft = softened(heights_);
  for_each_vertex(
      soft, [&](size_t i) { heights_[i] += (soft[i] - heights_[i]) * (share * (1 - grip(areas_[i], half_area))); });
}

void Carving::lay_floors(float thickness) {
  constexpr float least_size = 0.15F;  // The fourth root of the share of the map that a stream must drain to lay any.
  const float cell = 1.0F / static_cast<float>(std::max(heights_.cells.width, heights_.cells.height));
  drainage_.for_each_basin([&](std::span<const uint32_t> upstream) {
    for (const uint32_t vertex : upstream) {
      const float below = heights_[drainage_.receiver(vertex)];
      const float fall = falls[vertex] * drainage_.run(vertex);
      const float silt = thickness * std::max(std::sqrt(std::sqrt(areas_[vertex]) * cell) - least_size, 0.0F);
      const float silted = std::min(heights_[vertex] + silt, below + steepest_silt * fall);
      heights_[vertex] = std::max({heights_[vertex], silted, below + least_slope * fall});
    }
  });
}

void Carving::follow_with_edge(float half_area, float lowest) {
  const auto [width, height] = heights_.cells;
  if (std::min(width, height) < 2) return;
  const auto follow = [&](glm::ivec2 edge, glm::ivec2 inward) {
    const size_t inside = heights_.index(edge.x + inward.x, edge.y + inward.y);
    const float drop = 0.5F * falls[inside] * grip(areas_[inside], half_area);  // So that a river still leaves.
    heights_.at(edge.x, edge.y) = std::max(heights_[inside] - drop, lowest);
  };
  for (int x = 1; x < width; ++x) {
    follow({x, 0}, {0, 1});
    follow({x, height}, {0, -1});
  }
  for (int y = 0; y <= height; ++y) {
    follow({0, y}, {1, 0});
    follow({width, y}, {-1, 0});
  }
}

void Carving::restore_fall() {
  drainage_.for_each_basin([&](std::span<const uint32_t> upstream) {
    for (const uint32_t vertex : upstream)
      heights_[vertex] =
          std::max(heights_[vertex], heights_[drainage_.receiver(vertex)] + least_last_fall * falls[vertex]);
  });
}

}  // namespace orogen::landscape
