// The merges that make up a merge. The three maps have one grid.
#pragma once

#include "compare/merge.h"

namespace orogen {

struct MergeSides {
  MapRef base;
  MapRef ours;
  MapRef theirs;
};

// Each gives `merged` what only theirs changed.
MapRef merge_layers(MapRef merged, const MergeSides& sides, std::vector<Conflict>& conflicts, Report& report);
MapRef merge_objects(const MapRef& merged, const MergeSides& sides, std::vector<Conflict>& conflicts, Report& report);

// Whether any layer of the two differs by what the format can store.
bool layers_differ(const Map& a, const Map& b, Report& report);

}  // namespace orogen
