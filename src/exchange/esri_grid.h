// ESRI's ASCII grid, .asc: lines of `key value`, and then the samples from north to south.
#pragma once

#include "exchange/elevation.h"

namespace orogen {

Elevation decode_esri_grid(ByteView bytes, const std::string& name);

}  // namespace orogen
