#include "image/dxt.h"

#include <squish.h>

namespace orogen {
namespace {

size_t dxt_block_size(Dxt format) { return format == Dxt::dxt1 ? 8 : 16; }

int squish_flags(Dxt format) {
  if (format == Dxt::dxt1) return squish::kDxt1;
  return format == Dxt::dxt3 ? squish::kDxt3 : squish::kDxt5;
}

}  // namespace

Image read_dxt(Reader& reader, Dxt format, int width, int height) {
  const size_t block_size = dxt_block_size(format);
  const ByteView blocks = reader.bytes(static_cast<size_t>((width + 3) / 4) * ((height + 3) / 4) * block_size);
  const int flags = squish_flags(format);
  Image image(width, height);
  // A block at a time: for a whole image, squish starts a team of OpenMP threads.
  const uint8_t* block = blocks.data();
  for (int y = 0; y < height; y += 4) {
    for (int x = 0; x < width; x += 4, block += block_size) {
      Rgba pixels[16];
      squish::Decompress(&pixels[0].r, block, flags);
      for (int row = 0; row < std::min(4, height - y); ++row) {
        std::copy_n(&pixels[row * 4], std::min(4, width - x), &image.at(x, y + row));
      }
    }
  }
  return image;
}

void write_dxt(Writer& writer, Dxt format, const Image& image) {
  for (int y = 0; y < image.height; y += 4) {
    for (int x = 0; x < image.width; x += 4) {
      Rgba pixels[16];
      for (int i = 0; i < 16; ++i) {
        pixels[i] = image.at(std::min(x + i % 4, image.width - 1), std::min(y + i / 4, image.height - 1));
        if (format == Dxt::dxt1) pixels[i].a = 255;
      }
      uint8_t block[16];
      squish::Compress(&pixels[0].r, block, squish_flags(format) | squish::kColourRangeFit);
      writer.bytes({block, dxt_block_size(format)});
    }
  }
}

}  // namespace orogen
