// The top level of KTX 1 files, which Warsow fills with ETC1 blocks or plain bytes.
#pragma once

#include "core/bytes.h"
#include "image/image.h"

namespace orogen {

Image decode_ktx(ByteView bytes, std::string_view name);

}  // namespace orogen
