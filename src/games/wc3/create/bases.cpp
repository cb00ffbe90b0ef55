#include "games/wc3/create/bases.h"

#include <queue>

namespace orogen::wc3 {
namespace {

constexpr int hall_radius = 2;    // Cells.
constexpr int mine_distance = 6;  // Cells from the hall, as on the game's own maps.
constexpr int clearing_radius = 8;

class Surveyor {
 public:
  Surveyor(const Ground& ground, const Samples& pathing)
      : land_(ground.land), pathing_(pathing), size_(land_.cells().width + 1, land_.cells().height + 1) {
    areas_ = label_areas(size_, [&](size_t index) {
      return count_around({index % size_.x, index / size_.x}, 2, path_bit::no_walking) == 0;
    });
    std::map<uint32_t, size_t> sizes;
    for (const uint32_t area : areas_) sizes[area] += area != 0 ? 1 : 0;
    main_area_ = std::ranges::max_element(sizes, {}, [](const auto& entry) { return entry.second; })->first;
  }

  [[nodiscard]] bool has_land() const { return main_area_ != 0; }

  // How poor a site is for a building, in cells of walking that it would be worth to avoid it.
  [[nodiscard]] float cost(glm::ivec2 at) const {
    if (!is_open(at)) return 1e6F;
    float low = infinity;
    float high = -infinity;
    for_each_point(glm::max(at - hall_radius, 0), glm::min(at + hall_radius + 1, size_), [&](glm::ivec2 near) {
      low = std::min(low, land_.height(near));
      high = std::max(high, land_.height(near));
    });
    const int unbuildable = count_around(at, (hall_radius + 1) * samples_per_cell, path_bit::no_building);
    return (high - low) / cell_size * 8 + (unbuildable > 0 ? 1000 + unbuildable : 0);
  }

  // Marks the shortest way from each start to the first.
  void clear_ways(Settlement& settlement) const {
    std::vector<glm::ivec2> came_from(areas_.size(), glm::ivec2(-1));
    const glm::ivec2 first = settlement.bases[0].start;
    std::queue<glm::ivec2> waiting({first});
    for (; !waiting.empty(); waiting.pop()) {
      for (const glm::ivec2 step : {glm::ivec2(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
        const glm::ivec2 next = waiting.front() + step;
        if (!is_open(next) || came_from[index(next)].x >= 0) continue;
        came_from[index(next)] = waiting.front();
        waiting.push(next);
      }
    }
    const auto clear = [&](glm::ivec2 centre, int radius) {
      for_each_point(glm::max(centre - radius, 0), glm::min(centre + radius + 1, size_), [&](glm::ivec2 at) {
        if (glm::length(Vec2(at - centre)) <= radius + 0.5F) settlement.keep_clear[index(at)] = 1;
      });
    };
    for (const Base& base : settlement.bases) {
      clear(base.start, clearing_radius);
      for (glm::ivec2 at = base.start; at != first && at.x >= 0; at = came_from[index(at)]) clear(at, 1);
    }
  }

 private:
  [[nodiscard]] size_t index(glm::ivec2 at) const { return land_.terrain().index(at.x, at.y); }
  [[nodiscard]] bool is_open(glm::ivec2 at) const {
    return land_.has_cell(at) && has_land() && areas_[index(at)] == main_area_;
  }
  [[nodiscard]] int count_around(glm::ivec2 corner, int reach, uint8_t bit) const {
    const glm::ivec2 centre = corner * samples_per_cell;
    int count = 0;
    for_each_point(glm::max(centre - reach, 0), glm::min(centre + reach, pathing_.size),
                   [&](glm::ivec2 at) { count += (pathing_.bytes[pathing_.index(at)] & bit) != 0 ? 1 : 0; });
    return count;
  }

  const Landform& land_;
  const Samples& pathing_;
  glm::ivec2 size_;
  std::vector<uint32_t> areas_;
  uint32_t main_area_ = 0;
};

// The point of the rectangle with the lowest cost. `least` is a quick lower bound of that cost.
glm::ivec2 cheapest(glm::ivec2 first, glm::ivec2 end, const std::function<float(glm::ivec2)>& least,
                    const std::function<float(glm::ivec2)>& rest) {
  std::vector<std::pair<float, glm::ivec2>> candidates;
  for_each_point(first, end, [&](glm::ivec2 at) { candidates.emplace_back(least(at), at); });
  std::ranges::stable_sort(candidates, {}, [](const auto& candidate) { return candidate.first; });
  std::pair best(infinity, first);
  for (const auto& [bound, at] : candidates) {
    if (bound >= best.first) break;
    const float cost = bound + rest(at);
    if (cost < best.first) best = {cost, at};
  }
  return best.second;
}

}  // namespace

Settlement place_bases(const Ground& ground, const Samples& pathing, std::span<const Base> given, size_t players) {
  constexpr std::array<Vec2, 4> wishes{{{0.27F, 0.25F}, {0.73F, 0.72F}, {0.73F, 0.25F}, {0.27F, 0.72F}}};
  const Surveyor surveyor(ground, pathing);
  const glm::ivec2 size(ground.land.cells().width, ground.land.cells().height);
  const float spacing = std::min(size.x, size.y) / 3.0F;
  Settlement settlement{.walkable = surveyor.has_land(),
                        .keep_clear = std::vector<uint8_t>(ground.land.cells().vertex_count())};
  const auto site_cost = [&](glm::ivec2 at) { return surveyor.cost(at); };
  // Grows steeply inside `room`, and more so where buildings would overlap.
  const auto crowding = [&](glm::ivec2 at, float room) {
    float cost = 0;
    for (const Base& base : settlement.bases) {
      const float distance = std::min(glm::length(Vec2(at - base.start)), glm::length(Vec2(at - base.mine)));
      cost += std::max(room - distance, 0.0F) * 20 + (distance < mine_distance - 1 ? 1e4F : 0);
    }
    return cost;
  };
  for (size_t player = 0; player < players; ++player) {
    Base base = player < given.size() ? given[player] : Base();
    if (!base.has_start) {
      // Opposite a single start that was given, wherever that is.
      const Vec2 wish = given.empty() ? wishes.at(player) * Vec2(size) : Vec2(size - given[0].start);
      const auto start_cost = [&](glm::ivec2 at) { return glm::length(Vec2(at) - wish) + crowding(at, spacing); };
      base.start = cheapest({0, 0}, size, start_cost, site_cost);
    }
    const glm::ivec2 start = base.start;
    const auto mine_cost = [&](glm::ivec2 at) {
      return std::abs(glm::length(Vec2(at - start)) - mine_distance) * 400 + crowding(at, 0);
    };
    const int reach = mine_distance + 1;
    if (!base.has_mine) {
      base.mine = cheapest(glm::max(start - reach, 0), glm::min(start + reach + 1, size), mine_cost, site_cost);
    }
    settlement.bases.push_back(base);
  }
  surveyor.clear_ways(settlement);
  return settlement;
}

}  // namespace orogen::wc3
