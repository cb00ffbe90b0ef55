// Chooses where the players of a new map start.
#pragma once

#include "games/wc3/edit/pathing.h"

namespace orogen::wc3 {

// Corners of the grid.
struct Base {
  glm::ivec2 start{0};
  glm::ivec2 mine{0};
};

struct Settlement {
  std::vector<Base> bases;
  bool walkable = true;             // False where the map has no room for a base, so that they stand anywhere.
  std::vector<uint8_t> keep_clear;  // By corner: the bases, and a way between them.
};

// Far apart, on the flattest buildable ground of the largest area that can be walked.
Settlement place_bases(const Ground& ground, const Samples& pathing, int players);

}  // namespace orogen::wc3
