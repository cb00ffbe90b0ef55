// Writing BLP1 and BLP2 textures.
#include <array>
#include <cstdio>
#include <cstdlib>

#include "image/blp.h"
#include "image/dxt.h"

// After <cstdio>, which it needs.
#include <jpeglib.h>

namespace orogen {
namespace {

// TurboJPEG would turn four components into YCCK, which the game does not undo, so this uses libjpeg itself.
Bytes encode_bgra_jpeg(const Image& image, int quality) {
  jpeg_compress_struct codec{};
  jpeg_error_mgr errors{};
  codec.err = jpeg_std_error(&errors);
  jpeg_create_compress(&codec);
  unsigned char* buffer = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&codec, &buffer, &size);
  codec.image_width = image.width;
  codec.image_height = image.height;
  codec.input_components = 4;
  codec.in_color_space = JCS_CMYK;
  jpeg_set_defaults(&codec);
  jpeg_set_quality(&codec, quality, TRUE);
  codec.write_Adobe_marker = FALSE;
  jpeg_start_compress(&codec, TRUE);
  std::vector<Rgba> row(image.width);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const Rgba pixel = image.at(x, y);
      row[x] = {pixel.b, pixel.g, pixel.r, pixel.a};
    }
    JSAMPROW samples = &row[0].r;
    jpeg_write_scanlines(&codec, &samples, 1);
  }
  jpeg_finish_compress(&codec);
  jpeg_destroy_compress(&codec);
  Bytes stream(buffer, buffer + size);
  std::free(buffer);
  return stream;
}

constexpr size_t blp_mip_slots = 16;

}  // namespace

Bytes encode_blp1(const Image& image, int quality) {
  check_image_size(image.width, image.height, "BLP image");
  const Bytes stream = encode_bgra_jpeg(image, quality);
  const bool has_alpha = std::ranges::any_of(image.pixels, [](Rgba pixel) { return pixel.a != 255; });
  constexpr uint32_t shared_size = 2;  // The start-of-image marker; some readers dislike an empty shared part.
  constexpr uint32_t header_size = 160;
  Writer writer;
  writer.tag("BLP1");
  writer.array(std::array{0, has_alpha ? 8 : 0, image.width, image.height, has_alpha ? 4 : 5, 0});
  writer.array(std::array<uint32_t, blp_mip_slots>{header_size + shared_size});
  writer.array(std::array<uint32_t, blp_mip_slots>{static_cast<uint32_t>(stream.size()) - shared_size});
  writer.u32(shared_size);
  writer.bytes(stream);
  return writer.take();
}

Bytes encode_blp2(const Image& image, bool with_alpha, bool with_mips) {
  check_image_size(image.width, image.height, "BLP image");
  Writer writer;
  writer.tag("BLP2");
  writer.u32(1);
  writer.write(with_alpha ? Rgba(2, 8, 7, with_mips)
                          : Rgba(2, 0, 0, with_mips));  // Encoding, alpha bits, DXT kind, has mips.
  writer.array(std::array{image.width, image.height});
  const size_t table = writer.size();
  writer.zeros(blp_mip_slots * 8 + 1024);  // The palette is present though unused.
  Image mip = image;
  for (size_t level = 0;; ++level) {
    const size_t start = writer.size();
    write_dxt(writer, with_alpha ? Dxt::dxt5 : Dxt::dxt1, mip);
    writer.patch(table + level * 4, static_cast<uint32_t>(start));
    writer.patch(table + (blp_mip_slots + level) * 4, static_cast<uint32_t>(writer.size() - start));
    if (mip.pixels.size() == 1 || !with_mips) return writer.take();
    mip = half_size(mip);
  }
}

}  // namespace orogen
