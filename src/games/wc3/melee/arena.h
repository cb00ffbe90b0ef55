// What every layout of one melee map shares: its symmetry, its bounds, and the land that it is to keep.
#pragma once

#include "edit/symmetry.h"
#include "field/raster.h"
#include "games/wc3/ground.h"

namespace orogen::wc3 {

inline constexpr int most_melee_players = 12;

// All in cells.
struct Arena {
  // Throws Error(bad_argument) for a map that is too small, or a symmetry that does not fit. `none` lets it choose.
  Arena(const Ground& ground, int player_count, Symmetry symmetry, uint64_t seed);

  // How far a point lies inside the bounds of play; negative outside.
  [[nodiscard]] double room(DVec2 at) const;
  [[nodiscard]] double playable_cells() const { return 4 * half.x * half.y; }
  // Gives each corner the value of the first of its exact twins.
  template <class T>
  void even_out(std::vector<T>& values) const {
    for (size_t i = 0; i < values.size(); ++i) values[i] = values[first_twins[i]];
  }

  int players = 2;
  GridSize cells;
  DVec2 middle{0};
  Margins margins;
  DVec2 half{0};        // Of the playable area.
  double rounding = 0;  // The radius of the corners of play.

  // One copy for each player. Each is one of `turns` followed by one of `exact`, which take corners to corners.
  std::vector<Motion> copies;
  std::vector<Motion> turns;
  std::vector<Motion> exact;
  std::vector<uint32_t> first_twins;

  // Noise that is the same on every copy, with a deviation of about 1.
  Raster broad;
  Raster patches;
  Raster medium;
  Raster fine;

  float water = 0;  // The height of all water.
  // The rest is empty where the land is level or all sea, and the layout invents it.
  Raster heights;  // Symmetric, and gentle enough to play on.
  Raster inland;   // To the nearest water; negative in it.

  [[nodiscard]] bool keeps_land() const { return heights.size() > 0; }
};

}  // namespace orogen::wc3
