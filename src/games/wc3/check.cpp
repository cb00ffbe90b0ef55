#include "games/wc3/check.h"

#include "core/text.h"
#include "games/wc3/edit/objects.h"
#include "games/wc3/edit/pathing.h"
#include "games/wc3/faults.h"
#include "games/wc3/melee/survey.h"
#include "kit/findings.h"

namespace orogen::wc3 {
namespace {

constexpr size_t findings_per_code = 10;
constexpr size_t cells_under_a_doodad = 4;  // Its own pathing can differ from the ground's.

class Checker {
 public:
  explicit Checker(const Version& version)
      : version_(version), document_(*version.document), ground_(version.ground.focused()), land_(ground_.land) {}

  // Protected maps damage on purpose what only the editor reads, or cut short what the game reads only the start of.
  void check_members() {
    for (const auto& [name, cause] : document_.damage) {
      const bool needed = name == member::doodads || name == member::pathing;
      add({needed ? Severity::error : Severity::warning, "bad_side_file", cause,
           "Restore it from a backup, or save the map in the World Editor."},
          name, std::nullopt);
    }
    const auto has = [&](std::string_view name) { return document_.archive->contains(name); };
    if (document_.form != Form::archive && document_.form != Form::nested) return;
    const bool scripted = std::ranges::any_of(member::scripts, has);
    for (const std::string_view name : {member::info, std::string_view("war3map.j")}) {
      if (name == member::info ? has(name) : scripted) continue;
      add({Severity::warning, "missing_member",
           fmt::format("the map has no {}, without which it cannot be played", name),
           "Save the map in the World Editor."},
          name, std::nullopt);
    }
  }

  void check_tiles() {
    if (const char tileset = land_.terrain().tileset; find_tileset(tileset) == nullptr) {
      add({Severity::warning, "unknown_tile", fmt::format("the tileset '{}' is not one of the game's", tileset),
           "Choose a tileset in the World Editor."},
          member::terrain, std::nullopt);
    }
    std::set<int> seen;
    for_each_corner(land_.cells(), [&](glm::ivec2 at) {
      const int index = land_.corner(at).tile();
      const bool is_listed = index < std::ssize(land_.terrain().ground_tiles);
      if ((is_listed && ground_.tile(at).known) || !seen.insert(index).second) return;
      add({Severity::warning, "unknown_tile",
           is_listed ? fmt::format("the ground tile '{}' is not one of the game's", ground_.tile(at).id)
                     : fmt::format("the ground uses tile {}, but the map lists {}", index + 1,
                                   land_.terrain().ground_tiles.size()),
           "Paint it with a tile of the tileset, or import a TerrainArt\\Terrain.slk that has it."},
          member::terrain, at);
    });
  }

  void check_cliffs() {
    std::set<std::string> seen;
    for_each_cell(land_.cells(), [&](glm::ivec2 cell) {
      if (land_.kind(cell) == CellKind::level) return;
      const auto [low, high] = std::ranges::minmax(land_.layers(cell));
      const Vec2 middle = Vec2(cell) + 0.5F;
      if (high - low > 2) {
        add({Severity::error, "illegal_cliff",
             fmt::format("a cliff is {} layers high in one cell; the game has models for 2, and leaves a hole",
                         high - low),
             "Add a terrace, so that neighbouring corners differ by at most two layers."},
            member::terrain, middle);
      }
      const CliffType& type = listed(ground_.cliffs(), land_.cliff_index(cell));
      if (!type.known && seen.insert(type.id).second) {
        add({Severity::warning, "unknown_tile", fmt::format("the cliff type '{}' is not one of the game's", type.id),
             "Repaint the cliff with a type of the tileset."},
            member::terrain, middle);
      }
    });
  }

  void check_doodads() {
    for (const Object* doodad : version_.objects.within(Extent::everywhere())) {
      const Record& record = record_of(*doodad);
      if (record.list != List::doodads) continue;
      const Vec3 position = position_of(*doodad, ground_);
      const Vec2 point = land_.terrain().to_cell(position);
      if (record.placement.pinned() || !land_.is_ground(land_.cell_at(point))) continue;
      const float gap = position.z - land_.height_at(point);
      const bool floats = gap > cell_size / 2 + std::max(ground_.depth_at(point), 0.0F);
      if (!floats && !(gap < -cell_size)) continue;
      add({Severity::warning, floats ? "floating_doodad" : "buried_doodad",
           fmt::format("doodad '{}' is {:.0f} units {} the ground", doodad->name, std::abs(gap),
                       floats ? "above" : "under"),
           "Unless that is meant, select it in the World Editor and choose Reset Fixed Object Heights."},
          member::doodads, point);
      findings_.back().position = {position.x, position.y, position.z};
    }
  }

  // Returns the pathing that the game would use.
  Samples check_pathing() {
    constexpr std::string_view fix = "Save the map in the World Editor, which bakes the pathing again.";
    const Follower* follower = version_.follower(member::pathing);
    if (follower == nullptr) return bake_pathing(ground_);
    std::optional<Samples> stored;
    try {
      stored = followed_pathing(*follower, version_);
    } catch (const Error& error) {
      add({Severity::error, "stale_pathing", error.what(), std::string(fix)}, member::pathing, std::nullopt);
      return bake_pathing(ground_);
    }
    std::vector<glm::ivec2> stale;
    for_each_cell(land_.cells(), [&](glm::ivec2 cell) {
      if (contradicts(stored->bytes[stored->index(cell * samples_per_cell + 2)], cell)) stale.push_back(cell);
    });
    if (stale.size() > cells_under_a_doodad) {
      add({Severity::warning, "stale_pathing",
           fmt::format("in {} cells the pathing has water where the ground is dry, or a way over deep water or a cliff",
                       stale.size()),
           std::string(fix)},
          member::pathing, Vec2(stale[stale.size() / 2]) + 0.5F);
    }
    return *stored;
  }

  void check_starts(const Samples& pathing) {
    // In other games than melee, a start location only places the camera.
    if (!version_.info || (version_.info->flags & W3i::melee_flag) == 0) return;
    const std::vector<uint32_t> areas =
        label_areas(pathing.size, [&](size_t i) { return (pathing.bytes[i] & path_bit::no_walking) == 0; });
    std::optional<std::pair<int, uint32_t>> first;
    for (const Player& player : version_.info->players) {
      if (!player.plays) continue;
      const Vec2 point = land_.terrain().to_cell(player.start);
      const uint32_t area = areas[pathing.index({floor_within(point.x * samples_per_cell, 0, pathing.size.x - 1),
                                                 floor_within(point.y * samples_per_cell, 0, pathing.size.y - 1)})];
      const int64_t number = int64_t{player.number} + 1;
      if (area == 0) {
        add({Severity::error, "blocked_start", fmt::format("player {} starts where nothing can walk", number),
             "Move the start location onto open land."},
            member::info, point);
      } else if (!first) {
        first = {number, area};
      } else if (area != first->second) {
        add({Severity::warning, "unreachable_start",
             fmt::format("no way on foot leads from player {} to player {}", first->first, number),
             "Unless this is an island map, join them with a ramp, a ford or a bridge."},
            member::info, point);
      }
    }
  }

  void check_fairness(const Samples& pathing) {
    if (!is_melee(version_)) return;
    const Survey survey(ground_, pathing, pieces_of(version_));
    const std::vector<StartMeasures>& starts = survey.measures();
    for (const Unfairness& gap : unfairness_of(starts)) {
      add({Severity::warning, "unfair_start", gap.message,
           "Give the worse start what the better has, or make the map symmetric."},
          member::units, land_.terrain().to_cell({starts[gap.worst].position[0], starts[gap.worst].position[1]}));
    }
    const auto says = [&](std::string_view code) { return std::ranges::count(findings_, code, &Finding::code) > 0; };
    const bool is_told = says("blocked_start") || says("unreachable_start");
    for (const StartMeasures& start : starts) {
      if (start.rival || starts.size() < 2 || is_told) continue;
      add({Severity::warning, "walled_in_start",
           fmt::format("trees or buildings bar every way from player {} to the others", int64_t{start.player} + 1),
           "Clear a way at least two cells wide."},
          member::doodads, land_.terrain().to_cell({start.position[0], start.position[1]}));
    }
    for (size_t i = 0; i < starts.size(); ++i) {
      const Piece* mine = survey.own_mine(i);
      if (mine == nullptr || starts[i].mine) continue;
      add({Severity::warning, "unreachable_mine",
           fmt::format("no way on foot leads from player {} to its gold mine", int64_t{starts[i].player} + 1),
           "Open a way."},
          member::units, mine->at);
    }
    for (const Piece& piece : survey.pieces()) {
      if (piece.id != gold_mine || starts.empty() || survey.is_own_mine(piece) || survey.is_reached(piece.at)) continue;
      // Many maps have mines on islands or behind trees.
      add({Severity::note, "unreachable_mine", "no way on foot leads from any start to this gold mine",
           "Unless it is meant to be flown or cut through to, open a way."},
          member::units, piece.at);
    }
  }

  void check_limits() {
    const auto report = [&](Severity severity, const char* code, const std::vector<glm::ivec2>& corners,
                            std::string_view what, const char* fix) {
      if (corners.empty()) return;
      add({severity, code, fmt::format("at {} corners {}", corners.size(), what), fix}, member::terrain,
          corners[corners.size() / 2]);
    };
    report(Severity::warning, "hanging_water", hanging_water(ground_, {Extent::everywhere()}),
           "water ends in the air, above dry ground", "Flood the low ground beside it, raise a bank, or dry it.");
    report(Severity::note, "steep_ground", steep_corners(land_),
           "the ground is steeper than the 50 degrees that the World Editor's brushes allow",
           "The game takes it, but the editor evens out what its brushes touch. Smooth it, or terrace it.");
    report(Severity::note, "extreme_height", extreme_corners(ground_),
           "the relief is outside the -128 to 1536 units that the World Editor's brushes allow",
           "The game takes it, but the editor clamps what its brushes touch. Terrace it, or scale the heights.");
    if (const size_t count = doodad_count(version_); count > most_editor_doodads) {
      add({Severity::note, "many_doodads", too_many_doodads(count),
           "Remove some, unless the map is for a later patch."},
          member::doodads, std::nullopt);
    }
  }

  std::vector<Finding> take() { return first_of_each_code(std::move(findings_), findings_per_code); }

 private:
  void add(Finding finding, std::string_view file, std::optional<Vec2> point) {
    finding.file = file;
    if (point) {
      const Vec2 world = land_.terrain().to_world(*point);
      finding.position = {world.x, world.y, land_.height_at(*point)};
    }
    findings_.push_back(std::move(finding));
  }

  // Only what no rounding could explain.
  [[nodiscard]] bool contradicts(uint8_t sample, glm::ivec2 cell) const {
    const bool walkable = (sample & path_bit::no_walking) == 0;
    if ((sample & (path_bit::not_water | path_bit::no_building)) == 0) return false;  // A doodad cleared it.
    if (!land_.is_ground(cell)) {
      const auto is_ramp = [&](glm::ivec2 step) { return land_.corner(cell + step).ramp(); };
      return walkable && std::ranges::none_of(cell_corners, is_ramp) && !is_near_special_doodad(cell);
    }
    float least = infinity;
    float most = -infinity;
    for (const glm::ivec2 step : cell_corners) {
      least = std::min(least, ground_.depth(cell + step));
      most = std::max(most, ground_.depth(cell + step));
    }
    return (walkable && least > wading_depth + 32) || ((sample & path_bit::not_water) == 0 && most <= 0);
  }

  [[nodiscard]] bool is_near_special_doodad(glm::ivec2 cell) const {
    return std::ranges::any_of(*version_.caves, [&](const SpecialDoodad& special) {
      return glm::length(Vec2(cell) - Vec2(special.cell) - 2.0F) < 4;
    });
  }

  const Version& version_;
  const Document& document_;
  Ground ground_;
  const Landform& land_;
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> check_map(const Version& version) {
  Checker checker(version);
  checker.check_members();
  checker.check_tiles();
  checker.check_cliffs();
  checker.check_doodads();
  const Samples pathing = checker.check_pathing();
  checker.check_starts(pathing);
  checker.check_fairness(pathing);
  checker.check_limits();
  return checker.take();
}

}  // namespace orogen::wc3
