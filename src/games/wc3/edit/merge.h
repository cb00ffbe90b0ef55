// The part of a merge that is neither layer nor object.
#pragma once

#include "games/wc3/edit/version.h"

namespace orogen::wc3 {

// As Map::merged_rest. Where their script or bake is taken, it goes on being true of their contents, so that saving
// brings it up to date with all that the merge goes on to do.
Version merged_version(const Version& base, const Version& ours, const Version& theirs,
                       std::vector<Conflict>& conflicts, Report& report);

}  // namespace orogen::wc3
