// JPEG files, through TurboJPEG.
#pragma once

#include "core/bytes.h"
#include "image/image.h"

namespace orogen {

Image decode_jpeg(ByteView bytes, std::string_view name);
// Quality runs from 1 to 100. Alpha is dropped.
Bytes encode_jpeg(const Image& image, int quality);

}  // namespace orogen
