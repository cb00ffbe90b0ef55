// What grows where: by height, slope, wetness and exposure.
#pragma once

#include "landscape/land.h"
#include "orogen/terrain.h"

namespace orogen::landscape {

enum class Climate { temperate, alpine, arid, tropical };
inline constexpr std::array<std::string_view, 4> climate_names{"temperate", "alpine", "arid", "tropical"};

struct Biomes {
  std::vector<SurfaceClass> ground;  // At each vertex.
  Raster trees;                      // How thickly they stand: 1 inside a forest, less at its edge, 0 in the open.
};

// `cells_apart` is the map's cells between two vertices of the land, for one that is seen at fewer.
Biomes find_biomes(const Land& land, Climate climate, uint32_t seed, float cells_apart = 1);

}  // namespace orogen::landscape
