#include "image/image.h"

#include <cstring>

#include "core/fail.h"
#include "orogen/grid.h"

namespace orogen {
namespace {

// Adds four pixels channel by channel, two channels in each half of a word.
uint32_t average_of(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
  constexpr uint32_t even = 0x00FF00FF;
  const uint32_t low = (a & even) + (b & even) + (c & even) + (d & even);
  const uint32_t high = (a >> 8 & even) + (b >> 8 & even) + (c >> 8 & even) + (d >> 8 & even);
  return (low >> 2 & even) | (high >> 2 & even) << 8;
}

uint32_t word_of(const Rgba& pixel) {
  uint32_t word = 0;
  std::memcpy(&word, &pixel, sizeof word);
  return word;
}

// Resizes the rows and transposes, so that two calls resize both ways.
Image resized_and_transposed(const Image& image, int width) {
  Image result(image.height, width);
  const float scale = static_cast<float>(image.width) / width;
  const float reach = std::max(scale, 1.0F) / 2;
  for (int x = 0; x < width; ++x) {
    const float from = (x + 0.5F) * scale - reach;
    const float to = from + 2 * reach;
    for (int y = 0; y < image.height; ++y) {
      Vec4 sum(0);
      for (int i = static_cast<int>(std::floor(from)); i < to; ++i) {
        const float overlap = std::min<float>(i + 1, to) - std::max<float>(i, from);
        sum += overlap * Vec4(image.at(std::clamp(i, 0, image.width - 1), y));
      }
      result.at(y, x) = to_rgba(sum / (2 * reach * 255));
    }
  }
  return result;
}

}  // namespace

void check_image_size(int64_t width, int64_t height, std::string_view name) {
  if (width < 1 || height < 1) fail(ErrorCode::bad_file, "{}: the image's size is {}x{}", name, width, height);
  // A heightmap has one more sample than it has cells.
  if (std::max(width, height) > max_grid_side + 1) {
    fail(ErrorCode::limit, "{}: {}x{} pixels is past the limit of {} a side", name, width, height, max_grid_side);
  }
}

Image half_size(const Image& image) {
  Image half(std::max(image.width / 2, 1), std::max(image.height / 2, 1));
  const int step = image.width > 1 ? 1 : 0;
  for (int y = 0; y < half.height; ++y) {
    const Rgba* upper = &image.at(0, 2 * y);
    const Rgba* lower = &image.at(0, std::min(2 * y + 1, image.height - 1));
    Rgba* row = &half.at(0, y);
    for (int x = 0, end = half.width; x < end; ++x) {
      const uint32_t mean = average_of(word_of(upper[2 * x]), word_of(upper[2 * x + step]), word_of(lower[2 * x]),
                                       word_of(lower[2 * x + step]));
      std::memcpy(&row[x].r, &mean, sizeof mean);
    }
  }
  return half;
}

Image cropped(const Image& image, int x, int y, int width, int height) {
  Image part(width, height);
  for (int row = 0; row < height; ++row) std::copy_n(&image.at(x, y + row), width, &part.at(0, row));
  return part;
}

Image resized(const Image& image, int width, int height) {
  if (width == image.width && height == image.height) return image;
  return resized_and_transposed(resized_and_transposed(image, width), height);
}

void paste(Image& target, const Image& source, int x, int y) {
  for (int row = 0; row < source.height; ++row) std::copy_n(&source.at(0, row), source.width, &target.at(x, y + row));
}

Vec4 mean_color(const Image& image) {
  glm::u64vec4 sum(0);
  for (const Rgba& pixel : image.pixels) sum += glm::u64vec4(pixel);
  return Vec4(sum) / (255.0F * std::max<size_t>(image.pixels.size(), 1));
}

}  // namespace orogen
