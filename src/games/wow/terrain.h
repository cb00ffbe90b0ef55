// A continent as neutral terrain, and the ground at one point of it.
#pragma once

#include "games/wow/edit/continent.h"

namespace orogen::wow {

class Sampler {
 public:
  explicit Sampler(const Continent& continent) : continent_(continent) {}

  // Where there is no tile there are holes.
  Terrain sample(const GridWindow& window, Report& report);
  Probe probe(DVec2 at, std::optional<double> below_z, Report& report);

 private:
  const Continent& continent_;
  Recent<TileId, Terrain> terrains_{32};
  Recent<TileId, Tile> tiles_{4};
};

// The vertices in the middle of cells, which a Terrain does not have.
void find_moved_centres(const Continent& before, const Continent& after, const FineChangeSink& found, Report& report);

}  // namespace orogen::wow
