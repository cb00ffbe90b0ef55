// Quake 3, OpenArena, Warsow and their kin.
#pragma once

#include "map/game.h"

namespace orogen::q3 {

const Game& game();

}  // namespace orogen::q3
