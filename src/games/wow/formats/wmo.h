// WMO: a building, as a root file and its groups. Portals, lights and fog are not read.
#pragma once

#include "games/wow/formats/m2.h"

namespace orogen::wow {

// A group that is absent or damaged is left out and named in Shape::fault, unless all are. Errors name file, offset and
// cause.
Shape read_wmo(const File& root, const Companions& companions);

}  // namespace orogen::wow
