#include "image/jpeg.h"

#include <turbojpeg.h>

#include <memory>

namespace orogen {
namespace {

using JpegCodec = std::unique_ptr<void, int (*)(tjhandle)>;

}  // namespace

Image decode_jpeg(ByteView bytes, std::string_view name) {
  const JpegCodec codec(tjInitDecompress(), tjDestroy);
  if (!codec) throw std::bad_alloc();
  // A warning, such as stray bytes between markers, still leaves a picture, and the games show it.
  const auto check = [&](int status) {
    if (status != 0 && tjGetErrorCode(codec.get()) == TJERR_FATAL) {
      fail(ErrorCode::bad_file, "{}: damaged JPEG: {}", name, tjGetErrorStr2(codec.get()));
    }
  };
  int width = 0;
  int height = 0;
  int subsampling = 0;
  int color_space = 0;
  const int status =
      tjDecompressHeader3(codec.get(), bytes.data(), bytes.size(), &width, &height, &subsampling, &color_space);
  if (width == 0) check(status);
  check_image_size(width, height, name);
  constexpr uint64_t max_pixels_a_byte = 512;  // Each 8x8 block takes a bit at the least.
  if (static_cast<uint64_t>(width) * height / max_pixels_a_byte > bytes.size()) {
    fail(ErrorCode::bad_file, "{}: {}x{} pixels cannot fit in {} bytes; the file is cut short", name, width, height,
         bytes.size());
  }

  const bool inks = color_space == TJCS_CMYK || color_space == TJCS_YCCK;
  Image image(width, height);
  check(tjDecompress2(codec.get(), bytes.data(), bytes.size(), reinterpret_cast<uint8_t*>(image.pixels.data()), width,
                      0, height, inks ? TJPF_CMYK : TJPF_RGBA, TJFLAG_LIMITSCANS));
  if (inks) {
    for (Rgba& pixel : image.pixels) pixel = Rgba(glm::ivec3(pixel) * int{pixel.a} / 255, 255);
  }
  return image;
}

Bytes encode_jpeg(const Image& image, int quality) {
  const JpegCodec codec(tjInitCompress(), tjDestroy);
  if (!codec) throw std::bad_alloc();
  const int subsampling = quality >= 90 ? TJSAMP_444 : TJSAMP_420;
  unsigned long size = tjBufSize(image.width, image.height, subsampling);
  Bytes bytes(size);
  uint8_t* start = bytes.data();
  if (tjCompress2(codec.get(), reinterpret_cast<const uint8_t*>(image.pixels.data()), image.width, 0, image.height,
                  TJPF_RGBA, &start, &size, subsampling, quality, TJFLAG_NOREALLOC) != 0) {
    fail(ErrorCode::bad_argument, "cannot make a JPEG: {}", tjGetErrorStr2(codec.get()));
  }
  return {start, start + size};
}

}  // namespace orogen
