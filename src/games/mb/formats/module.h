// The files beside map.txt: parties.txt, and the play area in module.ini.
#pragma once

#include <memory>

#include "core/files.h"
#include "core/math.h"
#include "orogen/options.h"

namespace orogen::mb {

struct Party {
  std::string id;    // A repeat of an earlier one ends in #2, #3 and so on.
  std::string name;  // As a label shows it.
  uint64_t flags = 0;
  DVec2 position{0};
  double yaw = 0;     // Its bearing, in degrees from 0 up to 360.
  size_t number = 0;  // In the file, from 0.
  size_t line = 0;

  // Static and not disabled.
  [[nodiscard]] bool is_settlement() const { return (flags & 0x500) == 0x400; }
  // 3 for a town, 2 for a castle, 1 for a village and 0 for what has no label.
  [[nodiscard]] int rank() const;

  bool operator==(const Party&) const = default;
};

// Any angle as a Party keeps it. It is rounded, so that turns add up exactly.
double party_yaw(double degrees);

std::vector<Party> read_parties(ByteView bytes, std::string_view name);
// The file that `parties` were read from, with only the positions and bearings that differ written anew.
Bytes patch_parties(ByteView bytes, std::span<const Party> parties);

// Empty unless all four bounds are given.
std::optional<Area> read_play_area(ByteView module_ini);
// The key of a bound that has no number, where another has one.
std::optional<std::string_view> missing_bound(ByteView module_ini);
Bytes patch_play_area(ByteView module_ini, const Area& area);

inline constexpr Area stock_play_area{-180, -145, 180, 145};

// As it was when the map was opened.
struct ModuleFile {
  Path name;  // In the case that it has.
  Bytes bytes;
};

struct Module {
  std::vector<Party> parties;
  std::optional<Area> play_area;
  std::string damage;                              // Why a file could not be read.
  std::shared_ptr<const ModuleFile> parties_file;  // Either may be null.
  std::shared_ptr<const ModuleFile> settings_file;
};
using ModuleRef = std::shared_ptr<const Module>;

// Either file may be absent or damaged.
Module read_module(const Path& folder);

}  // namespace orogen::mb
