// Mount&Blade: a world map as map.txt, as the module folder that holds it, or as OBJ.
// Saving to a path that ends in .obj writes the map's own mesh, in the axes that it was opened with.
#pragma once

#include "games/game.h"

namespace orogen::mb {

const Game& game();

}  // namespace orogen::mb
