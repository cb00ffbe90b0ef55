// A world map behind the interface that all games share.
#pragma once

#include "map/game.h"

namespace orogen::mb {

MapRef open_map(const Path& path, const Vfs& data, const OpenOptions& options, Report& report);

}  // namespace orogen::mb
