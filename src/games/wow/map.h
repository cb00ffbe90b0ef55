// A continent behind the interface that all games share.
#pragma once

#include "games/wow/edit/continent.h"

namespace orogen::wow {

MapRef make_map(Continent continent);

}  // namespace orogen::wow
