// From an image to the installed Picture.
#pragma once

#include "image/image.h"
#include "orogen/world.h"

namespace orogen {

inline Picture picture_of(const Image& image) {
  const uint8_t* bytes = &image.pixels[0].x;
  return {image.width, image.height, {bytes, bytes + image.pixels.size() * 4}};
}

}  // namespace orogen
