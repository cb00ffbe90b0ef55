// The symmetries of a map, about the middle of its grid and in the game's own axes.
#pragma once

#include "map/map.h"

namespace orogen {

enum class Symmetry { none, across_x, across_y, across_both, diagonal, turn_2, turn_4 };
inline constexpr std::array<std::string_view, 7> symmetry_names{"none",     "mirror-x", "mirror-y", "mirror-xy",
                                                                "diagonal", "turn-2",   "turn-4"};

// The identity first, then one for each other copy.
std::span<const Orientation> copies_of(Symmetry symmetry);
// The same as motions of the map's cells, and of the game's axes.
std::vector<Motion> copies_on_grid(Symmetry symmetry, const Map& map);
std::vector<Motion> copies_in_world(Symmetry symmetry, const Map& map);

// Cuts the plan into one part for each copy.
class SymmetricParts {
 public:
  // The first part holds `inside`, an offset from the middle in the game's axes. By default it is that of low X, or Y.
  SymmetricParts(Symmetry symmetry, std::optional<DVec2> inside);

  // Of the copy that takes the first part to this offset. A point on a mirror belongs to the earliest.
  [[nodiscard]] size_t part_at(DVec2 offset) const;
  // How far the offset lies inside a part, in its own unit; negative outside.
  [[nodiscard]] double depth_in(size_t part, DVec2 offset) const;

 private:
  // For each part, the direction of its middle, and one that settles a tie along the seam of a turn.
  std::vector<std::array<DVec2, 2>> directions_;
};

}  // namespace orogen
