// DirectDraw surfaces: DXT1, DXT3, DXT5 and uncompressed pixels.
#pragma once

#include "core/bytes.h"
#include "image/image.h"

namespace orogen {

// The top mip level of the first surface.
Image decode_dds(ByteView bytes, std::string_view name);

}  // namespace orogen
