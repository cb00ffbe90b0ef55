// How the numbers of a source become heights in cells.
#pragma once

#include "exchange/elevation.h"
#include "terrain/blocks.h"

namespace orogen {

struct Relief {
  double base = 0;  // The source's number that becomes height 0.
  double scale = 1;

  [[nodiscard]] float apply(float value) const {
    return static_cast<float>(std::clamp((value - base) * scale, -1e30, 1e30));
  }
  [[nodiscard]] Relief times(double factor) const { return {base, scale * factor}; }
  // "one cell of height is 93 metres, ..."
  [[nodiscard]] std::string describe(std::string_view unit) const;
};

// What heights are multiplied by so that slopes stay the same on another grid.
double cell_ratio(GridSize from, GridSize to);

// For heights with no scale of their own: nine tenths of the land can be walked, and no peak dwarfs the map.
Relief playable_relief(const TerrainSummary& summary, GridSize cells, std::string_view unit);

}  // namespace orogen
