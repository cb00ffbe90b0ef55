// Finds liquid that ends in the air, above its banks.
#pragma once

#include "games/wow/formats/adt.h"
#include "orogen/results.h"

namespace orogen::wow {

// Adds one finding at most. A tile's own outline is left out, since the liquid may go on in the next.
void check_banks(const Tile& tile, TileId id, const std::string& file, std::vector<Finding>& findings);

}  // namespace orogen::wow
