// A level behind the interface that all games share.
#pragma once

#include "games/q3/level.h"
#include "map/map.h"

namespace orogen::q3 {

inline constexpr double default_cell_size = 64;
// The worldspawn key in which a generated map records the size of its cells.
inline constexpr std::string_view cell_size_key = "_orogen_cell_size";

// What the map was opened from.
struct MapSource {
  Path file;             // A BSP or PK3 on disk, or empty.
  ArchiveRef container;  // The PK3 or folder, if that is what was opened.
};

MapRef make_map(LevelRef level, MapSource source, std::optional<double> cell_size);

}  // namespace orogen::q3
