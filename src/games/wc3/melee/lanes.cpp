// Lanes join the doors of neighbouring sites, and roads run along those that players would take.
#include "games/wc3/melee/layout.h"

namespace orogen::wc3 {
namespace {

struct Junction {
  DVec2 at{0};
  size_t group = 0;
  const Site* site = nullptr;  // Whose door it is, if any.
};

struct Link {
  size_t from = 0;
  size_t to = 0;
  size_t lane = 0;  // Its copies share this.
};

class LaneDrawer {
 public:
  LaneDrawer(Layout& layout, const Arena& arena, const std::function<double(DVec2)>& room, Dice& dice)
      : layout_(layout), arena_(arena), room_(room), dice_(dice) {
    for (const Site& site : layout.sites) junctions_.push_back({site.door(), site.group, &site});
  }

  // Crossings in what the sites leave empty.
  void add_junctions() {
    const double spacing = dice_.between(12, 17);
    for (int i = 0; i < 120; ++i) {
      const DVec2 at = arena_.middle + dice_.within(arena_.half);
      const auto crowds = [&](const Junction& other) {
        if (glm::distance(at, other.at) < spacing) return true;
        return other.site != nullptr &&
               glm::distance(at, other.site->footprint().middle) < other.site->footprint().radius + 3;
      };
      const auto crowds_itself = [&](const Motion& copy) { return glm::distance(copy(at), at) < spacing; };
      if (room_(at) < 9 || std::ranges::any_of(junctions_, crowds) ||
          std::ranges::any_of(std::span(arena_.copies).subspan(1), crowds_itself))
        continue;
      const size_t group = junctions_.back().group + 1;
      for (const Motion& copy : arena_.copies) junctions_.push_back({copy(at), group});
    }
  }

  void add_lanes() {
    for (size_t from = 0; from < junctions_.size(); ++from) {
      if (from > 0 && junctions_[from - 1].group == junctions_[from].group) continue;
      for (size_t to = from + 1; to < junctions_.size(); ++to) {
        if (is_wanted(from, to)) add_lane(from, to);
      }
    }
  }

  // From the first base to its rivals and to the buildings on its side; the copies give the others theirs.
  void add_roads() {
    std::vector<double> lengths(junctions_.size(), infinity);
    std::vector<const Link*> arrivals(junctions_.size());
    lengths[0] = 0;
    for (bool is_shorter = true; std::exchange(is_shorter, false);) {
      for (const Link& link : links_) {
        const double length = lengths[link.from] + glm::distance(junctions_[link.from].at, junctions_[link.to].at);
        if (!(length < lengths[link.to])) continue;
        std::tie(lengths[link.to], arrivals[link.to], is_shorter) = std::tuple(length, &link, true);
      }
    }
    std::map<size_t, size_t> nearest;  // Of each group that has a building.
    for (size_t i = 1; i < layout_.sites.size(); ++i) {
      if (layout_.sites[i].building.empty()) continue;
      size_t& known = nearest.try_emplace(junctions_[i].group, i).first->second;
      if (lengths[i] < lengths[known]) known = i;
    }
    std::set<size_t> paved;
    for (const auto& [group, end] : nearest) {
      for (const Link* link = arrivals[end]; link != nullptr; link = arrivals[link->from]) paved.insert(link->lane);
      const Site& site = layout_.sites[end];
      if (!site.is_raised) layout_.roads.push_back({winding_line(site.at, site.door(), 0.15, dice_), 0.8});
    }
    for (const size_t lane : paved) layout_.roads.push_back({layout_.lanes[lane].points, dice_.between(0.9, 1.5)});
  }

 private:
  [[nodiscard]] bool is_barred(DVec2 from, DVec2 to) const {
    return std::ranges::any_of(layout_.sites, [&](const Site& site) {
      const auto cuts = [&](const Disc& disc) { return distance_to_segment(disc.middle, from, to) < disc.radius; };
      return cuts({site.wood().middle, site.wood().radius - 0.5}) || (site.is_raised && cuts(site.clearing()));
    });
  }

  // Always between nearest neighbours, and mostly wherever no third junction lies between two.
  bool is_wanted(size_t from, size_t to) {
    constexpr double longest = 44;
    const DVec2 a = junctions_[from].at;
    const DVec2 b = junctions_[to].at;
    const double length = glm::distance(a, b);
    const auto is_it = [&](const Link& link) { return link.from == from && link.to == to; };
    if (length > longest || std::ranges::any_of(links_, is_it) || is_barred(a, b)) return false;
    bool has_way_round = false;
    for (const Junction& third : junctions_) {
      const bool is_nearer = std::max(glm::distance(third.at, a), glm::distance(third.at, b)) < length - 0.01;
      if (!is_nearer || is_barred(a, third.at) || is_barred(third.at, b)) continue;
      if (glm::distance(third.at, (a + b) / 2.0) < length * 0.45) return false;
      has_way_round = true;
    }
    return !has_way_round || (room_((a + b) / 2.0) > 5 && dice_.chance(0.6));
  }

  [[nodiscard]] size_t junction_near(DVec2 at) const {
    return std::ranges::min_element(junctions_, {}, [&](const Junction& one) { return glm::distance(one.at, at); }) -
           junctions_.begin();
  }

  void add_lane(size_t from, size_t to) {
    const DVec2 a = junctions_[from].at;
    const DVec2 b = junctions_[to].at;
    for (const Motion& copy : arena_.copies) {
      const Link link{junction_near(copy(a)), junction_near(copy(b)), layout_.lanes.size()};
      links_.insert(links_.end(), {link, {link.to, link.from, link.lane}});
    }
    // One that is its own copy must be straight to stay one.
    const double stray = junctions_[from].group == junctions_[to].group ? 0 : 0.17;
    layout_.lanes.push_back({winding_line(a, b, stray, dice_), dice_.between(2.8, 4.6)});
  }

  Layout& layout_;
  const Arena& arena_;
  const std::function<double(DVec2)>& room_;
  Dice& dice_;
  std::vector<Junction> junctions_;  // The sites' doors come first, in their order.
  std::vector<Link> links_;
};

}  // namespace

double distance_to_segment(DVec2 point, DVec2 from, DVec2 to) {
  const DVec2 along = to - from;
  const double share = std::clamp(glm::dot(point - from, along) / (glm::dot(along, along) + 1e-9), 0.0, 1.0);
  return glm::distance(point, from + along * share);
}

std::vector<DVec2> winding_line(DVec2 from, DVec2 to, double stray, Dice& dice) {
  const DVec2 aside(from.y - to.y, to.x - from.x);
  const double first = dice.between(-stray, stray);
  const double second = dice.between(-stray, stray);
  const int pieces = static_cast<int>(glm::length(aside) / 5) + 1;
  std::vector<DVec2> points;
  for (int i = 0; i <= pieces; ++i) {
    const double t = static_cast<double>(i) / pieces;
    // A bow and an S.
    points.push_back(glm::mix(from, to, t) + aside * (t * (1 - t) * (2.5 * first + 7 * second * (1 - 2 * t))));
  }
  return points;
}

void draw_lanes(Layout& layout, const Arena& arena, const std::function<double(DVec2)>& room, Dice& dice) {
  LaneDrawer drawer(layout, arena, room, dice);
  drawer.add_junctions();
  drawer.add_lanes();
  drawer.add_roads();
}

}  // namespace orogen::wc3
