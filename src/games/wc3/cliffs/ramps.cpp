#include "games/wc3/cliffs/ramps.h"

#include "games/wc3/edit/objects.h"

namespace orogen::wc3 {
namespace {

// Calls visit(corner, layer) with the layer that each of its corners must have.
template <class Visit>
void for_each_ramp_corner(const Tiers& tiers, const Ramp& ramp, const Visit& visit) {
  for (int line = 0; line <= ramp.width; ++line) {
    for (int step = Ramp::top_landing; step <= Ramp::low_landing; ++step)
      visit(ramp.corner(line, step), ramp.low + (step <= 0 ? 1 : 0));
  }
  for (const int flank : {-1, ramp.width + 1}) {
    visit(ramp.corner(flank, 0), std::clamp(tiers.layer(ramp.corner(flank, 0)), ramp.low, ramp.low + 1));
    visit(ramp.corner(flank, 1), ramp.low);
    visit(ramp.corner(flank, 2), ramp.low);
  }
}

bool lies_on(const Tiers& tiers, const Ramp& ramp) {
  return tiers.has_corner(ramp.corner(-1, Ramp::top_landing)) &&
         tiers.has_corner(ramp.corner(ramp.width + 1, Ramp::low_landing));
}

}  // namespace

Ramp Ramp::moved(const Motion& motion) const {
  return {glm::round(motion(DVec2(brink))), glm::round(motion.direction(down)), glm::round(motion.direction(across)),
          width, low};
}

std::optional<int> straightening_for(const Tiers& tiers, const Ramp& ramp) {
  constexpr int other_ramp = 4;  // What it counts to cut into one.
  if (!lies_on(tiers, ramp)) return std::nullopt;
  int changes = 0;
  for_each_ramp_corner(tiers, ramp, [&](glm::ivec2 at, int layer) {
    changes += std::abs(tiers.layer(at) - layer) * (tiers.ramp(at) ? other_ramp : 1);
  });
  return changes;
}

std::optional<Ramp> best_ramp(const Tiers& tiers, const RampWish& wish) {
  constexpr double cost_of_a_cell = 1.5;  // Of distance, in corners straightened.
  const Motion back = wish.frame.inverse();
  std::optional<Ramp> best;
  std::tuple<double, double, double, double, double> least(infinity, 0, 0, 0, 0);
  const auto consider = [&](const Ramp& ramp) {
    const double distance = glm::distance(ramp.middle(), wish.at);
    if (distance > wish.reach || distance * cost_of_a_cell > std::get<0>(least) + 1) return;
    const std::optional<int> changes = straightening_for(tiers, ramp);
    if (!changes) return;
    const DVec2 place = back(ramp.middle());
    const DVec2 down = back.direction(ramp.down);
    const std::tuple rank(std::round((*changes + distance * cost_of_a_cell) * 1e4) / 1e4, place.x, place.y, down.x,
                          down.y);
    if (rank >= least || (wish.allows && !wish.allows(ramp.middle()))) return;
    least = rank;
    best = ramp;
  };
  const glm::ivec2 near = glm::clamp(glm::ivec2(wish.at), {0, 0}, tiers.size());
  tiers.for_each_near(near, static_cast<int>(wish.reach) + 2, [&](glm::ivec2 high) {
    for (const glm::ivec2 down : {glm::ivec2(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
      if (!tiers.has_corner(high + down) || tiers.layer(high + down) >= tiers.layer(high)) continue;
      const glm::ivec2 across(-down.y, down.x);
      // An odd width has two lines in its middle.
      for (const int before : {wish.width / 2, (wish.width + 1) / 2})
        consider({high - across * before, down, across, wish.width, tiers.layer(high + down)});
    }
  });
  return best;
}

std::optional<DVec2> nearest_cliff(const Landform& land, DVec2 at) {
  std::optional<DVec2> nearest;
  for_each_cell(land.cells(), [&](glm::ivec2 cell) {
    const DVec2 middle = DVec2(cell) + 0.5;
    if (land.kind(cell) == CellKind::cliff && (!nearest || glm::distance(middle, at) < glm::distance(*nearest, at)))
      nearest = middle;
  });
  return nearest;
}

void lay_ramps(Tiers& tiers, std::span<const Ramp> ramps) {
  std::map<std::pair<int, int>, int> layers;
  for (const Ramp& ramp : ramps) {
    for_each_ramp_corner(tiers, ramp, [&](glm::ivec2 at, int layer) {
      int& lowest = layers.try_emplace({at.x, at.y}, layer).first->second;
      lowest = std::min(lowest, layer);
    });
  }
  for (const auto& [at, layer] : layers) {
    tiers.set_layer({at.first, at.second}, layer);
    tiers.pin({at.first, at.second});
  }
  for (const Ramp& ramp : ramps) {
    for_each_point({0, 0}, {ramp.width + 1, 3}, [&](glm::ivec2 on) { tiers.set_ramp(ramp.corner(on.x, on.y), true); });
  }
}

void clear_ramps(Version& version, std::span<const Ramp> ramps, Report& report) {
  std::set<std::string> felled;
  for (const Ramp& ramp : ramps) {
    Extent cells;
    cells.add(DVec2(ramp.corner(0, Ramp::top_landing)));
    cells.add(DVec2(ramp.corner(ramp.width, Ramp::low_landing)));
    for (const Object* object : version.objects.within(version.ground.frame().motion()(cells.grown(0.25)))) {
      if (is_tree(*object)) felled.insert(object->id);
    }
  }
  if (!felled.empty()) change_objects(version, {.removed = {felled.begin(), felled.end()}}, report);
}

}  // namespace orogen::wc3
