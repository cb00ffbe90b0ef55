// A tile as a region of the scene: the ground of each patch, then the liquids of those that have any, then its objects.
#pragma once

#include "games/wow/edit/changes.h"
#include "games/wow/scene/materials.h"
#include "games/wow/scene/props.h"
#include "scene/scene.h"

namespace orogen::wow {

// What all versions of a map's scene share.
struct Art {
  Art(const MapFiles& files, Report& report) : materials(files, report) {}

  Materials materials;
  Props props;
  bool is_built_in = true;
};

// The chunks whose models a change may alter, in the map's cells.
Extent shown_extent(const ChunkChange& change);

// Empty for a tile that cannot be read.
Region build_region(const Continent& continent, TileId id, Art& art, Report& report);
// The same, keeping all that it can of `before`, which shows the tile in `older`.
Region rebuild_region(const Continent& continent, TileId id, const Continent& older, const Region& before, Art& art,
                      Report& report);

}  // namespace orogen::wow
