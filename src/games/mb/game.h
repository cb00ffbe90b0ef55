// Mount&Blade: a world map as map.txt, as the module folder that holds it, or as OBJ.

#pragma once

#include "map/game.h"

namespace orogen::mb {

const Game& game();

}  // namespace orogen::mb
