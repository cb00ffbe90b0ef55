// A world map behind the interface that all games share.
#pragma once

#include "games/mb/edit/reseat.h"
#include "map/game.h"

namespace orogen::mb {

MapRef open_map(const Path& path, const Vfs& data, const OpenOptions& options, Report& report);

// Throws Error(unsupported) for a map that was not opened from a file.
MapRef with_parties_reseated(const Map& map, Reseating which, Report& report);

}  // namespace orogen::mb
