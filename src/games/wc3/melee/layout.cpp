#include "games/wc3/melee/layout.h"

#include "games/wc3/melee/creeps.h"

namespace orogen::wc3 {
namespace {

// Offsets along a site's front, and radii. A base's give the wood and the room of ladder maps.
struct SiteShape {
  double clearing_at, clearing, wood_at, wood, footprint_at, footprint;
};
constexpr std::array<SiteShape, 4> site_shapes{{{4, 9.1, -1.5, 12.6, 0, 13},
                                                {0.5, 5.9, -3.5, 8.8, -2.5, 9},
                                                {2, 4.6, -0.8, 6, 0.4, 6},
                                                {1, 3.7, -1.2, 4.8, -0.3, 4.6}}};
constexpr double plateau_growth = 1.3;  // A raised clearing loses its edge to the cliff.

const SiteShape& shape_of(const Site& site) { return site_shapes.at(static_cast<size_t>(site.kind)); }
double growth_of(const Site& site) { return site.is_raised && site.kind != Site::Kind::base ? plateau_growth : 0; }

struct SiteWish {
  Site site;
  double nearest = 0;  // Straight from the nearest start.
  double farthest = 1e3;
  double contested = 0;  // Above 0 it should be as far from two starts, and below 0 it should be one player's.
  double rim_chance = 0.5;
  bool is_needed = true;
};

class SitePlanner {
 public:
  SitePlanner(const Arena& arena, int failures, Dice& dice) : arena_(arena), failures_(failures), dice_(dice) {}

  std::optional<Layout> plan() {
    const bool is_exact = arena_.turns.size() == 1;
    // At least one of these stands on high ground. Ramps follow the grid, so only exact copies get them near home.
    const int high = dice_.whole(is_exact ? 0 : 3, 5);
    const auto is_high = [&](int which) { return which == high || (dice_.chance(0.22) && (is_exact || which >= 3)); };
    if (!place_bases(is_high(0))) return std::nullopt;
    const bool has_tavern = place_middle(is_exact && is_high(2));
    const bool is_middle_high = sites_.back().is_raised && sites_.back().at == arena_.middle;

    const SiteWish natural{{Site::Kind::expansion, gold_mine, dice_.whole(12, 16), is_high(1)}, 24, 35, -0.25, 0.85};
    if (!place(natural)) return std::nullopt;
    const double past_natural = start_distances(sites_.back().building_place()).first + 9;
    const bool is_mine_high = is_high(3) || (high == 2 && !is_middle_high);
    // Where a third mine will not fit, the laboratory gets its strong guard and its high ground.
    const bool has_third = failures_ < patience;
    if (has_third &&
        !place({{Site::Kind::expansion, gold_mine, dice_.whole(20, 23), is_mine_high}, past_natural, 1e3, 0.5, 0.7}))
      return std::nullopt;
    const bool is_lab_high = is_high(4) || (is_mine_high && !has_third);
    std::vector<SiteWish> wishes{
        {{Site::Kind::shop, "ngad", dice_.whole(16, 18) + (has_third ? 0 : 4), is_lab_high}, 24, 1e3, 0.15, 0.45},
        {{Site::Kind::shop, "ngme", dice_.whole(13, 15), is_high(5)}, 24, 1e3, 0.1, 0.4},
        {camp(dice_.whole(5, 7)), 18, 25.0 + failures_ / 8.0, -0.1, 0.35}};
    if (!has_tavern || arena_.players > 5)
      wishes.push_back({{Site::Kind::shop, "ntav"}, 24, 1e3, 0.4, 0.15, !has_tavern});
    add_further_wishes(wishes);
    for (const SiteWish& wish : wishes) {
      if (!place(wish) && wish.is_needed) return std::nullopt;
    }
    if (!has_enough_camps() && !is_cramped()) return std::nullopt;

    Layout layout{.sites = sites_, .open_share = dice_.between(0.47, 0.56)};
    layout.surround = dice_.chance(0.5)   ? Layout::Surround::sea
                      : dice_.chance(0.6) ? Layout::Surround::both
                                          : Layout::Surround::highland;
    draw_lanes(layout, arena_, [this](DVec2 at) { return room(at); }, dice_);
    if (!arena_.keeps_land()) draw_rivers(layout);
    return layout;
  }

 private:
  static constexpr int patience = 40;  // Failures.

  [[nodiscard]] double room(DVec2 at) const {
    const double inside = arena_.room(at);
    const double reclaimed = 2 + 0.4 * failures_;  // From a kept land's water.
    return arena_.keeps_land() ? std::min(inside, arena_.inland.between(at) + reclaimed) : inside;
  }

  [[nodiscard]] bool is_cramped() const { return failures_ > 5 * patience; }

  Site camp(int level) {
    const bool is_wet = !arena_.keeps_land() && dice_.chance(0.2);
    return {.level = level, .is_wet = is_wet, .has_wood = !is_wet};
  }

  // Two players get some ten camps each, and many players five.
  void add_further_wishes(std::vector<SiteWish>& wishes) {
    constexpr std::array<std::string_view, 3> others{"nmrk", "nfoh", "nmer"};
    const std::array<SiteWish, 7> further{
        {{camp(dice_.whole(8, 9)), 20, 36, 0, 0.5},
         {camp(dice_.whole(10, 13)), 24, 1e3, 0, 0.5},
         {{Site::Kind::shop, others.at(dice_.whole(0, 2)), dice_.whole(14, 19)}, 28, 1e3, 0.2, 0.6},
         {camp(dice_.whole(6, 9)), 20, 1e3, 0, 0.4},
         {camp(dice_.whole(11, 14)), 26, 1e3, 0.1, 0.5},
         {camp(dice_.whole(21, 25)), 34, 1e3, 0.4, 0.9},
         {camp(dice_.whole(9, 12)), 22, 1e3, 0, 0.3}}};
    constexpr int usual = 5;  // Those that plan() wishes for.
    const int each = arena_.players == 2 ? dice_.whole(10, 12) : std::clamp(39 / arena_.players, usual, 9);
    for (int i = 0; i < each - usual; ++i) {
      wishes.push_back(further.at(i));
      wishes.back().is_needed = false;
    }
  }

  [[nodiscard]] bool has_enough_camps() const {
    const auto count = [&](int low, int end) {
      return std::ranges::count_if(sites_, [&](const Site& site) { return site.level >= low && site.level < end; });
    };
    return count(1, 99) >= (arena_.players == 2 ? 17 : 21) && count(1, middling_camp) >= 4 &&
           count(middling_camp, hard_camp) >= 8;
  }

  // Straight, to the nearest start and to the next.
  [[nodiscard]] std::pair<double, double> start_distances(DVec2 at) const {
    std::pair<double, double> least(infinity, infinity);
    for (int i = 0; i < arena_.players; ++i) {
      const double distance = glm::distance(at, sites_[i].at);
      least = {std::min(least.first, distance), std::min(least.second, std::max(least.first, distance))};
    }
    return least;
  }

  DVec2 any_direction() { return Motion::turning(dice_.between(0, 360)).x_to; }

  // Coming from outside along a bearing, the first point with so much room.
  [[nodiscard]] DVec2 rim_point(DVec2 outward, double wanted) const {
    double radius = glm::length(arena_.half);
    while (radius > 0 && room(arena_.middle + outward * radius) < wanted)
      radius -= std::max(0.5, (wanted - room(arena_.middle + outward * radius)) * 0.8);
    return arena_.middle + outward * radius;
  }

  Site thrown(Site site, bool is_on_rim) {
    const SiteShape& shape = shape_of(site);
    site.is_on_rim = is_on_rim;
    if (is_on_rim) {
      const DVec2 outward = any_direction();
      const DVec2 back = rim_point(outward, shape.wood + dice_.between(0, site.kind == Site::Kind::base ? 3 : 6));
      const DVec2 inward(room(back + DVec2(3, 0)) - room(back - DVec2(3, 0)),
                         room(back + DVec2(0, 3)) - room(back - DVec2(0, 3)));
      site.front = Motion::turning(dice_.between(-22, 22)).direction(glm::normalize(inward / 7.0 - outward));
      site.at = back - site.front * shape.wood_at;
    } else {
      site.at = arena_.middle + dice_.within(arena_.half);
      site.front = any_direction();
    }
    site.at = glm::round(site.at);
    return site;
  }

  // One that would crowd its own mirror image stands on the mirror instead.
  [[nodiscard]] Site settled(Site site) const {
    for (const Motion& copy : arena_.exact) {
      const DVec2 front = site.front + copy.direction(site.front);
      if (!copy.mirrors() || glm::distance(copy(site.at), site.at) > 20 || glm::length(front) < 0.1) continue;
      site.at = glm::round((site.at + copy(site.at)) / 2.0);
      site.front = glm::normalize(front);
    }
    return site;
  }

  // What is left between two sites beyond what they need. Neighbours on the rim may share their woods.
  static double slack_between(const Site& a, const Site& b) {
    const Disc one = a.footprint();
    const Disc other = b.footprint();
    const double lane = (a.is_on_rim && b.is_on_rim ? 0.5 : 4) + (a.is_raised || b.is_raised ? 2 : 0);
    return std::min({glm::distance(one.middle, other.middle) - one.radius - other.radius - lane,
                     glm::distance(a.door(), other.middle) - other.radius - 2,
                     glm::distance(b.door(), one.middle) - one.radius - 2});
  }

  [[nodiscard]] double slack_of(const Site& site) const {
    const double margin = site.is_on_rim ? -1.5 : 7;
    if (room(site.wood().middle) < shape_of(site).wood + margin || room(site.door()) < 6) return -1;
    double slack = infinity;
    for (size_t i = 0; i < sites_.size() && slack >= 0; ++i) slack = std::min(slack, slack_between(site, sites_[i]));
    for (size_t i = 1; i < arena_.copies.size() && slack >= 0; ++i) {
      const Site twin = site.moved(arena_.copies[i]);
      if (!is_same_site(site, twin)) slack = std::min(slack, slack_between(site, twin));
    }
    return slack;
  }

  static bool is_same_site(const Site& a, const Site& b) {
    return glm::distance(a.at, b.at) < 1.5 && glm::distance(a.front, b.front) < 0.01;
  }

  void add(Site site) {
    site.group = sites_.empty() ? 0 : sites_.back().group + 1;
    for (const Motion& turn : arena_.turns) {
      Site turned = site.moved(turn);
      // A turn by a fifth would move the middle in its last bits, and its copies would no longer be one site.
      turned.at = site.at == arena_.middle ? site.at : glm::round(turned.at);
      for (const Motion& copy : arena_.exact) {
        Site twin = turned.moved(copy);
        twin.is_turned = copy == Motion();
        if (std::ranges::none_of(sites_, [&](const Site& other) { return is_same_site(twin, other); }))
          sites_.push_back(twin);
      }
    }
  }

  // The best of many throws. `merit` is minus infinity for one that will not do.
  bool place_best(const Site& model, double rim_share, int throws, const std::function<double(const Site&)>& merit) {
    std::optional<Site> best;
    double most = -infinity;
    for (int i = 0; i < throws || (!best && i < 4 * throws); ++i) {
      Site site = thrown(model, dice_.chance(rim_share));
      const double luck = dice_.between(0, 4);
      const bool is_prize = site.level >= middling_camp + 7 || (site.kind == Site::Kind::shop && site.level == 0);
      if (is_prize || (is_cramped() && !site.has_hall())) site = settled(site);
      double score = merit(site) + luck;
      if (!(score > -infinity)) continue;
      const double slack = slack_of(site);
      score += 0.35 * std::min(slack, 10.0);
      if (arena_.keeps_land()) score += std::min(arena_.inland.between(site.wood().middle) - site.wood().radius, 0.0);
      if (slack >= 0 && score > most) std::tie(best, most) = std::pair(site, score);
    }
    if (best) add(*best);
    return best.has_value();
  }

  bool place_bases(bool is_raised) {
    // Straight to the nearest rival.
    const double least = (arena_.players == 2 ? 70 : 42) * std::max(1 - failures_ / 400.0, 0.75);
    const double most = arena_.players == 2 ? 106 : 88;
    const double wanted = dice_.between(least * 0.3 + most * 0.7 - 12, most);
    return place_best({Site::Kind::base, gold_mine, 0, is_raised}, 1, 8, [&](const Site& site) {
      double rival = infinity;
      for (const Motion& copy : std::span(arena_.copies).subspan(1))
        rival = std::min(rival, glm::distance(copy(site.at), site.at));
      return rival < least || rival > most ? -double{infinity} : -0.3 * std::abs(rival - wanted);
    });
  }

  // Returns whether it is a tavern.
  bool place_middle(bool is_raised) {
    if (room(arena_.middle) < 8 || (!is_raised && dice_.chance(arena_.players > 2 ? 0.1 : 0.3))) return false;
    const bool is_mine = arena_.players <= 4 && dice_.chance(is_raised ? 0.5 : 0.15);
    add({.kind = Site::Kind::shop,
         .building = is_mine ? gold_mine : "ntav",
         .level = is_mine ? hard_camp : 0,
         .is_raised = is_raised,
         .has_wood = false,
         .at = arena_.middle,
         .front = dice_.chance(0.5) ? DVec2(1, 0) : DVec2(0, 1)});
    return !is_mine;
  }

  bool place(const SiteWish& wish) {
    const bool likes_rim = dice_.chance(wish.rim_chance) && !wish.site.is_wet;
    return place_best(wish.site, 0.5, 90, [&](const Site& site) {
      const auto [nearest, next] = start_distances(site.building_place());
      if (nearest < wish.nearest || nearest > wish.farthest) return -double{infinity};
      return (site.is_on_rim == likes_rim ? 6 : 0) - wish.contested * std::min(next - nearest, 40.0) * 0.5;
    });
  }

  // Where a river may leave: through a gap between the sites on the rim.
  DVec2 river_mouth(const std::function<bool(DVec2)>& suits) {
    DVec2 best = arena_.middle;
    double widest = -infinity;
    for (int i = 0; i < 24; ++i) {
      const DVec2 point = rim_point(any_direction(), 7);
      double gap = suits(point) ? 30 : -30;
      for (const Site& site : sites_) {
        if (site.has_wood) gap = std::min(gap, glm::distance(point, site.footprint().middle) - site.footprint().radius);
      }
      if (gap > widest) std::tie(best, widest) = std::pair(point, gap);
    }
    return best;
  }

  void draw_rivers(Layout& layout) {
    const auto run_out = [&](std::vector<DVec2>& points) {
      points.push_back(points.back() + glm::normalize(points.back() - arena_.middle) * 60.0);
    };
    const DVec2 mouth = river_mouth([](DVec2 /*point*/) { return true; });
    const double style = dice_.between(0, 1);
    DVec2 source = glm::mix(arena_.middle, mouth, arena_.players > 4 || style > 0.55 ? dice_.between(0.3, 0.45) : 0);
    const bool crosses = style > 0.75 && arena_.players == 2;
    if (crosses) source = river_mouth([&](DVec2 point) { return std::abs(glm::distance(point, mouth) - 62) < 18; });
    Stroke river{winding_line(source, mouth, 0.3, dice_), dice_.between(3.2, arena_.players == 2 ? 5.8 : 4.6)};
    run_out(river.points);
    if (crosses && source != arena_.middle) {
      std::ranges::reverse(river.points);
      run_out(river.points);
    }
    layout.rivers.push_back(std::move(river));
    if (dice_.chance(0.45)) layout.rivers.push_back({{source, source + dice_.within({6, 6})}, dice_.between(6, 10)});
    size_t group = 0;
    for (const Site& site : sites_) {
      const bool is_first = std::exchange(group, site.group) != site.group;
      if (site.is_wet && is_first)
        layout.rivers.push_back({{site.at, site.at + dice_.within({4, 4})}, dice_.between(4, 5.5)});
    }
  }

  const Arena& arena_;
  int failures_;
  Dice& dice_;
  std::vector<Site> sites_;
};

// The middle site has no back, and is round.
bool is_round(const Site& site) { return !site.has_wood && site.kind == Site::Kind::shop; }

}  // namespace

DVec2 Site::building_place() const {
  constexpr double to_mine = 6.1;
  return has_hall() ? at - glm::round(front * (2 * to_mine)) / 2.0 : at;
}

Disc Site::clearing() const {
  if (is_round(*this)) return {at, is_raised || level > 0 ? 8.6 : 4.5};
  return {at + front * (shape_of(*this).clearing_at + growth_of(*this)), shape_of(*this).clearing + growth_of(*this)};
}

Disc Site::wood() const { return {at + front * shape_of(*this).wood_at, has_wood ? shape_of(*this).wood : 0}; }

Disc Site::footprint() const {
  if (is_round(*this)) return clearing();
  return {at + front * (shape_of(*this).footprint_at + growth_of(*this)), shape_of(*this).footprint + growth_of(*this)};
}

DVec2 Site::door() const { return clearing().middle + front * (clearing().radius + (is_raised ? 4.5 : 0.5)); }

Site Site::moved(const Motion& motion) const {
  Site site = *this;
  site.at = motion(at);
  site.front = motion.direction(front);
  return site;
}

std::optional<Layout> draw_layout(const Arena& arena, int failures, Dice& dice) {
  return SitePlanner(arena, failures, dice).plan();
}

}  // namespace orogen::wc3
