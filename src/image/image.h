// Pixels in memory: 8-bit RGBA with straight alpha, top row first.
#pragma once

#include <string_view>
#include <vector>

#include "core/math.h"

namespace orogen {

struct Image {
  Image() = default;
  Image(int columns, int rows, Rgba fill = {0, 0, 0, 255})
      : width(columns), height(rows), pixels(static_cast<size_t>(columns) * rows, fill) {}

  Rgba& at(int x, int y) { return pixels[static_cast<size_t>(y) * width + x]; }
  [[nodiscard]] const Rgba& at(int x, int y) const { return pixels[static_cast<size_t>(y) * width + x]; }

  int width = 0;
  int height = 0;
  std::vector<Rgba> pixels;
};

// Decoders call this before they allocate. Throws Error(bad_file) for an empty size, Error(limit) past max_grid_side.
void check_image_size(int64_t width, int64_t height, std::string_view name);

// The next mip level: 2x2 box averages, rounded down as the classic engines do.
Image half_size(const Image& image);
Image cropped(const Image& image, int x, int y, int width, int height);
// Area averages when shrinking, bilinear when growing.
Image resized(const Image& image, int width, int height);
// Copies all of `source`, which must fit, with its top left corner at (x, y).
void paste(Image& target, const Image& source, int x, int y);
// In 0..1.
Vec4 mean_color(const Image& image);

}  // namespace orogen
