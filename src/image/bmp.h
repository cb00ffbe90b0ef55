// Windows bitmaps, through stb_image.
#pragma once

#include "core/bytes.h"
#include "image/image.h"

namespace orogen {

Image decode_bmp(ByteView bytes, std::string_view name);

}  // namespace orogen
