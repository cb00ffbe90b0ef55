// What we use of StormLib: it unpacks the rarer kinds of sector.
#pragma once

#include <StormLib.h>

#include "core/bytes.h"

namespace orogen::storm {

inline constexpr uint8_t known_methods =
    MPQ_COMPRESSION_PKWARE | MPQ_COMPRESSION_HUFFMANN | MPQ_COMPRESSION_ADPCM_MONO | MPQ_COMPRESSION_ADPCM_STEREO;
// Whether `packed` filled `out`. If `names_method`, its first byte is some of `known_methods`; otherwise it is
// imploded.
bool unpack(ByteView packed, bool names_method, std::span<uint8_t> out);

}  // namespace orogen::storm
