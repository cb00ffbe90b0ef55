#include "games/wc3/melee/arena.h"

#include "games/wc3/melee/dice.h"
#include "landscape/distance.h"

namespace orogen::wc3 {
namespace {

constexpr int least_margin = 4;

// The side of a round playable area with so many cells for each player.
double side_for(int players, double cells_each) { return 2 * std::sqrt(players * cells_each / pi); }

void check_size(GridSize cells, int players) {
  constexpr int step = 32;
  const int side = static_cast<int>(std::ceil((side_for(players, 2700) + 2 * least_margin) / step)) * step;
  if (std::min(cells.width, cells.height) >= side) return;
  fail(ErrorCode::bad_argument, "{}x{} cells are too few for {} players; {}x{} would do", cells.width, cells.height,
       players, side, side);
}

Symmetry drawn_symmetry(const Arena& arena, Dice& dice) {
  const bool is_square = arena.cells.width == arena.cells.height;
  if (arena.players == 4) return is_square && dice.chance(0.7) ? Symmetry::turn_4 : Symmetry::across_both;
  if (arena.players != 2) return Symmetry::none;
  if (dice.chance(0.8)) return Symmetry::turn_2;
  if (is_square && dice.chance(0.6)) return Symmetry::diagonal;
  constexpr int wide = 112;  // Enough for rivals to face each other straight across.
  if (std::max(arena.cells.width, arena.cells.height) < wide) return Symmetry::turn_2;
  const bool is_wider = is_square ? dice.chance(0.5) : arena.cells.width > arena.cells.height;
  return is_wider ? Symmetry::across_x : Symmetry::across_y;
}

// Calls visit(corner) for enough of them to judge a land by.
template <class Visit>
void for_some_corners(GridSize cells, const Visit& visit) {
  constexpr int stride = 4;
  for_each_corner({cells.width / stride, cells.height / stride}, [&](glm::ivec2 step) { visit(step * stride); });
}

// One by chance, unless the land is much nearer to another.
Symmetry fitting_symmetry(const Arena& arena, const Landform& land, Dice& dice) {
  const auto misfit = [&](Symmetry symmetry) {
    double sum = 0;
    for (const Orientation& copy : copies_of(symmetry)) {
      if (copy.swaps_axes() && arena.cells.width != arena.cells.height) return double{infinity};
      for_some_corners(arena.cells, [&](glm::ivec2 at) {
        sum += std::abs(land.height(at) - land.height(copy.index(at, land.size())));
      });
    }
    return sum;
  };
  const Symmetry drawn = drawn_symmetry(arena, dice);
  Symmetry best = drawn;
  double least = 0.7 * misfit(drawn);
  for (size_t i = 0; i < symmetry_names.size(); ++i) {
    const auto other = static_cast<Symmetry>(i);
    if (std::ssize(copies_of(other)) == arena.players && misfit(other) < least)
      std::tie(best, least) = std::pair(other, misfit(other));
  }
  return best;
}

// Equal turns; or half as many, each also mirrored.
void list_copies(Arena& arena, Symmetry symmetry) {
  const std::span<const Orientation> wanted = copies_of(symmetry);
  const std::string_view name = symmetry_names.at(static_cast<size_t>(symmetry));
  if (arena.players % std::ssize(wanted) != 0) {
    fail(ErrorCode::bad_argument, "{} makes {} copies, which {} players cannot share; leave the symmetry out", name,
         wanted.size(), arena.players);
  }
  const bool is_square = arena.cells.width == arena.cells.height;
  if (!is_square && std::ranges::any_of(wanted, &Orientation::swaps_axes))
    fail(ErrorCode::bad_argument, "{} needs a square map, and this is {}x{}", name, arena.cells.width,
         arena.cells.height);
  const auto mirror = std::ranges::find_if(wanted, &Orientation::mirrors);
  const int turns = mirror != wanted.end() ? arena.players / 2 : arena.players;
  for (int i = 0; i < turns; ++i) {
    const Motion turn = Motion::turning(360.0 * i / turns);
    arena.copies.push_back(turn.about(arena.middle));
    if (mirror != wanted.end()) arena.copies.push_back(turn.then(mirror->motion()).about(arena.middle));
  }
  for (Motion copy : arena.copies) {
    copy = Motion{glm::round(copy.x_to * 1e9) / 1e9, glm::round(copy.y_to * 1e9) / 1e9}.about(arena.middle);
    if (std::abs(copy.x_to.x) == 1 || (is_square && copy.x_to.x == 0)) arena.exact.push_back(copy);
  }
  const DVec2 probe = arena.middle + DVec2(31, 1);  // On no mirror.
  for (const Motion& copy : arena.copies) {
    const auto leads_there = [&](const Motion& turn) {
      return std::ranges::any_of(
          arena.exact, [&](const Motion& next) { return glm::distance(next(turn(probe)), copy(probe)) < 0.01; });
    };
    if (std::ranges::none_of(arena.turns, leads_there)) arena.turns.push_back(copy);
  }
  const Raster grid(arena.cells);
  for_each_corner(arena.cells, [&](glm::ivec2 at) {
    size_t first = SIZE_MAX;
    for (const Motion& copy : arena.exact) {
      const glm::ivec2 twin = copy(DVec2(at)) + 0.5;
      first = std::min(first, grid.index(twin.x, twin.y));
    }
    arena.first_twins.push_back(first);
  });
}

// No larger than its players can fill.
void set_bounds(Arena& arena, Dice& dice) {
  const bool is_round = arena.turns.size() > 1;
  const double usual = is_round ? std::max(side_for(arena.players, 3900), 124.0) : arena.players == 2 ? 104 : 128;
  DVec2 sides(usual * dice.between(0.97, 1.05) * (arena.keeps_land() ? 1.15 : 1));
  const bool may_be_oblong =
      !is_round && std::ranges::all_of(arena.exact, [](const Motion& copy) { return copy.x_to.y == 0; });
  if (may_be_oblong) {
    double stretch = std::clamp(std::sqrt(arena.middle.x / arena.middle.y) * dice.between(0.9, 1.1), 0.85, 1.18);
    // Two who face each other across a mirror need the length.
    if (arena.players == 2 && arena.exact[1].mirrors()) stretch = arena.exact[1].x_to.x < 0 ? 1.12 : 1 / 1.12;
    sides *= DVec2(stretch, 1 / stretch);
  }
  DVec2 halves = glm::min(sides / 2.0, arena.middle - double{least_margin});
  if (is_round) halves = DVec2(std::min(halves.x, halves.y));
  const glm::ivec2 margin = glm::round(arena.middle - halves);
  arena.margins = {margin.x, margin.x, margin.y, margin.y};
  arena.half = arena.middle - DVec2(margin);
  arena.rounding = is_round ? std::min(arena.half.x, arena.half.y) : dice.between(12, 24);
}

// value(point) at the first of each corner's twins, and so at all.
template <class Function>
Raster symmetric_raster(const Arena& arena, const Function& value) {
  Raster raster(arena.cells);
  for_each_corner(arena.cells, [&](glm::ivec2 at) {
    const size_t index = raster.index(at.x, at.y);
    raster[index] = arena.first_twins[index] == index ? value(DVec2(at)) : raster[arena.first_twins[index]];
  });
  return raster;
}

Raster symmetric_noise(const Arena& arena, double wavelength, uint32_t seed) {
  constexpr double deviation = 0.43;                                                // Of value_noise.
  const Motion slant{DVec2(0.8, 0.6) / wavelength, DVec2(-0.6, 0.8) / wavelength};  // Hides its lattice.
  const double scale = 1 / (deviation * std::sqrt(arena.players));
  return symmetric_raster(arena, [&](DVec2 at) {
    double sum = 0;
    for (const Motion& copy : arena.copies) sum += value_noise(slant(copy(at)), seed);
    return static_cast<float>(sum * scale);
  });
}

float quantile_of(std::vector<float> values, double share) {
  const auto place = values.begin() + static_cast<ptrdiff_t>(static_cast<double>(values.size() - 1) * share);
  std::ranges::nth_element(values, place);
  return *place;
}

// Towards the part whose copies keep most of the sea, and then leave the most land.
DVec2 best_part(const Arena& arena, const Raster& heights) {
  DVec2 best(0);
  double most = -infinity;
  for (int degrees = 0; degrees < 360; degrees += 15) {
    const DVec2 towards = Motion::turning(degrees + 7).x_to;
    double sea = 1;
    double sea_kept = 1;
    double land = 0;
    double all = 0;
    for_some_corners(arena.cells, [&](glm::ivec2 at) {
      const Motion& copy = *std::ranges::max_element(
          arena.copies, {}, [&](const Motion& one) { return glm::dot(one(DVec2(at)), towards); });
      const bool stays_wet = heights.between(copy(DVec2(at))) < arena.water;
      const bool is_wet = heights.at(at.x, at.y) < arena.water;
      sea += is_wet ? 1 : 0;
      sea_kept += is_wet && stays_wet ? 1 : 0;
      land += stays_wet ? 0 : 1;
      ++all;
    });
    const double merit = 3 * std::min(sea_kept / sea, 0.8) + land / all;
    if (merit > most) std::tie(best, most) = std::pair(towards, merit);
  }
  return best;
}

// One part is copied over the others, and the seams are blended.
Raster symmetric_land(const Arena& arena, const Raster& heights) {
  const double seam = 5 * std::sin(pi / arena.players);
  const DVec2 towards = best_part(arena, heights) / seam;
  return symmetric_raster(arena, [&](DVec2 at) {
    double sum = 0;
    double weights = 0;
    for (const Motion& copy : arena.copies) {
      const double weight = std::exp(glm::dot(copy(at) - arena.middle, towards));
      sum += weight * heights.between(copy(at));
      weights += weight;
    }
    return static_cast<float>(sum / weights);
  });
}

void take_land(Arena& arena, const Ground& ground) {
  constexpr float least_relief = 0.25F;
  constexpr float steepest = 0.4F;  // Of nine tenths of the land.
  constexpr float highest = 10;     // Above the water.
  arena.water = ground.water().offset / cell_size;
  Raster heights(arena.cells);
  std::vector<float> levels;
  for_each_corner(arena.cells, [&](glm::ivec2 at) {
    heights.at(at.x, at.y) = ground.land.height(at) / cell_size;
    if (ground.depth(at) > 0) levels.push_back(ground.water_height(at) / cell_size);
  });
  const auto [low, high] = std::ranges::minmax(heights.values);
  if (high - low < least_relief || levels.size() > heights.size() / 100 * 98) return;
  // A dry land gets lakes in its hollows.
  const bool has_water = levels.size() > heights.size() / 100;
  arena.water =
      std::clamp(has_water ? quantile_of(levels, 0.5) : quantile_of(heights.values, 0.05) - 0.05F, -14.0F, 13.0F);
  heights = blurred(symmetric_land(arena, heights), 2.5);
  const Raster slopes = slopes_of(heights);
  std::vector<float> dry_slopes{0};
  Raster wet(arena.cells);
  Raster dry(arena.cells);
  for (size_t i = 0; i < heights.size(); ++i) {
    (heights[i] > arena.water ? dry : wet)[i] = 1;
    if (dry[i] > 0) dry_slopes.push_back(slopes[i]);
  }
  const float peak = std::max(std::ranges::max(heights.values) - arena.water, 1e-3F);
  const float squash = std::min(
      {1.0F, steepest / std::max(quantile_of(dry_slopes, 0.9), 1e-3F), std::min(highest, 15 - arena.water) / peak});
  for (float& height : heights.values) height -= std::max(height - arena.water, 0.0F) * (1 - squash);
  arena.heights = std::move(heights);
  arena.inland = landscape::distances(wet);
  const Raster offshore = landscape::distances(dry);
  for (size_t i = 0; i < offshore.size(); ++i) arena.inland[i] -= offshore[i];
}

}  // namespace

Arena::Arena(const Ground& ground, int player_count, Symmetry symmetry, uint64_t seed)
    : players(player_count), cells(ground.land.cells()), middle(Extent::of(cells).middle()) {
  check_size(cells, players);
  Dice dice(seed, 0);
  list_copies(*this, symmetry == Symmetry::none ? fitting_symmetry(*this, ground.land, dice) : symmetry);
  take_land(*this, ground.focused());
  set_bounds(*this, dice);
  broad = symmetric_noise(*this, 21, dice.bits());
  patches = symmetric_noise(*this, 9, dice.bits());
  medium = symmetric_noise(*this, 5.5, dice.bits());
  fine = symmetric_noise(*this, 2.3, dice.bits());
}

double Arena::room(DVec2 at) const {
  const DVec2 past = glm::abs(at - middle) - half + rounding;
  return rounding - glm::length(glm::max(past, 0.0)) - std::min(std::max(past.x, past.y), 0.0);
}

}  // namespace orogen::wc3
