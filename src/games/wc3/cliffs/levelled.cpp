#include "games/wc3/cliffs/levelled.h"

#include "games/wc3/cliffs/mend.h"

namespace orogen::wc3 {
namespace {

using PointSet = std::set<std::pair<int, int>>;

bool looks_level(const Landform& land, glm::ivec2 cell) {
  constexpr float least_step = 24;  // World units.
  const auto [low, high] = std::minmax({land.height(cell), land.height(cell + cell_corners[1]),
                                        land.height(cell + cell_corners[2]), land.height(cell + cell_corners[3])});
  return high - low < least_step;
}

bool is_unseen_cliff(const Landform& land, glm::ivec2 cell) {
  if (land.is_ground(cell) || !looks_level(land, cell)) return false;
  const auto [low, high] = std::ranges::minmax(land.layers(cell));
  return low != high;
}

// The corners of `left` that level ground joins to a cell, or any ground but a visible cliff. They are taken out.
std::vector<glm::ivec2> take_plain(const Landform& land, glm::ivec2 from, bool takes_slopes, PointSet& left) {
  std::vector<glm::ivec2> plain;
  const auto take = [&](glm::ivec2 cell) {
    for (const glm::ivec2 step : cell_corners) {
      if (left.erase({cell.x + step.x, cell.y + step.y}) > 0) plain.push_back(cell + step);
    }
  };
  take(from);
  for (size_t done = 0; done < plain.size();) {
    const glm::ivec2 at = plain[done++];
    for (const glm::ivec2 step : cell_corners) {
      const glm::ivec2 cell = at - step;
      if (!land.has_cell(cell)) continue;
      if (looks_level(land, cell) || (takes_slopes && land.kind(cell) == CellKind::level)) take(cell);
    }
  }
  return plain;
}

// The layer for a plain that leaves fewest unseen cliffs and takes fewest visible ones. Empty if it is best as it is.
std::optional<int> best_layer(const Landform& land, std::span<const glm::ivec2> plain) {
  constexpr int unseen_cost = 4;  // In visible cliffs that come or go.
  PointSet corners;
  PointSet cells;
  std::set<int> layers;
  for (const glm::ivec2 at : plain) {
    corners.emplace(at.x, at.y);
    layers.insert(land.corner(at).layer());
    for (const glm::ivec2 step : cell_corners) {
      if (land.has_cell(at - step)) cells.emplace(at.x - step.x, at.y - step.y);
    }
  }
  const auto cost_of = [&](std::optional<int> layer) {
    int cost = 0;
    for (const auto& [x, y] : cells) {
      std::array<int, 4> own = land.layers({x, y});
      const bool was_cliff = std::ranges::min(own) != std::ranges::max(own);
      for (size_t i = 0; i < 4; ++i) {
        if (layer && corners.contains({x + cell_corners[i].x, y + cell_corners[i].y})) own[i] = *layer;
      }
      const bool is_cliff = std::ranges::min(own) != std::ranges::max(own);
      cost += looks_level(land, {x, y}) ? (is_cliff ? unseen_cost : 0) : (is_cliff != was_cliff ? 1 : 0);
    }
    return cost;
  };
  std::optional<int> best;
  int least = cost_of(best);
  for (const int layer : layers) {
    if (const int cost = cost_of(layer); cost < least) std::tie(best, least) = std::pair(layer, cost);
  }
  return best;
}

// The relief makes up for what the layers and ramps change.
void settle_at_same_heights(Tiers& tiers, Ground& ground, Report& report) {
  const Landform old = ground.land;
  mend(tiers);
  name_cliffs(tiers, ground, report);
  const std::vector<glm::ivec2> near = tiers.surroundings(1);
  ground.land.change(tiers.changes());
  std::vector<CornerChange> changes;
  for (const glm::ivec2 at : near) {
    Corner corner = ground.land.corner(at);
    corner.height = raw_height(corner.relief() + old.height(at) - ground.land.height(at));
    changes.push_back({at, corner});
  }
  ground.land.change(changes);
}

}  // namespace

void dissolve_levelled_cliffs(Ground& ground, const Landform& before, std::span<const glm::ivec2> edited,
                              Report& report) {
  const Landform& land = ground.land;
  const auto newly_unseen = [&] {
    PointSet cells;
    for (const glm::ivec2 at : edited) {
      for (const glm::ivec2 step : cell_corners) {
        const glm::ivec2 cell = at - step;
        if (land.has_cell(cell) && is_unseen_cliff(land, cell) && !is_unseen_cliff(before, cell))
          cells.emplace(cell.x, cell.y);
      }
    }
    return cells;
  };
  PointSet unseen = newly_unseen();
  // First up to the slopes round the levelled ground, where a cliff can be seen; failing that, to the edit's edge.
  for (const bool takes_slopes : {false, true, false}) {
    if (unseen.empty()) return;
    PointSet left;
    for (const glm::ivec2 at : edited) left.emplace(at.x, at.y);
    Tiers tiers(land);
    for (const auto& [x, y] : unseen) {
      const std::vector<glm::ivec2> plain = take_plain(land, {x, y}, takes_slopes, left);
      const std::optional<int> layer = best_layer(land, plain);
      if (!layer) continue;
      for (const glm::ivec2 at : plain) tiers.set_layer(at, *layer);
    }
    settle_at_same_heights(tiers, ground, report);
    unseen = newly_unseen();
  }
  if (unseen.empty()) return;
  const Vec2 place = land.terrain().to_world({unseen.begin()->first, unseen.begin()->second});
  warn(report, "unseen_cliff",
       "{} cells of cliff, such as {:g},{:g}, now look level but still bar the way; the step `cliff` removes them",
       unseen.size(), place.x, place.y);
}

}  // namespace orogen::wc3
