#include "games/wc3/cliffs/mend.h"

#include "games/wc3/edit/paint.h"

namespace orogen::wc3 {
namespace {

bool excuses(const Excuse& is_excused, glm::ivec2 cell) { return is_excused && is_excused(cell); }

// First the ground round what is pinned is raised to it, and then whatever still stands too high steps down.
void step_layers(Tiers& tiers, const Excuse& is_excused) {
  const auto spread = [&](const auto& step) {
    std::vector<glm::ivec2> waiting = tiers.touched();
    for (size_t i = 0; i < waiting.size(); ++i) {
      const glm::ivec2 at = waiting[i];
      const int layer = tiers.layer(at);
      tiers.for_each_near(at, 1, [&](glm::ivec2 near) {
        if (std::abs(tiers.layer(near) - layer) <= tallest_cliff || excuses(is_excused, glm::min(at, near))) return;
        const bool is_higher = tiers.layer(near) > tiers.layer(at);
        if (const std::optional<glm::ivec2> moved = is_higher ? step(near, at) : step(at, near))
          waiting.push_back(*moved);
      });
    }
  };
  std::set<std::pair<int, int>> raised;
  bool is_legal = true;
  spread([&](glm::ivec2 high, glm::ivec2 low) -> std::optional<glm::ivec2> {
    is_legal = false;
    if (tiers.is_pinned(low) || !(tiers.is_pinned(high) || raised.contains({high.x, high.y}))) return std::nullopt;
    tiers.set_layer(low, tiers.layer(high) - tallest_cliff);
    raised.insert({low.x, low.y});
    return low;
  });
  if (is_legal) return;
  spread([&](glm::ivec2 high, glm::ivec2 low) -> std::optional<glm::ivec2> {
    if (tiers.layer(high) - tiers.layer(low) <= tallest_cliff) return std::nullopt;
    tiers.set_layer(high, tiers.layer(low) + tallest_cliff);
    return high;
  });
}

// Three corners in line that are high, low, low and flagged; or high or low, low, low and not flagged.
bool is_ramp_line(const Tiers& tiers, glm::ivec2 first, glm::ivec2 down, int low, bool flagged) {
  for (int i = 0; i < 3; ++i) {
    const glm::ivec2 at = first + down * i;
    if (!tiers.has_corner(at) || tiers.ramp(at) != flagged) return false;
    const int rise = tiers.layer(at) - low;
    if (i > 0 ? rise != 0 : rise != 1 && (flagged || rise != 0)) return false;
  }
  return true;
}

// Adds the corners that must lose their flags for the slope cell to be legal. Such a line is then the next one's flank.
void find_broken_lines(const Tiers& tiers, glm::ivec2 cell, std::vector<glm::ivec2>& unflagged) {
  for (size_t side = 0; side < 4; ++side) {
    glm::ivec2 high = cell + cell_corners[side];
    glm::ivec2 low = cell + cell_corners[(side + 1) % 4];
    const glm::ivec2 outward(low.y - high.y, high.x - low.x);
    if (tiers.layer(high) == tiers.layer(low)) continue;
    if (tiers.layer(high) < tiers.layer(low)) std::swap(high, low);
    const glm::ivec2 down = low - high;
    const bool has_side = !tiers.has_cell(cell + outward) || tiers.is_slope(cell + outward) ||
                          is_ramp_line(tiers, high + outward, down, tiers.layer(low), false);
    if (has_side && tiers.span(cell) == 1 && is_ramp_line(tiers, high, down, tiers.layer(low), true)) continue;
    for (const glm::ivec2 at : {high, low, low + down}) {
      if (tiers.has_corner(at)) unflagged.push_back(at);
    }
  }
}

bool is_of_slope(const Tiers& tiers, glm::ivec2 at) {
  return std::ranges::any_of(cell_corners, [&](glm::ivec2 step) { return tiers.is_slope(at - step); });
}

// A flag belongs to a slope, or to the flagged ground within two cells below one.
bool is_stray(const Tiers& tiers, glm::ivec2 at) {
  bool belongs = is_of_slope(tiers, at);
  tiers.for_each_near(at, 2, [&](glm::ivec2 top) {
    if (belongs || tiers.layer(top) != tiers.layer(at) + 1 || !is_of_slope(tiers, top)) return;
    belongs = true;
    for_each_point(glm::min(at, top), glm::max(at, top) + 1,
                   [&](glm::ivec2 on) { belongs = belongs && tiers.ramp(on); });
  });
  return !belongs;
}

// In rounds, each of which judges the same state.
void mend_ramps(Tiers& tiers, const Excuse& is_excused) {
  for (;;) {
    std::vector<glm::ivec2> flagged = tiers.surroundings(2);
    std::erase_if(flagged, [&](glm::ivec2 at) { return !tiers.ramp(at); });
    std::vector<glm::ivec2> unflagged;
    for (const glm::ivec2 at : flagged) {
      for (const glm::ivec2 step : cell_corners) {
        const size_t known = unflagged.size();
        if (tiers.is_slope(at - step)) find_broken_lines(tiers, at - step, unflagged);
        if (unflagged.size() > known && excuses(is_excused, at - step)) unflagged.resize(known);
      }
    }
    if (unflagged.empty()) {
      std::ranges::copy_if(flagged, std::back_inserter(unflagged),
                           [&](glm::ivec2 at) { return is_stray(tiers, at) && !excuses(is_excused, at); });
    }
    if (unflagged.empty()) return;
    for (const glm::ivec2 at : unflagged) tiers.set_ramp(at, false);
  }
}

// The one whose foot is most like the tile. Built walls are for paved ground alone.
int cliff_for(const Ground& ground, const Tile& tile, int kinds) {
  int best = 0;
  float most = -infinity;
  for (int kind = 0; kind < kinds; ++kind) {
    const CliffType& cliff = ground.cliffs()[kind];
    const StockTile* foot = find_stock_tile(cliff.ground_tile);
    const bool is_amiss = foot == nullptr || cliff.masonry != (tile.kind == SurfaceClass::road);
    const float score = (foot != nullptr ? likeness(tile, *foot) : 0) - (is_amiss ? 20.0F : 0.0F);
    if (score > most) std::tie(most, best) = std::pair(score, kind);
  }
  return best;
}

// Dry corners that were dug below the water beside them take that water.
void flood_dug_ground(Tiers& tiers, const Ground& ground) {
  const auto depth_under = [&](const Corner& wet, const Corner& corner) {
    return wet.water_level() + ground.water().offset - corner.relief() - layer_height(corner.layer());
  };
  const auto is_dug = [&](glm::ivec2 at) {
    return !tiers.corner(at).has_water() && tiers.layer(at) < ground.land.corner(at).layer();
  };
  std::vector<glm::ivec2> waiting;
  std::ranges::copy_if(tiers.touched(), std::back_inserter(waiting), is_dug);
  for (size_t i = 0; i < waiting.size(); ++i) {
    const glm::ivec2 at = waiting[i];
    std::optional<float> level;
    tiers.for_each_near(at, 1, [&](glm::ivec2 near) {
      const Corner& wet = tiers.corner(near);
      if (wet.has_water() && depth_under(wet, wet) > 0 && depth_under(wet, tiers.corner(at)) > 0)
        level = wet.water_level();
    });
    if (!level || tiers.corner(at).has_water()) continue;
    tiers.for_each_near(at, 1, [&](glm::ivec2 near) {
      if (!tiers.corner(near).has_water()) tiers.dress(near).set_raw_water(raw_height(*level));
      if (near != at && is_dug(near)) waiting.push_back(near);
    });
    tiers.dress(at).set_flag(Corner::water_bit, true);
  }
}

}  // namespace

void mend(Tiers& tiers, const Excuse& is_excused) {
  step_layers(tiers, is_excused);
  mend_ramps(tiers, is_excused);
}

void name_cliffs(Tiers& tiers, Ground& ground, Report& report, const Excuse& is_excused) {
  const int kinds = std::min(static_cast<int>(ground.cliffs().size()), no_cliff);
  std::optional<int> usual;
  bool has_cliffs = false;
  // A flank's level cell lies up to two cells from what changed.
  const bool has_ramps = std::ranges::any_of(tiers.touched(), [&](glm::ivec2 at) { return tiers.ramp(at); });
  for (const glm::ivec2 cell : tiers.surroundings(has_ramps ? 2 : 1)) {
    if (!tiers.has_cell(cell)) continue;
    const auto is_flagged = [&](glm::ivec2 step) { return tiers.ramp(cell + step); };
    if (tiers.span(cell) == 0 && std::ranges::none_of(cell_corners, is_flagged)) continue;
    const auto kind_at = [&](glm::ivec2 step) { return tiers.corner(cell + step).cliff(); };
    const auto is_unlisted = [&](glm::ivec2 step) { return kind_at(step) >= kinds && kind_at(step) != no_cliff; };
    const int own = kind_at(std::ranges::min(cell_corners, {}, kind_at));
    const bool is_named = own < kinds && std::ranges::none_of(cell_corners, is_unlisted);
    if ((is_named && is_excused) || (!is_named && excuses(is_excused, cell))) continue;
    has_cliffs = true;
    if (!usual) usual = own < kinds ? own : cliff_for(ground, ground.tile(cell), kinds);
    for (const glm::ivec2 step : cell_corners) {
      if (kind_at(step) >= kinds) tiers.dress(cell + step).set_cliff(own < kinds ? own : *usual);
    }
  }
  if (!has_cliffs || !ground.land.terrain().cliff_tiles.empty()) return;
  W3eHeader header = ground.land.terrain();
  for (const CliffType& cliff : ground.cliffs()) header.cliff_tiles.push_back(cliff.id);
  ground.set_header(std::move(header), ground.legend->assets, report);
}

void finish_cliffs(Tiers& tiers, Ground& ground, Report& report) {
  mend(tiers);
  name_cliffs(tiers, ground, report);
  flood_dug_ground(tiers, ground);
  ground.land.change(tiers.changes());
}

}  // namespace orogen::wc3
