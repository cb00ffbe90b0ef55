#include "games/wc3/create/bases.h"

#include <queue>

namespace orogen::wc3 {
namespace {

constexpr int hall_radius = 2;    // Cells.
constexpr int mine_distance = 6;  // Cells from the hall, as on the game's own maps.
constexpr int clearing_radius = 8;
constexpr float no_site = 1e6F;  // The cost of ground that cannot be walked to.

class Surveyor {
 public:
  Surveyor(const Ground& ground, const Samples& pathing)
      : land_(ground.land), pathing_(pathing), size_(land_.cells().width + 1, land_.cells().height + 1) {
    areas_ = label_areas(size_, [&](size_t index) {
      return count_around({index % size_.x, index / size_.x}, 2, path_bit::no_walking) == 0;
    });
    costs_.assign(areas_.size(), -1);
    std::map<uint32_t, size_t> sizes;
    for (const uint32_t area : areas_) sizes[area] += area != 0 ? 1 : 0;
    main_area_ = std::ranges::max_element(sizes, {}, [](const auto& entry) { return entry.second; })->first;
  }

  [[nodiscard]] bool has_land() const { return main_area_ != 0; }

  // How poor a site is for a building, in cells of walking that it would be worth to avoid it.
  [[nodiscard]] float cost(glm::ivec2 at) const {
    if (!is_open(at)) return no_site;
    float& known = costs_[index(at)];
    if (known >= 0) return known;
    float low = infinity;
    float high = -infinity;
    for_each_point(glm::max(at - hall_radius, 0), glm::min(at + hall_radius + 1, size_), [&](glm::ivec2 near) {
      low = std::min(low, land_.height(near));
      high = std::max(high, land_.height(near));
    });
    const int unbuildable = count_around(at, (hall_radius + 1) * samples_per_cell, path_bit::no_building);
    known = (high - low) / cell_size * 8 + (unbuildable > 0 ? 1000 + unbuildable : 0);
    return known;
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
  mutable std::vector<float> costs_;  // Negative until it is known.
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

class Settler {
 public:
  Settler(const Surveyor& surveyor, glm::ivec2 size, std::span<const Motion> copies)
      : surveyor_(surveyor),
        size_(size),
        copies_(copies.begin(), copies.end()),
        spacing_(std::min(size.x, size.y) / 3.0F) {
    if (copies_.empty()) copies_.emplace_back();
  }

  // With its copies, unless one of them has no ground.
  bool add(Base base, Vec2 wish) {
    if (!base.has_start) {
      const auto least = [&](glm::ivec2 at) { return glm::length(Vec2(at) - wish) + crowding(at, spacing_); };
      const auto rest = [&](glm::ivec2 at) {
        const float own = site_cost(at);
        return own >= no_site ? own : own + std::min(usual_mine(at).first, no_site / 100);
      };
      base.start = cheapest({0, 0}, size_, least, rest);
    }
    if (!base.has_mine) base.mine = mine_for(base.start);
    for (const Motion& copy : copies_)
      bases.push_back({moved(base.start, copy), moved(base.mine, copy), base.has_start, base.has_mine, copy});
    return site_cost(base.start) < no_site;
  }

  // Grows steeply inside `room`, and more so where buildings would overlap.
  [[nodiscard]] float crowding(glm::ivec2 at, float room) const {
    float cost = 0;
    const auto keep_from = [&](glm::ivec2 start, glm::ivec2 mine) {
      const float distance = std::min(glm::length(Vec2(at - start)), glm::length(Vec2(at - mine)));
      cost += std::max(room - distance, 0.0F) * 20 + (distance < mine_distance - 1 ? 1e4F : 0);
    };
    for (const Base& base : bases) keep_from(base.start, base.mine);
    for (const Motion& copy : std::span(copies_).subspan(1)) keep_from(moved(at, copy), moved(at, copy));
    return cost;
  }

  std::vector<Base> bases;

 private:
  static glm::ivec2 moved(glm::ivec2 at, const Motion& copy) { return glm::round(copy(DVec2(at))); }

  [[nodiscard]] float site_cost(glm::ivec2 at) const {
    float worst = 0;
    for (const Motion& copy : copies_) worst = std::max(worst, surveyor_.cost(moved(at, copy)));
    return worst;
  }

  // Straight along an axis, so that every player's walk is the same; with its cost. Outwards, if all else is equal.
  [[nodiscard]] std::pair<float, glm::ivec2> usual_mine(glm::ivec2 start) const {
    std::pair best(infinity, start);
    for (const glm::ivec2 way : {glm::ivec2(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
      const glm::ivec2 mine = start + way * mine_distance;
      const bool is_inwards = glm::dot(Vec2(way), Vec2(size_ - start * 2)) > 0;
      const float between = site_cost(start + way * (mine_distance / 2));
      const float cost = std::max(site_cost(mine), between) + crowding(mine, 0) + (is_inwards ? 0.5F : 0);
      if (cost < best.first) best = {cost, mine};
    }
    return best;
  }

  [[nodiscard]] glm::ivec2 mine_for(glm::ivec2 start) const {
    if (const auto [cost, mine] = usual_mine(start); cost < no_site / 100) return mine;
    const auto least = [&](glm::ivec2 at) {
      return std::abs(glm::length(Vec2(at - start)) - mine_distance) * 400 + crowding(at, 0);
    };
    const int reach = mine_distance + 1;
    return cheapest(glm::max(start - reach, 0), glm::min(start + reach + 1, size_), least,
                    [&](glm::ivec2 at) { return site_cost(at); });
  }

  const Surveyor& surveyor_;
  glm::ivec2 size_;
  std::vector<Motion> copies_;
  float spacing_;
};

}  // namespace

Settlement place_bases(const Ground& ground, const Samples& pathing, std::span<const Base> given, size_t players,
                       std::span<const Motion> copies) {
  constexpr std::array<Vec2, 4> wishes{{{0.27F, 0.25F}, {0.73F, 0.72F}, {0.73F, 0.25F}, {0.27F, 0.72F}}};
  const Surveyor surveyor(ground, pathing);
  const glm::ivec2 size = ground.land.size();
  Settlement settlement{.walkable = surveyor.has_land(),
                        .keep_clear = std::vector<uint8_t>(ground.land.cells().vertex_count())};
  // Empty if a copy has no ground.
  const auto settle_on = [&](std::span<const Motion> used) {
    Settler settler(surveyor, size, used);
    while (settler.bases.size() < players) {
      const size_t player = settler.bases.size();
      const Vec2 freest =
          std::ranges::min(wishes, {}, [&](Vec2 share) { return settler.crowding(share * Vec2(size), size.x / 3.0F); });
      // Opposite a single start that was given, wherever that is.
      const Vec2 wish =
          !given.empty() ? Vec2(size - given[0].start) : (used.empty() ? wishes.at(player) : freest) * Vec2(size);
      if (!settler.add(player < given.size() ? given[player] : Base(), wish) && !used.empty())
        return std::vector<Base>();
    }
    return settler.bases;
  };
  if (given.empty() && copies.size() > 1) {
    settlement.bases = settle_on(copies);
    settlement.breaks_symmetry = settlement.bases.empty();
  }
  if (settlement.bases.empty()) settlement.bases = settle_on({});
  surveyor.clear_ways(settlement);
  const W3eHeader& grid = ground.land.terrain();
  for (const Motion& copy : copies) {
    for_each_corner(grid.cells, [&](glm::ivec2 at) {
      const glm::ivec2 twin = glm::round(copy(DVec2(at)));
      if (ground.land.has_corner(twin))
        settlement.keep_clear[grid.index(at.x, at.y)] |= settlement.keep_clear[grid.index(twin.x, twin.y)];
    });
  }
  return settlement;
}

}  // namespace orogen::wc3
