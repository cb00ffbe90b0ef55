// Chooses where a streamed map is first seen from.
#pragma once

#include "games/wow/edit/continent.h"

namespace orogen::wow {

struct Glimpse {
  TileId id;
  TileRef tile;
};

// At most four readable tiles: by the WDL, if there is one, those with the most hills and shore, else the central ones.
std::vector<Glimpse> scenic_tiles(const Continent& continent, const Wdl* wdl, Report& report);
// An island is seen from low down, against the horizon, and a block of land whole.
Camera whole_map_camera(std::span<const Glimpse> tiles, const Box& bounds, std::optional<float> sea_level);
// A flyer's view across one of them, over varied ground and with the sun to one side.
Camera flying_camera(std::span<const Glimpse> tiles, const Vec3& to_sun);

}  // namespace orogen::wow
