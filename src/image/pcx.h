// PCX files with 8 bits a plane: paletted, RGB or RGBA.
#pragma once

#include "core/bytes.h"
#include "image/image.h"

namespace orogen {

bool is_pcx(ByteView bytes);
Image decode_pcx(ByteView bytes, std::string_view name);

}  // namespace orogen
