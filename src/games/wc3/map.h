// A Warcraft III map behind the game-neutral interface.
#pragma once

#include "games/wc3/edit/version.h"
#include "map/map.h"

namespace orogen::wc3 {

MapRef make_map(Version version);
// Null for a map of another game. It lives as long as the map.
const Version* version_of(const Map& map);

}  // namespace orogen::wc3
