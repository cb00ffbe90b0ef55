// Miniatures of our own that stand for the game's map icons. Each stands on the origin, on deep foundations.
#pragma once

#include "scene/model.h"

namespace orogen::mb {

// `rank` is a Party's: 1 is a village, 2 a castle and 3 a town.
ModelRef settlement_model(int rank, int variation);
// From x = -1 to 1.
ModelRef bridge_model();

}  // namespace orogen::mb
