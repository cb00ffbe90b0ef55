// Crossings that keep the banks of rivers joined.
#pragma once

#include <functional>

#include "games/mb/ground.h"

namespace orogen::mb {

// Turns river into `bridge` at its narrowest, wherever the way round is long or there is none. `stride` is the usual
// edge of a face. Only water for which `may_cross` holds is forded.
void lay_fords(Ground& ground, double stride, const std::function<bool(DVec2)>& may_cross);

}  // namespace orogen::mb
