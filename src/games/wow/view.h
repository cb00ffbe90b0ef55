// Chooses where a streamed map is first seen from.
#pragma once

#include "games/wow/continent.h"

namespace orogen::wow {

struct Glimpse {
  TileId id;
  TileRef tile;
};

// At most four readable tiles: by the WDL, if there is one, those with the most hills and shore, else the central ones.
std::vector<Glimpse> scenic_tiles(const Continent& continent, const Wdl* wdl, Report& report);
// A flyer's view across one of them, over varied ground and with the sun to one side.
Camera flying_camera(std::span<const Glimpse> tiles, const Vec3& to_sun);

}  // namespace orogen::wow
