// war3map.doo and war3mapUnits.doo: where doodads, trees, units and items stand.
#pragma once

#include <optional>

#include "core/bytes.h"
#include "core/math.h"

namespace orogen::wc3 {

struct Placement {
  std::string id;
  int variation = 0;
  Vec3 position{0};
  float angle = 0;  // Radians about Z.
  Vec3 scale{1};
  bool pinned = false;  // Its height was set on purpose.
  int life = 100;       // Percent; doodads only.
  int player = 0;       // Units only, as is gold.
  int gold = 0;
  int serial = 0;
  size_t z_offset = 0;  // Where the file holds position.z, so that it can be patched.
};

// A cave or ruined floor that stands in for the terrain's own cells.
struct SpecialDoodad {
  std::string id;
  int variation = 0;
  glm::ivec2 cell{0};  // The south-west one of its footprint.
};

struct Placements {
  std::vector<Placement> placed;
  std::vector<SpecialDoodad> special;
};

// Patch 1.32 added a skin id to each record with no change of version. `has_skins` is what the map's info says; the
// layout that fits the file wins.
Placements read_doodads(ByteView bytes, std::string_view name, bool has_skins);
Placements read_units(ByteView bytes, std::string_view name, bool has_skins);

// In the layout of The Frozen Throne if `expansion`, else of Reign of Chaos.
Bytes write_doodads(const Placements& doodads, bool expansion);
Bytes write_units(const Placements& units, bool expansion);

}  // namespace orogen::wc3
