// S3TC block compression, as found in DDS and BLP2 files.
#pragma once

#include "core/bytes.h"
#include "image/image.h"

namespace orogen {

enum class Dxt { dxt1, dxt3, dxt5 };

// Reads one image's blocks. The size must already be checked.
Image read_dxt(Reader& reader, Dxt format, int width, int height);
void write_dxt(Writer& writer, Dxt format, const Image& image);

}  // namespace orogen
