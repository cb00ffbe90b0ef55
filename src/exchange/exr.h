// OpenEXR, through its core library.
#pragma once

#include "exchange/elevation.h"

namespace orogen {

inline bool is_exr(ByteView bytes) { return as_text(bytes).starts_with("v/1\x01"); }
// One channel of the first part: its height, its brightness or its red, whichever it has.
Elevation decode_exr(ByteView bytes, const std::string& name);

}  // namespace orogen
