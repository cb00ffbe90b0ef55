// World of Warcraft: a WDT with its tiles, or one ADT alone.
#pragma once

#include "map/game.h"

namespace orogen::wow {

const Game& game();

}  // namespace orogen::wow
