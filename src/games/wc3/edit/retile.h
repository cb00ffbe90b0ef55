// Gives a map another tileset.
#pragma once

#include "games/wc3/edit/version.h"

namespace orogen::wc3 {

// Tiles, cliffs and stock trees become their nearest kin. Heights, the water's surface and where one can build stay,
// as far as the tileset has tiles for that.
Version retiled_version(const Version& before, const Tileset& tileset, Report& report);

// The same terrain under another header, with each corner's tile at the place that `places` gives for its old one.
void relist_tiles(Ground& ground, W3eHeader header, std::span<const int> places, std::shared_ptr<const Assets> assets,
                  Report& report);

}  // namespace orogen::wc3
