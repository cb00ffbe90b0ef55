#include "games/mb/edit/reseat.h"

#include <map>

#include "core/fail.h"
#include "core/text.h"
#include "games/mb/codes.h"

namespace orogen::mb {
namespace {

constexpr int town_rank = 3;

bool is_bridge_party(const Party& party) {
  return party.is_settlement() && party.rank() == 0 && to_lower(party.id).find("bridge") != std::string::npos;
}

bool is_dwelling(const Party& party) { return party.is_settlement() && !is_bridge_party(party); }

// Where the player and bandits come into the world. Nothing is drawn there, so it needs no room.
bool is_entry_point(const Party& party) {
  return !party.is_settlement() && (party.id == "p_main_party" || party.id.find("spawn_point") != std::string::npos);
}

// As a modder would type it.
DVec2 in_hundredths(DVec2 place) { return glm::round(place * 100.0) / 100.0; }

// Half of the places have another one nearer than this.
double usual_gap(std::span<const DVec2> places, double otherwise) {
  std::vector<double> gaps;
  for (const DVec2 place : places) {
    double gap = INFINITY;
    for (const DVec2 other : places) gap = other == place ? gap : std::min(gap, glm::distance(place, other));
    if (std::isfinite(gap)) gaps.push_back(gap);
  }
  std::ranges::sort(gaps);
  return gaps.empty() ? otherwise : gaps[gaps.size() / 2];
}

// The largest stretch of the play area that parties can walk all over.
class Mainland {
 public:
  Mainland(const Ground& ground, const Module& module)
      : ground_(ground),
        regions_(connected_groups(ground.triangles(), [](int32_t code) { return !blocks_parties(code); })) {
    const Area play = module.play_area.value_or(stock_play_area);
    extent_ = {{play.x0, play.y0}, {play.x1, play.y1}};
    for (const Party& party : module.parties) {
      if (!module.play_area && party.is_settlement()) extent_.add(party.position);
    }
    extent_ = extent_.within(ground.plan());
    std::map<int, double> areas;
    for (uint32_t i = 0; i < regions_.size(); ++i) {
      if (regions_[i] >= 0 && extent_.contains(DVec2(ground.middle(i)))) areas[regions_[i]] += std::abs(ground.area(i));
    }
    for (const auto& [region, area] : areas) {
      if (area <= area_) continue;
      region_ = region;
      area_ = area;
    }
  }

  [[nodiscard]] const Extent& extent() const { return extent_; }
  [[nodiscard]] double area() const { return area_; }
  [[nodiscard]] bool has_face(uint32_t triangle) const { return regions_[triangle] == region_; }
  [[nodiscard]] std::optional<GroundHit> at(DVec2 place) const {
    const std::optional<GroundHit> hit = extent_.contains(place) ? ground_.at(place) : std::nullopt;
    return hit && has_face(hit->triangle) ? hit : std::nullopt;
  }

 private:
  const Ground& ground_;
  std::vector<int> regions_;
  Extent extent_;
  int region_ = -2;  // Blocked faces have -1.
  double area_ = 0;
};

struct Seat {
  DVec2 place{0};
  double flaw = 0;  // 0 on open, level ground, and about 1 on a steep slope or at the water's edge.
  double to_settlement = INFINITY;
  double to_town = INFINITY;
};

std::vector<Seat> seats_on(const Mainland& land, double clearance) {
  constexpr int lattice = 180;
  std::vector<Seat> seats;
  for (int i = 0; i < lattice * lattice && land.area() > 0; ++i) {
    const glm::ivec2 cell(i % lattice, i / lattice);
    const DVec2 jitter(hash01(i, 1), hash01(i, 2));
    Seat seat{in_hundredths(land.extent().low + (DVec2(cell) + jitter) / double{lattice} * land.extent().size())};
    const std::optional<GroundHit> hit = land.at(seat.place);
    if (!hit || hit->code == bridge) continue;
    for (const DVec2 way : {DVec2(1, 0), DVec2(0, 1), DVec2(-1, 0), DVec2(0, -1)}) {
      const std::optional<GroundHit> beside = land.at(seat.place + way * clearance);
      seat.flaw += beside && beside->code != bridge ? std::abs(beside->height - hit->height) / clearance / 2 : 1;
    }
    seats.push_back(seat);
  }
  return seats;
}

// The middle of some places, and how far they spread each way.
std::pair<DVec2, DVec2> spread_of(std::span<const DVec2> places) {
  const auto count = static_cast<double>(places.size());
  DVec2 mean(0);
  DVec2 variance(0);
  for (const DVec2 place : places) mean += place / count;
  for (const DVec2 place : places) variance += (place - mean) * (place - mean) / count;
  return {mean, glm::sqrt(variance)};
}

struct BridgeSite {
  DVec2 place{0};
  double yaw = 0;
  bool is_taken = false;
};

// The bearing of a bridge that spans the water the shortest way. As in the game's own map, it runs along the river.
std::optional<double> bridge_yaw(const Ground& ground, DVec2 middle) {
  constexpr int most_steps = 100;
  const auto steps_to_bank = [&](DVec2 way) {
    for (int steps = 1; steps < most_steps; ++steps) {
      const std::optional<GroundHit> hit = ground.at(middle + way * (steps * ground.usual_edge() / 12));
      if (hit && !is_wet(hit->code)) return steps;
    }
    return most_steps;
  };
  // Each direction pulls by its shortness. Angles are doubled, since a span is the same both ways.
  DVec2 pull(0);
  for (int degrees = 0; degrees < 180; degrees += 10) {
    const double angle = glm::radians(static_cast<double>(degrees));
    const DVec2 way(std::cos(angle), std::sin(angle));
    const int ahead = steps_to_bank(way);
    const int behind = steps_to_bank(-way);
    if (std::max(ahead, behind) < most_steps)
      pull += DVec2(std::cos(2 * angle), std::sin(2 * angle)) / std::pow(ahead + behind, 4);
  }
  if (pull == DVec2(0)) return std::nullopt;
  return party_yaw(std::round(glm::degrees(std::atan2(pull.y, pull.x)) / 2) + 90);
}

std::vector<BridgeSite> crossings_on(const Ground& ground, const Mainland& land) {
  const std::vector<int> patches = connected_groups(ground.triangles(), [](int32_t code) { return code == bridge; });
  std::map<int, std::vector<DVec2>> middles;
  for (uint32_t i = 0; i < patches.size(); ++i) {
    if (patches[i] >= 0 && land.has_face(i)) middles[patches[i]].emplace_back(ground.middle(i));
  }
  const auto is_crossing = [&](DVec2 place) { return land.at(place).value_or(GroundHit()).code == bridge; };
  std::vector<BridgeSite> crossings;
  for (const auto& [patch, places] : middles) {
    const DVec2 mean = spread_of(places).first;
    const DVec2 nearest = std::ranges::min(places, {}, [&](DVec2 place) { return glm::distance(place, mean); });
    const DVec2 place = in_hundredths(is_crossing(in_hundredths(mean)) ? mean : nearest);
    const std::optional<double> yaw = is_crossing(place) ? bridge_yaw(ground, place) : std::nullopt;
    if (yaw) crossings.push_back({place, *yaw});
  }
  return crossings;
}

class Reseater {
 public:
  Reseater(const Ground& ground, const Module& module, Reseating which)
      : ground_(ground), land_(ground, module), which_(which), parties_(module.parties) {
    std::vector<DVec2> towns;
    std::vector<DVec2> dwellings;
    for (const Party& party : parties_) {
      if (is_dwelling(party)) dwellings.push_back(party.position);
      if (party.rank() == town_rank) towns.push_back(party.position);
    }
    dwelling_count_ = dwellings.size();
    gap_ = usual_gap(dwellings, 2 * ground.usual_edge());
    town_gap_ = usual_gap(towns, gap_);
    seats_ = seats_on(land_, gap_ / 4);
    if (seats_.empty()) refuse(0);
    if (which == Reseating::all && !dwellings.empty()) fit_layout(dwellings);
  }

  std::vector<Party> run(Report& report) {
    std::vector<Party*> homeless;
    for (Party& party : parties_) {
      if (!is_dwelling(party) && !is_entry_point(party)) continue;
      if (which_ == Reseating::stranded && land_.at(party.position)) {
        settle(party, party.position);
      } else {
        homeless.push_back(&party);
      }
    }
    // Towns choose first, and their castles and villages follow them.
    std::ranges::stable_sort(homeless, std::greater(), &Party::rank);
    for (Party* party : homeless) settle(*party, best_seat(*party));
    seat_bridges(homeless.empty(), report);
    return std::move(parties_);
  }

 private:
  struct Move {
    DVec2 from;
    DVec2 by;
  };

  [[noreturn]] void refuse(size_t seated) const {
    fail(ErrorCode::bad_argument,
         "too little land: the largest joined part of the play area has {:.0f} square units, which seat {} of the {} "
         "settlements at {:.3g} units apart; lower the sea, or open passes and fords",
         land_.area(), seated, dwelling_count_, least_room * gap_);
  }

  void fit_layout(std::span<const DVec2> dwellings) {
    std::vector<DVec2> places(seats_.size());
    std::ranges::transform(seats_, places.begin(), &Seat::place);
    const auto [old_middle, old_spread] = spread_of(dwellings);
    const auto [middle, spread] = spread_of(places);
    scale_ = spread / glm::max(old_spread, gap_);
    shift_ = middle - old_middle * scale_;
  }

  // Where it would be if it had moved as its old neighbours did.
  [[nodiscard]] DVec2 wish_of(const Party& party) const {
    DVec2 sum(0);
    double weights = 0.02;  // Far from all of them, it goes its own way.
    for (const Move& move : moves_) {
      const double distance = glm::distance(move.from, party.position) / (2 * gap_);
      const double weight = std::exp(-distance * distance);
      sum += move.by * weight;
      weights += weight;
    }
    return party.position * scale_ + shift_ + sum / weights;
  }

  // Costs are in units of the way from its wish.
  [[nodiscard]] DVec2 best_seat(const Party& party) const {
    const DVec2 wish = wish_of(party);
    const Seat* best = nullptr;
    double least = INFINITY;
    for (const Seat& seat : seats_) {
      double cost = glm::distance(seat.place, wish) + 2 * gap_ * seat.flaw;
      if (is_dwelling(party)) {
        if (seat.to_settlement < least_room * gap_) continue;
        cost += 8 * std::max(0.8 * gap_ - seat.to_settlement, 0.0);
      }
      if (party.rank() == town_rank) cost += 4 * std::max(0.7 * town_gap_ - seat.to_town, 0.0);
      if (cost >= least) continue;
      least = cost;
      best = &seat;
    }
    if (best == nullptr) refuse(seated_);
    return best->place;
  }

  void settle(Party& party, DVec2 place) {
    if (is_dwelling(party)) {
      ++seated_;
      moves_.push_back({party.position, place - (party.position * scale_ + shift_)});
      for (Seat& seat : seats_) {
        const double distance = glm::distance(seat.place, place);
        seat.to_settlement = std::min(seat.to_settlement, distance);
        if (party.rank() == town_rank) seat.to_town = std::min(seat.to_town, distance);
      }
    }
    party.position = place;
  }

  [[nodiscard]] bool stands_at_crossing(const Party& party) const {
    const Numbers near = ground_.triangles_in({Extent::around(party.position, ground_.usual_edge() / 2)});
    return land_.at(party.position) &&
           std::ranges::any_of(near, [&](uint32_t face) { return ground_.code(face) == bridge; });
  }

  // Bridges that are left over stand exactly in another one, where they do not show; on the map that the parties
  // were made for, they stay.
  void seat_bridges(bool is_own_map, Report& report) {
    std::vector<BridgeSite> crossings = crossings_on(ground_, land_);
    const auto nearest = [&](DVec2 place, bool prefers_free) -> BridgeSite& {
      return *std::ranges::min_element(crossings, {}, [&](const BridgeSite& crossing) {
        return std::pair(prefers_free && crossing.is_taken, glm::distance(crossing.place, place));
      });
    };
    std::vector<Party*> adrift;
    for (Party& party : parties_) {
      if (!is_bridge_party(party)) continue;
      if (which_ == Reseating::all || !stands_at_crossing(party)) {
        adrift.push_back(&party);
      } else if (!crossings.empty()) {
        BridgeSite& own = nearest(party.position, false);
        own = {party.position, party.yaw, true};
      }
    }
    size_t spare = 0;
    for (Party* party : adrift) {
      if (crossings.empty()) {
        if (!land_.at(party->position)) party->position = best_seat(*party);
        continue;
      }
      BridgeSite& crossing = nearest(wish_of(*party), true);
      if (crossing.is_taken && is_own_map && land_.at(party->position)) continue;
      spare += crossing.is_taken ? 1 : 0;
      crossing.is_taken = true;
      party->position = crossing.place;
      party->yaw = crossing.yaw;
    }
    if (spare > 0)
      warn(report, "spare_bridges", "{} bridges share a crossing with another, as there are too few", spare);
    if (crossings.empty() && !adrift.empty())
      warn(report, "spare_bridges", "{} bridges stand on land, as the map has no crossing; `rivers` makes some",
           adrift.size());
  }

  static constexpr double least_room = 0.4;  // Of the usual gap.

  const Ground& ground_;
  Mainland land_;
  Reseating which_;
  std::vector<Party> parties_;
  size_t dwelling_count_ = 0;
  size_t seated_ = 0;
  double gap_ = 0;  // Between neighbours in the old layout.
  double town_gap_ = 0;
  DVec2 scale_{1};  // From the old layout to the land.
  DVec2 shift_{0};
  std::vector<Seat> seats_;
  std::vector<Move> moves_;
};

}  // namespace

std::vector<Party> reseated(const Ground& ground, const Module& module, Reseating which, Report& report) {
  return Reseater(ground, module, which).run(report);
}

}  // namespace orogen::mb
