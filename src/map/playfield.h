// What a Map also is in a game whose players start from bases.
#pragma once

#include "map/map.h"
#include "orogen/starts.h"

namespace orogen {

// A place that players contend for.
struct Landmark {
  enum class Kind { start, mine, shop, easy_camp, middling_camp, hard_camp };
  static constexpr size_t kinds = 6;

  Kind kind = Kind::start;
  DVec3 position{0};  // In the game's own axes and units.
};

enum class Footing : uint8_t { unknown, free, no_building, blocked, occupied };  // The last by a tree or a building.

// Samples that cover a map evenly, row by row from the south-west.
struct Footings {
  glm::ivec2 size{0};
  std::vector<Footing> samples;
};

class Playfield {
 public:
  virtual ~Playfield() = default;

  // Empty unless it is a melee map.
  [[nodiscard]] virtual std::vector<StartMeasures> starts(Report& report) const = 0;
  [[nodiscard]] virtual std::vector<Landmark> landmarks(Report& report) const = 0;
  [[nodiscard]] virtual Footings footings(Report& report) const = 0;
  // Of a draft: what Game::create decides last is to be the same on each of these copies, which are motions of cells.
  [[nodiscard]] virtual MapRef with_symmetry(std::vector<Motion> copies) const = 0;
  // As ShapeOptions::tileset names it; empty if it is none of the game's.
  [[nodiscard]] virtual std::string tileset() const = 0;
  [[nodiscard]] virtual MapRef with_tileset(std::string_view name, Report& report) const = 0;
};

// Null for a map of another kind of game.
inline const Playfield* playfield_of(const Map& map) { return dynamic_cast<const Playfield*>(&map); }

}  // namespace orogen
