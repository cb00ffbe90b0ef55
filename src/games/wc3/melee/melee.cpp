#include "games/wc3/melee/melee.h"

#include "games/wc3/create/members.h"
#include "games/wc3/edit/objects.h"
#include "games/wc3/melee/furnish.h"
#include "games/wc3/melee/sculpt.h"
#include "games/wc3/melee/survey.h"

namespace orogen::wc3 {
namespace {

struct Candidate {
  Layout layout;
  Zones zones;
  Ground ground;
  std::vector<Placement> doodads;
  std::vector<Placement> units;
};

std::vector<Piece> pieces_in(const Candidate& candidate) {
  std::vector<Piece> pieces;
  const GridFrame frame = candidate.ground.frame();
  for (const Placement& unit : candidate.units) {
    const Piece::Kind other = unit.player == creep_owner ? Piece::Kind::creep : Piece::Kind::building;
    pieces.push_back(
        {unit.id == start_location ? Piece::Kind::start : other, unit.id, frame.to_cell(unit.position), unit.player});
  }
  for (const Placement& tree : candidate.doodads)
    pieces.push_back({Piece::Kind::tree, tree.id, frame.to_cell(tree.position)});
  return pieces;
}

// Holds a candidate to the measures of ladder maps.
class Verdict {
 public:
  Verdict(const Arena& arena, const Candidate& candidate) {
    const Samples pathing = bake_pathing(candidate.ground);
    const Survey survey(candidate.ground, pathing, pieces_in(candidate));
    for (const Unfairness& gap : unfairness_of(survey.measures())) flaw_ = gap.message;
    for (const Piece& piece : survey.pieces()) {
      if (piece.kind == Piece::Kind::tree) continue;
      const bool stands =
          (pathing.bytes[pathing.index(piece.at * double{samples_per_cell})] & path_bit::no_walking) == 0;
      if (!stands || !(survey.walks()[0].to(piece.at, 2) < infinity)) flaw_ = "a mine, shop or camp cannot be reached";
    }
    for (const Site& site : candidate.layout.sites) {
      if (site.has_hall() && !survey.has_room_for_hall(site.at)) flaw_ = "a mine has no room for a hall";
    }
    const std::vector<Camp> camps = camps_of(survey.pieces());
    for (int player = 0; player < arena.players; ++player) judge_start(arena, candidate.layout, survey, camps, player);
    expect("the number of camps", static_cast<double>(camps.size()), arena.players == 2 ? 16 : 20, infinity);
    judge_ground(arena, candidate, survey);
  }

  // Empty if it is fair and whole.
  [[nodiscard]] const std::string& flaw() const { return flaw_; }
  // The measures in which it is unlike ladder maps.
  [[nodiscard]] const std::set<std::string_view>& oddities() const { return oddities_; }

 private:
  void expect(std::string_view what, double value, double low, double high) {
    if (!(value >= low && value <= high)) oddities_.insert(what);
  }

  void judge_start(const Arena& arena, const Layout& layout, const Survey& survey, std::span<const Camp> camps,
                   int player) {
    const StartMeasures& start = survey.measures()[player];
    const Walks& walks = survey.walks()[player];
    expect("the walk to the mine", start.mine.value_or(0), 5.6, 6.9);
    expect("the trees of a base", start.trees, 115, 225);
    expect("the room of a base", start.buildable, 190, 325);
    expect("the walk to an expansion", start.expansion.value_or(0), 26, 55);
    expect("the walk to a rival", start.rival.value_or(0), arena.players == 2 ? 72 : 41,
           arena.players == 2 ? 128 : 108);
    double nearest_tree = infinity;
    for (const Piece& piece : survey.pieces()) {
      if (piece.kind == Piece::Kind::tree)
        nearest_tree = std::min(nearest_tree, glm::distance(piece.at, layout.sites[player].at));
    }
    expect("the nearest tree", nearest_tree, 3.6, 6.45);
    double nearest_camp = infinity;
    for (const Camp& camp : camps) nearest_camp = std::min(nearest_camp, walks.to(camp.at, 2));
    expect("the walk to a camp", nearest_camp, 14, 36);
    for (const Site& site : layout.sites) {
      if (site.building == gold_mine && site.level > 20)
        expect("the guard of the nearest expansion", walks.to(site.building_place(), 2),
               start.expansion.value_or(0) + 1, infinity);
    }
  }

  void judge_ground(const Arena& arena, const Candidate& candidate, const Survey& survey) {
    const Landform land = candidate.ground.land.focused();
    double reached = 0;
    double high = 0;
    double sloping = 0;
    for_each_point({0, 0}, land.size() * 2, [&](glm::ivec2 half) {
      if (!(survey.walks()[0].to_half(half) < infinity)) return;
      reached += 0.25;
      const bool is_slope = land.kind(half / 2) == CellKind::slope;
      sloping += is_slope ? 0.25 : 0;
      high += !is_slope && land.corner(half / 2).layer() > 2 ? 0.25 : 0;
    });
    expect("high ground", high, 105, reached - 200);
    expect("ramps", sloping, 2.0 * arena.players, infinity);
    if (arena.keeps_land()) return;
    expect("open ground", reached / arena.playable_cells(), 0.36, 0.66);
    expect("woods", static_cast<double>(candidate.doodads.size()) / arena.playable_cells(), 0.125, 0.65);
  }

  std::string flaw_;
  std::set<std::string_view> oddities_;
};

Candidate best_candidate(const Ground& old, const Arena& arena, uint64_t seed, Report& report) {
  constexpr int most_draws = 600;
  constexpr int most_surveys = 60;
  std::optional<Candidate> best;
  std::set<std::string_view> oddities;
  std::string flaw = "its bases, mines and camps do not fit";
  int surveys = 0;
  for (int draw = 0; draw < most_draws && surveys < most_surveys && !(best && oddities.empty()); ++draw) {
    report.progress("Laying out", static_cast<double>(draw) / most_draws);
    Dice dice(seed, draw + 1);
    std::optional<Layout> layout = draw_layout(arena, draw, dice);
    if (!layout) continue;
    Zones zones = draw_zones(arena, *layout, dice);
    if (!has_second_way(arena, *layout, zones)) continue;
    const Ground ground = sculpted_ground(old, arena, *layout, zones, report).focused();
    std::vector<Placement> trees = melee_trees(ground, arena, zones);
    std::vector<Placement> units = melee_units(ground, *layout, dice);
    Candidate candidate{std::move(*layout), std::move(zones), ground, std::move(trees), std::move(units)};
    const Verdict verdict(arena, candidate);
    ++surveys;
    if (!verdict.flaw().empty()) {
      flaw = verdict.flaw();
    } else if (!best || verdict.oddities().size() < oddities.size()) {
      best = std::move(candidate);
      oddities = verdict.oddities();
    }
  }
  if (!best) {
    fail(ErrorCode::bad_argument,
         "no fair layout for {} players was found on this land: {}; try a larger map or another seed", arena.players,
         flaw);
  }
  if (!oddities.empty())
    warn(report, "unusual_layout", "the map is fair, but unlike ladder maps in {}", fmt::join(oddities, ", "));
  return std::move(*best);
}

void warn_of_reshaping(const Ground& unfocused, const Ground& now, const Arena& arena, Report& report) {
  const Ground old = unfocused.focused();
  double moved = 0;
  double dried = 0;
  double flooded = 0;
  float most = 0;
  bool was_level = true;
  const glm::ivec2 margin(arena.margins.left, arena.margins.bottom);
  for_each_point(margin, old.land.size() - margin, [&](glm::ivec2 at) {
    const float change = std::abs(now.land.height(at) - old.land.height(at)) / cell_size;
    most = std::max(most, change);
    moved += change > 1.25F ? 1 : 0;  // More than a plateau's own cliff.
    dried += old.depth(at) > 0 && now.depth(at) <= 0 ? 1 : 0;
    flooded += old.depth(at) <= 0 && now.depth(at) > 0 ? 1 : 0;
    was_level = was_level && !arena.keeps_land() && old.depth(at) <= 0;
  });
  const double percent = 100 / arena.playable_cells();
  if (was_level || (moved + dried + flooded) * percent < 5) return;
  warn(report, "reshaped",
       "to be fair the land was reshaped: {:.0f}% of the playable area rose or sank by over a cell ({:.1f} at most), "
       "{:.0f}% was raised from the water and {:.0f}% flooded",
       moved * percent, most, dried * percent, flooded * percent);
}

Placements numbered(std::vector<Placement> placed) {
  for (size_t i = 0; i < placed.size(); ++i) placed[i].serial = static_cast<int>(i);
  return {.placed = std::move(placed)};
}

}  // namespace

Version melee_version(const Version& old, const MeleeWish& wish, Report& report) {
  if (old.document->form == Form::terrain_file)
    fail(ErrorCode::unsupported, "a terrain file holds no players or units; `convert` it to a .w3x with this step");
  const Arena arena(old.ground, wish.players, wish.symmetry, wish.seed);
  Candidate made = best_candidate(old.ground, arena, wish.seed, report);
  Dice dice(wish.seed, -1);
  std::ranges::move(melee_ornaments(made.ground, arena, made.zones, dice), std::back_inserter(made.doodads));
  warn_of_reshaping(old.ground, made.ground, arena, report);
  if (3 * arena.playable_cells() < arena.cells.width * arena.cells.height) {
    warn(report, "wide_margins", "{} players fill only {:g}x{:g} of the {}x{} cells, so the rest is margin",
         wish.players, 2 * arena.half.x, 2 * arena.half.y, arena.cells.width, arena.cells.height);
  }

  W3i info = blank_info(made.ground.land.terrain(), arena.margins);
  info.description = fmt::format("A melee map for {} players, made with Orogen.", wish.players);
  info.suggested_players = wish.players == 2 ? "1v1" : std::to_string(wish.players);
  for (int player = 0; player < wish.players; ++player)
    info.players.push_back({.number = player, .start = made.units[player].position});
  if (!old.is_draft()) {
    info.name = old.members->title;
    info.author = old.info ? old.info->author : "";
  }
  Version version{{made.ground}, old.document, old.members};
  version.info = std::make_shared<W3i>(std::move(info));
  version.is_laid_out = true;
  take_placements(version, numbered(std::move(made.doodads)), numbered(std::move(made.units)), report);
  if (!old.is_draft()) {
    renew_members(version);
    warn(report, "lost", "melee replaced the map's {} objects, and its players, script, triggers, regions and cameras",
         old.objects.size());
  } else if (old.objects.size() > 0) {
    warn(report, "lost", "melee replaced the {} objects that earlier steps placed", old.objects.size());
  }
  return version;
}

}  // namespace orogen::wc3
