// One 16-bit channel, top row first: what a heightmap holds.
#pragma once

#include <map>
#include <string>

#include "image/image.h"

namespace orogen {

struct GreyImage {
  int width = 0;
  int height = 0;
  std::vector<uint16_t> samples;            // White is 65535 at any bit depth.
  int bit_depth = 16;                       // Of the file that was read: 8 (or fewer) or 16.
  bool was_color = false;                   // Some pixel was not grey, so the samples are luma.
  std::map<std::string, std::string> text;  // A PNG's text chunks, by keyword.
};

// Rec. 601 luma, exact for a grey.
constexpr uint16_t luma16(uint32_t red, uint32_t green, uint32_t blue) {
  return static_cast<uint16_t>((299 * red + 587 * green + 114 * blue + 500) / 1000);
}

inline GreyImage to_grey(const Image& image) {
  GreyImage grey{image.width, image.height, {}, 8};
  grey.samples.reserve(image.pixels.size());
  for (const Rgba pixel : image.pixels) {
    grey.was_color |= pixel.r != pixel.g || pixel.g != pixel.b;
    grey.samples.push_back(luma16(pixel.r * 257U, pixel.g * 257U, pixel.b * 257U));
  }
  return grey;
}

}  // namespace orogen
