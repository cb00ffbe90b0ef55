// Joins two edits of one map, layer by layer and object by object.
#pragma once

#include "world/open_map.h"

namespace orogen {

struct Merge {
  MapRef map;
  std::vector<Conflict> conflicts;  // At each, the map is as `ours` has it.
};

Merge merge_maps(const OpenMap& base, const OpenMap& ours, const OpenMap& theirs, Report& report);

}  // namespace orogen
