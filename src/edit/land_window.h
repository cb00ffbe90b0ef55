// A map's ground as rasters, for the work of landscape/, and that work's results as fields again.
#pragma once

#include "landscape/biomes.h"
#include "map/map.h"

namespace orogen {

struct LandWindow {
  landscape::Land land;
  Motion to_map;  // From the land's vertices to the map's cells.
};

// The part of the map that holds the extent. With more than `most_cells` a side, it is seen at fewer vertices.
LandWindow land_within(const Map& map, const Extent& extent, int most_cells, Report& report);

struct BiomeFields {
  FieldRefOf<SurfaceMix> ground;
  FieldRef trees;  // How thickly they stand, from 0 to 1.
};
BiomeFields biome_fields(const Map& map, landscape::Climate climate, uint64_t seed, Report& report);

}  // namespace orogen
