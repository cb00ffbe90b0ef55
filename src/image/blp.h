// Blizzard's textures: BLP1 from Warcraft III and BLP2 from World of Warcraft.
#pragma once

#include "core/bytes.h"
#include "image/image.h"

namespace orogen {

// The top mip level of either version, in any encoding.
Image decode_blp(ByteView bytes, std::string_view name);

// A JPEG BLP1 without mip levels, the form of a map's minimap. `quality` is 1..100.
Bytes encode_blp1(const Image& image, int quality);

// A BLP2 in DXT1, or in DXT5 when it keeps its alpha.
Bytes encode_blp2(const Image& image, bool with_alpha, bool with_mips = true);

}  // namespace orogen
