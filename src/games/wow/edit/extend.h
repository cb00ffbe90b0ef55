// Makes a tile whose ground goes on from the edge of another.
#pragma once

#include "games/wow/edit/continent.h"

namespace orogen::wow {

// In the same form as `edge`, whose side or corner that faces `id` is drawn out. The map must have no edits.
TileFiles extended_tile(const Continent& continent, TileId edge, TileId id);

}  // namespace orogen::wow
