// Warcraft III's row of the table of games.
#pragma once

#include "map/game.h"

namespace orogen::wc3 {

const Game& game();

}  // namespace orogen::wc3
