// The files beside map.txt: parties.txt, and the play area in module.ini.
#pragma once

#include "core/files.h"
#include "core/math.h"
#include "orogen/options.h"

namespace orogen::mb {

struct Party {
  std::string id;
  std::string name;  // As a label shows it.
  uint64_t flags = 0;
  DVec2 position{0};
  double bearing = 0;  // Radians.
  size_t line = 0;

  // Static and not disabled.
  [[nodiscard]] bool is_settlement() const { return (flags & 0x500) == 0x400; }
  // 3 for a town, 2 for a castle, 1 for a village and 0 for what has no label.
  [[nodiscard]] int rank() const;
};

std::vector<Party> read_parties(ByteView bytes, std::string_view name);
// Empty unless all four bounds are given.
std::optional<Area> read_play_area(ByteView module_ini);

inline constexpr Area stock_play_area{-180, -145, 180, 145};

struct Module {
  std::vector<Party> parties;
  std::optional<Area> play_area;
  std::string damage;  // Why a file could not be read.
};

// Either file may be absent or damaged.
Module read_module(const Path& folder);

}  // namespace orogen::mb
