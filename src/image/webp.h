// WebP, through libwebp.
#pragma once

#include "core/bytes.h"
#include "image/image.h"

namespace orogen {

bool is_webp(ByteView bytes);
Image decode_webp(ByteView bytes, std::string_view name);

}  // namespace orogen
