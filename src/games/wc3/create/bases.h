// Chooses where the players of a new map start.
#pragma once

#include "games/wc3/edit/pathing.h"

namespace orogen::wc3 {

// Corners of the grid.
struct Base {
  glm::ivec2 start{0};
  glm::ivec2 mine{0};
  bool has_start = false;  // A step placed it already, as for the next.
  bool has_mine = false;
  Motion copy;  // From the base that it is a copy of.
};

struct Settlement {
  std::vector<Base> bases;
  bool walkable = true;  // False where the map has no room for a base, so that they stand anywhere.
  bool breaks_symmetry = false;
  std::vector<uint8_t> keep_clear;  // By corner: the bases, and a way between them.
};

// Far apart, on the flattest buildable ground of the largest area that can be walked. The `given` bases
// come first and stay, and get the mines that they lack. If none is given, each base is repeated on the `copies`.
Settlement place_bases(const Ground& ground, const Samples& pathing, std::span<const Base> given, size_t players,
                       std::span<const Motion> copies);

}  // namespace orogen::wc3
