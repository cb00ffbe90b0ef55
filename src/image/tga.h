// Truevision TGA files: true colour, grey and paletted, plain or run-length coded.
#pragma once

#include "core/bytes.h"
#include "image/image.h"

namespace orogen {

// The format has no signature, so this goes by whether the header makes sense.
bool is_tga(ByteView bytes);
// Whether the header says that the top row is stored first.
bool tga_is_top_down(ByteView bytes);

Image decode_tga(ByteView bytes, std::string_view name);
Bytes encode_tga(const Image& image, bool with_alpha);

}  // namespace orogen
