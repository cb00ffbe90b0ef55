// Turning, mirroring and resizing a whole map.
#pragma once

#include "games/wc3/edit/version.h"

namespace orogen::wc3 {

// As Map::reoriented and Map::resized.
Version reoriented_version(const Version& before, const Orientation& orientation, Report& report);
Version resized_version(const Version& before, const Growth& growth, Report& report);

// From the map's info, or else as its terrain marks them.
Margins margins_of(const Contents& contents);

}  // namespace orogen::wc3
