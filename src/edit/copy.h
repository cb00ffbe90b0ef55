// Copying every layer and object from one place, or one map, to another.
#pragma once

#include "map/map.h"

namespace orogen {

struct Copying {
  MapRef source;
  bool is_foreign = false;  // Of another game: only heights, classes of surface, liquids and holes mean anything here.
  Motion motion;            // From the source's cells to the target's.
  FieldRef weight;          // On the target.
  double lift = 0;          // Cells that are added to every height and level.
};

// The target's objects under the weight go, and the source's come, where the game allows.
// The ground of all copies is one edit, so that a game that mends their seams treats each alike.
MapRef copied_onto(MapRef target, std::span<const Copying> copies, Report& report);

}  // namespace orogen
