#include "games/wc3/melee/survey.h"

#include "core/parallel.h"
#include "games/wc3/edit/objects.h"
#include "games/wc3/melee/creeps.h"

namespace orogen::wc3 {
namespace {

// Cells a side that nothing walks on. The game adds these to the pathing map when it starts.
double footprint_of(const Piece& piece) {
  if (piece.kind == Piece::Kind::building) return 2;
  if (piece.kind == Piece::Kind::tree) return piece.id.ends_with("tc") ? 0.5 : 1;
  if (piece.kind == Piece::Kind::blocker) return piece.id.ends_with('b') ? 0.5 : 1;
  return 0;
}

Piece::Kind piece_kind(const Object& object) {
  constexpr std::array<std::string_view, 6> blockers{"YTpb", "YTfb", "YTpc", "YTfc", "LTrc", "DTrc"};
  const Record& record = record_of(object);
  if (object.kind == ObjectKind::start) return Piece::Kind::start;
  if (is_tree(object)) return Piece::Kind::tree;
  if (record.list != List::units)
    return std::ranges::count(blockers, object.name) > 0 ? Piece::Kind::blocker : Piece::Kind::ornament;
  if (object.name == gold_mine || is_neutral_building(object.name)) return Piece::Kind::building;
  return record.placement.player == record.most_players ? Piece::Kind::creep : Piece::Kind::ornament;
}

std::optional<double> if_finite(double length) { return length < infinity ? std::optional(length) : std::nullopt; }

}  // namespace

std::vector<Piece> pieces_of(const Version& contents) {
  const GridFrame frame = contents.ground.frame();
  const Extent grid = Extent::of(contents.ground.land.cells());
  std::vector<Piece> pieces;
  const auto add = [&](Piece piece) {
    if (piece.kind != Piece::Kind::ornament && grid.contains(piece.at)) pieces.push_back(std::move(piece));
  };
  // The players' starts count, since protected maps have no start locations among their units.
  const std::vector<Player> players = contents.info ? contents.info->players : std::vector<Player>();
  const std::set<size_t> leavers = leavers_of(contents);
  for (size_t i = 0; i < players.size(); ++i) {
    const Player& player = players[i];
    if (player.plays && !leavers.contains(i) && std::ssize(pieces) < contents.most_players())
      add({Piece::Kind::start, std::string(start_location), frame.to_cell(player.start), player.number});
  }
  for (const Object* object : contents.objects.within(Extent::everywhere())) {
    if (object->kind != ObjectKind::start) add({piece_kind(*object), object->name, frame.to_cell(object->place())});
  }
  return pieces;
}

std::vector<Camp> camps_of(std::span<const Piece> pieces) {
  constexpr double camp_reach = 4;
  std::vector<const Piece*> left;
  for (const Piece& piece : pieces) {
    if (piece.kind == Piece::Kind::creep) left.push_back(&piece);
  }
  std::vector<Camp> camps;
  while (!left.empty()) {
    Camp& camp = camps.emplace_back();
    std::vector<const Piece*> members{left.back()};
    left.pop_back();
    for (size_t i = 0; i < members.size(); ++i) {
      const DVec2 at = members[i]->at;
      const auto near =
          std::ranges::partition(left, [&](const Piece* other) { return glm::distance(other->at, at) > camp_reach; });
      members.insert(members.end(), near.begin(), near.end());
      left.erase(near.begin(), near.end());
      camp.creeps.push_back(at);
      camp.level += creep_level(members[i]->id);
      camp.at += at;
    }
    camp.at /= static_cast<double>(members.size());
  }
  return camps;
}

std::vector<Landmark> landmarks_of(const Version& contents) {
  using Kind = Landmark::Kind;
  std::vector<Landmark> marks;
  const auto add = [&](Kind kind, DVec2 at) {
    marks.push_back({kind, {contents.ground.frame().to_world(at), contents.ground.land.height_at(at)}});
  };
  const std::vector<Piece> pieces = pieces_of(contents);
  for (const Piece& piece : pieces) {
    if (piece.kind == Piece::Kind::start) add(Kind::start, piece.at);
    if (piece.kind == Piece::Kind::building) add(piece.id == gold_mine ? Kind::mine : Kind::shop, piece.at);
  }
  for (const Camp& camp : camps_of(pieces))
    add(camp.level < middling_camp ? Kind::easy_camp
        : camp.level < hard_camp   ? Kind::middling_camp
                                   : Kind::hard_camp,
        camp.at);
  return marks;
}

Footings footings_of(const Version& version) {
  const Samples pathing = current_pathing(version);
  Footings footings{.size = pathing.size};
  for (const uint8_t bits : pathing.bytes) {
    const Footing walked = (bits & path_bit::no_building) != 0 ? Footing::no_building : Footing::free;
    footings.samples.push_back((bits & path_bit::no_walking) != 0 ? Footing::blocked : walked);
  }
  for (const Piece& piece : pieces_of(version)) {
    const auto sample_at = [&](double offset) {
      return glm::clamp(glm::ivec2(glm::round((piece.at + offset) * double{samples_per_cell})), {0, 0}, pathing.size);
    };
    for_each_point(sample_at(-footprint_of(piece) / 2), sample_at(footprint_of(piece) / 2),
                   [&](glm::ivec2 at) { footings.samples[pathing.index(at)] = Footing::occupied; });
  }
  return footings;
}

Survey::Survey(const Ground& ground, const Samples& pathing, std::vector<Piece> pieces)
    : pieces_(std::move(pieces)), blocked_(ground.land.size()), taken_(ground.land.size()) {
  for_each_point({0, 0}, blocked_.size(), [&](glm::ivec2 half) {
    uint8_t bits = 0;
    for (const glm::ivec2 step : cell_corners) bits |= pathing.bytes[pathing.index(half * 2 + step)];
    blocked_.set(half, (bits & path_bit::no_walking) != 0);
    taken_.set(half, (bits & path_bit::no_building) != 0);
  });
  for (const Piece& piece : pieces_) {
    blocked_.stamp(piece.at, footprint_of(piece));
    if (piece.kind == Piece::Kind::building) taken_.stamp(piece.at, piece.id == gold_mine ? 4 : 3);
    if (piece.kind == Piece::Kind::start) starts_.push_back(&piece);
  }
  for (const Piece* start : starts_) {
    const Piece& nearest = *std::ranges::min_element(pieces_, {}, [&](const Piece& piece) {
      return piece.id == gold_mine ? glm::distance(piece.at, start->at) : double{infinity};
    });
    own_mines_.push_back(nearest.id == gold_mine ? &nearest : nullptr);
    const DVec2 place = ground.frame().to_world(start->at);
    measures_.push_back({{place.x, place.y, ground.land.height_at(start->at)}, start->player});
  }
  std::vector<std::optional<Walks>> walks(starts_.size());
  parallel_for(walks.size(), [&](size_t i) { walks[i].emplace(blocked_, starts_[i]->at); });
  for (std::optional<Walks>& one : walks) {
    if (one) walks_.push_back(std::move(*one));
  }
  for (size_t i = 0; i < starts_.size(); ++i) measure(i, measures_[i]);
}

void Survey::measure(size_t start, StartMeasures& measures) const {
  const Walks& walks = walks_[start];
  const DVec2 at = starts_[start]->at;
  double expansion = infinity;
  double rival = infinity;
  for (const Piece& piece : pieces_) {
    if (piece.kind == Piece::Kind::tree && glm::distance(piece.at, at) <= base_reach) ++measures.trees;
    if (piece.kind == Piece::Kind::start && &piece != starts_[start]) rival = std::min(rival, walks.to(piece.at, 1));
    if (piece.id == gold_mine && !is_own_mine(piece)) expansion = std::min(expansion, walks.to(piece.at, 2));
  }
  if (own_mines_[start] != nullptr) measures.mine = if_finite(walks.to(own_mines_[start]->at, 2));
  measures.expansion = if_finite(expansion);
  measures.rival = if_finite(rival);
  const auto [first, end] = blocked_.around(at, base_reach);
  for_each_point(first, end, [&](glm::ivec2 half) {
    const bool is_near =
        glm::distance(HalfCells::middle(half), at) <= base_reach && walks.to_half(half) <= 2 * base_reach;
    if (is_near && !taken_.at(half)) measures.buildable += 0.25;
  });
}

bool Survey::is_reached(DVec2 place) const {
  return std::ranges::any_of(walks_, [&](const Walks& from) { return from.to(place, 2) < infinity; });
}

bool Survey::has_room_for_hall(DVec2 place) const {
  bool is_free = true;
  const auto [first, end] = blocked_.around(place, 1.9);
  for_each_point(first, end, [&](glm::ivec2 half) { is_free = is_free && !blocked_.at(half) && !taken_.at(half); });
  return is_free;
}

std::vector<Unfairness> unfairness_of(std::span<const StartMeasures> starts) {
  struct Measure {
    std::string_view name;
    double tolerance;  // Of the greatest value.
    bool is_more_better;
    double (*of)(const StartMeasures& start);
  };
  static constexpr std::array<Measure, 5> measures{{
      {"the walk to their gold mine", 0.1, false, [](const StartMeasures& s) { return s.mine.value_or(infinity); }},
      {"the trees within 12 cells", 0.2, true, [](const StartMeasures& s) -> double { return s.trees; }},
      {"the cells to build on", 0.2, true, [](const StartMeasures& s) { return s.buildable; }},
      {"the walk to an expansion", 0.15, false, [](const StartMeasures& s) { return s.expansion.value_or(infinity); }},
      {"the walk to a rival", 0.1, true, [](const StartMeasures& s) { return s.rival.value_or(infinity); }},
  }};
  std::vector<Unfairness> found;
  if (starts.empty()) return found;
  for (const Measure& measure : measures) {
    const auto [least, most] = std::ranges::minmax_element(starts, {}, measure.of);
    const double gap = measure.of(*least) == measure.of(*most) ? 0 : 1 - measure.of(*least) / measure.of(*most);
    if (gap <= measure.tolerance) continue;
    const auto told = [&](const StartMeasures& start) {
      const double value = measure.of(start);
      return fmt::format("{} for player {}",
                         value < infinity ? fmt::format("{:.4g}", std::round(value * 10) / 10) : "no way",
                         int64_t{start.player} + 1);
    };
    found.push_back({static_cast<size_t>((measure.is_more_better ? least : most) - starts.begin()),
                     gap / measure.tolerance,
                     fmt::format("the starts differ by {:.0f}% in {}: {}, {}; ladder maps keep within {:.0f}%",
                                 gap * 100, measure.name, told(*least), told(*most), measure.tolerance * 100)});
  }
  return found;
}

}  // namespace orogen::wc3
