// A continent behind the interface that all games share.
#pragma once

#include "games/wow/edit/continent.h"

namespace orogen::wow {

MapRef make_map(Continent continent);
// Null for any other map.
const Continent* continent_in(const Map& map);

}  // namespace orogen::wow
