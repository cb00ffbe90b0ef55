// PNG files.
#pragma once

#include "core/bytes.h"
#include "image/grey.h"

namespace orogen {

Image decode_png(ByteView bytes, std::string_view name);
GreyImage decode_grey_png(ByteView bytes, std::string_view name);

Bytes encode_png(const Image& image, bool with_alpha);
// Always 16 bits deep, with the image's text.
Bytes encode_grey_png(const GreyImage& image);

}  // namespace orogen
