// Heights from a picture: its brightness, or the number that its colours spell.
#pragma once

#include "exchange/elevation.h"
#include "image/image.h"

namespace orogen {

// `type` is `guess` or a colour code. What is guessed about a colour picture is a warning.
Elevation heights_of_image(const Image& image, const std::string& name, SampleType type, Report& report);
Elevation decode_picture(ByteView bytes, const std::string& name, SampleType type, Report& report);

}  // namespace orogen
