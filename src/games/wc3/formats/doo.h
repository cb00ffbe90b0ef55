// war3map.doo and war3mapUnits.doo: where doodads, trees, units and items stand. Every byte is kept.
#pragma once

#include <optional>

#include "core/bytes.h"
#include "core/math.h"

namespace orogen::wc3 {

inline constexpr std::string_view start_location = "sloc";
inline constexpr std::string_view gold_mine = "ngol";
inline constexpr float facing_south = 1.5F * pi;

using FourLetters = std::array<char, 4>;

// One outcome of a roll for an item or a unit.
struct Chance {
  FourLetters id{};
  int percent = 100;
};
// What is dropped on death is one roll of each set.
using ItemSet = std::vector<Chance>;

struct CarriedItem {
  int slot = 0;
  FourLetters id{};
};

struct Ability {
  FourLetters id{};
  int autocast = 0;
  int level = 0;
};

// What only units and items have. -1 stands for the type's usual value.
struct UnitDetails {
  static constexpr float camp_range = -2;

  uint16_t spare = 0;
  int life = -1;  // Percent.
  int mana = -1;
  float acquisition = -1;
  int hero_level = 1;
  std::array<int, 3> attributes{};
  std::vector<CarriedItem> inventory;
  std::vector<Ability> abilities;
  int random_mode = 0;                   // Of a random unit or item: 0 by level, 1 from a group, 2 from a list.
  std::array<int, 2> random_keys{1, 0};  // The level, with an item's class in the top byte; or group and place.
  std::vector<Chance> random_list;
  int color = -1;
  int waygate = -1;  // The region that it leads to.
};

struct Placement {
  static constexpr uint8_t pinned_bit = 4;

  std::string id;
  int variation = 0;
  Vec3 position{0};
  float angle = 0;  // Radians about Z.
  Vec3 scale{1};
  std::string skin;   // Empty for the type's own.
  uint8_t flags = 2;  // Solid and visible.
  int life = 100;     // Percent; doodads only.
  int player = 0;     // Units only, as is gold.
  int gold = 0;
  int serial = 0;
  int item_table = -1;
  std::vector<ItemSet> drops;
  std::shared_ptr<const UnitDetails> unit;  // Null for the usual ones.

  // Its height was set on purpose.
  [[nodiscard]] bool pinned() const { return (flags & pinned_bit) != 0; }
  [[nodiscard]] const UnitDetails& details() const;
};

// A cave or ruined floor that stands in for the terrain's own cells.
struct SpecialDoodad {
  std::string id;
  int variation = 0;
  glm::ivec2 cell{0};  // The south-west one of its footprint.
};

// The form of a placement file.
struct DooLayout {
  int version = 8;
  int subversion = 11;
  bool has_skins = false;           // Patch 1.32 added them with no change of version.
  std::optional<int> tail_version;  // Of the list of special doodads; empty where the file ends before it.
  Bytes trailer;
};

struct Placements {
  std::vector<Placement> placed;
  std::vector<SpecialDoodad> special;
  DooLayout layout;
};

// That of The Frozen Throne if `expansion`, else of Reign of Chaos.
DooLayout classic_layout(bool expansion);

// `has_skins` is what the map's info says; the layout that fits the file wins.
Placements read_doodads(ByteView bytes, std::string_view name, bool has_skins);
Placements read_units(ByteView bytes, std::string_view name, bool has_skins);

Bytes write_doodads(const Placements& doodads);
Bytes write_units(const Placements& units);
// The same in classic_layout().
Bytes write_doodads(Placements doodads, bool expansion);
Bytes write_units(Placements units, bool expansion);

// A hash of all but the type, pose and serial, which is the same in every layout.
size_t traits_of(const Placement& placement);

}  // namespace orogen::wc3
