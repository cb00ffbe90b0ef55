#include "landscape/land.h"

#include "landscape/drainage.h"

namespace orogen::landscape {

void spread(const Land& land, std::vector<uint32_t> waiting,
            const std::function<bool(uint32_t from, uint32_t to)>& enter) {
  while (!waiting.empty()) {
    const uint32_t from = waiting.back();
    waiting.pop_back();
    const glm::ivec2 at = land.vertex_at(from);
    for (const glm::ivec2 way : ways) {
      if (!land.has(at + way)) continue;
      const auto to = static_cast<uint32_t>(land.heights.index(at.x + way.x, at.y + way.y));
      if (enter(from, to)) waiting.push_back(to);
    }
  }
}

std::vector<uint8_t> sea_of(const Land& land) {
  constexpr float same_level = 1e-3F;  // A river that runs into the sea is no part of it.
  std::vector<uint8_t> sea(land.heights.size());
  std::vector<uint32_t> shores;
  for (uint32_t vertex = 0; vertex < sea.size(); ++vertex) {
    const glm::ivec2 at = land.vertex_at(vertex);
    const bool is_on_edge = !land.has(at - 1) || !land.has(at + 1);
    sea[vertex] = is_on_edge && land.is_wet(vertex) ? 1 : 0;
    if (sea[vertex] != 0 || land.missing[vertex] != 0) shores.push_back(vertex);
  }
  spread(land, std::move(shores), [&](uint32_t from, uint32_t to) {
    if (sea[to] != 0 || !land.is_wet(to)) return false;
    sea[to] = land.missing[from] != 0 || std::abs(land.water[to] - land.water[from]) < same_level ? 1 : 0;
    return sea[to] != 0;
  });
  return sea;
}

}  // namespace orogen::landscape
