// Finishing a terrain for a new map: scale, sea and paint.
#pragma once

#include "convert/relief.h"
#include "map/game.h"
#include "orogen/formula.h"

namespace orogen {

// Heights on the grid that they are to have, with what is known about them.
struct RawTerrain {
  TerrainSourceRef source;
  float min = 0;  // Of the source's own numbers.
  float max = 0;
  Relief relief;
  bool has_surfaces = false;                       // If not, they go by height and slope.
  bool is_earth = false;                           // Real land, whose surfaces go by biomes instead.
  std::shared_ptr<const OpenOptions> opened_with;  // For the maps that steps name. It may be null.
  DVec2 middle{0};                                 // Of the new map, in its game's axes.
};

RawTerrain formula_terrain(std::string_view formula, GridSize cells, const GridFrame& frame, uint64_t seed,
                           Report& report);
// A window of a height file, on a grid of `cells`.
RawTerrain elevation_terrain(Elevation elevation, const GridWindow& window, GridSize cells, Report& report);

// "SURFACE: FORMULA" paints where the formula is not 0.
MapRef painted(const Map& land, std::string_view rule, const Game& game, uint64_t seed, Report& report);

struct ShapedTerrain {
  MapRef source;
  Relief relief;  // With --z-scale, and whatever made it fit.
  float min = 0;  // In cells.
  float max = 0;
};

// Without a game, only the heights are wanted.
ShapedTerrain shaped(const RawTerrain& raw, const Game* game, const ShapeOptions& options, Report& report);

}  // namespace orogen
