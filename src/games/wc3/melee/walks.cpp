#include "games/wc3/melee/walks.h"

#include "terrain/grid_walk.h"

namespace orogen::wc3 {

void HalfCells::stamp(DVec2 place, double cells) {
  const auto half_at = [](double cell, int most) { return floor_within(std::nearbyint(cell * 2), 0, most); };
  const DVec2 low = DVec2(std::nearbyint(place.x * 2 - cells), std::nearbyint(place.y * 2 - cells)) / 2.0;
  for_each_point({half_at(low.x, size_.x), half_at(low.y, size_.y)},
                 {half_at(low.x + cells, size_.x), half_at(low.y + cells, size_.y)},
                 [&](glm::ivec2 half) { set(half, true); });
}

std::pair<glm::ivec2, glm::ivec2> HalfCells::around(DVec2 place, double reach) const {
  const auto half_at = [&](DVec2 cell) {
    return glm::ivec2(floor_within(cell.x * 2, 0, size_.x), floor_within(cell.y * 2, 0, size_.y));
  };
  return {half_at(place - reach), half_at(place + reach + 0.5)};
}

Walks::Walks(const HalfCells& blocked, DVec2 from) : blocked_(&blocked), lengths_(blocked.flags().size(), infinity) {
  constexpr float straight = 0.5F;
  constexpr float diagonal = 0.70710678F;
  constexpr float to_first = 0.35F;  // From a corner to the middles of the half cells round it.
  const std::vector<uint8_t>& is_blocked = blocked.flags();
  // With two lengths of step, a queue for each stays sorted by itself, so no heap is needed.
  struct Queue {
    std::vector<std::pair<float, uint32_t>> entries;
    size_t next = 0;
    [[nodiscard]] float least() const { return next < entries.size() ? entries[next].first : infinity; }
  };
  std::array<Queue, 2> queues;
  const auto reach = [&](size_t index, float length, Queue& queue) {
    if (is_blocked[index] != 0 || length >= lengths_[index]) return;
    lengths_[index] = length;
    queue.entries.emplace_back(length, index);
  };
  const glm::ivec2 corner(floor_within(std::nearbyint(from.x * 2), 0, blocked.size().x),
                          floor_within(std::nearbyint(from.y * 2), 0, blocked.size().y));
  for (const glm::ivec2 step : cell_corners) reach(blocked.index(corner - step), to_first, queues[0]);
  const size_t row = blocked.size().x + 2;
  while (std::min(queues[0].least(), queues[1].least()) < infinity) {
    Queue& queue = queues[queues[0].least() <= queues[1].least() ? 0 : 1];
    const auto [length, index] = queue.entries[queue.next++];
    if (length > lengths_[index]) continue;
    for (const size_t beside : {size_t{index} - 1, size_t{index} + 1}) {
      reach(beside, length + straight, queues[0]);
      if (is_blocked[beside] != 0) continue;
      if (is_blocked[index - row] == 0) reach(beside - row, length + diagonal, queues[1]);
      if (is_blocked[index + row] == 0) reach(beside + row, length + diagonal, queues[1]);
    }
    reach(index - row, length + straight, queues[0]);
    reach(index + row, length + straight, queues[0]);
  }
}

double Walks::to(DVec2 place, double within) const {
  double shortest = infinity;
  const auto [first, end] = blocked_->around(place, within);
  for_each_point(first, end, [&](glm::ivec2 half) {
    const double rest = glm::distance(HalfCells::middle(half), place);
    if (rest <= within) shortest = std::min(shortest, to_half(half) + rest);
  });
  return shortest;
}

}  // namespace orogen::wc3
