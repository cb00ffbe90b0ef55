// Land where uplift and the cutting of rivers have come to a balance.
#pragma once

#include "field/raster.h"

namespace orogen::landscape {

// Ranges where the uplift is high, and 0 where it is not positive; its highest peak is the highest uplift. Water leaves
// there and by the grid's edge. A finer grid has the same large valleys. The uplift must be finite.
Raster mountains(const Raster& uplift, uint64_t seed, Report& report);

}  // namespace orogen::landscape
