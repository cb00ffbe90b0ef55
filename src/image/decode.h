// Pixels from a file in any of the supported formats, recognised by content. `name` is for messages.
#pragma once

#include "core/bytes.h"
#include "image/grey.h"

namespace orogen {

enum class ImageFormat { unknown, png, jpeg, tga, bmp, pcx, ktx, blp, dds, webp };

ImageFormat image_format(ByteView bytes);
Image decode_image(ByteView bytes, std::string_view name);
// Keeps the full depth of a 16-bit PNG.
GreyImage decode_grey(ByteView bytes, std::string_view name);

}  // namespace orogen
