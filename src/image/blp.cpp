#include "image/blp.h"

#include <turbojpeg.h>

#include <array>
#include <memory>

#include "image/dxt.h"

namespace orogen {
namespace {

struct MipTable {
  std::array<uint32_t, 16> offsets{};
  std::array<uint32_t, 16> sizes{};
};

using BlpPalette = std::array<Rgba, 256>;  // BGR.

void swap_red_and_blue(Image& image) {
  for (Rgba& pixel : image.pixels) std::swap(pixel.r, pixel.b);
}

void make_opaque(Image& image) {
  for (Rgba& pixel : image.pixels) pixel.a = 255;
}

// Indices, then a plane of alpha packed from the low bits.
Image read_palette_mip(Reader& mip, const BlpPalette& palette, int width, int height, uint32_t alpha_bits) {
  const size_t count = static_cast<size_t>(width) * height;
  const ByteView indices = mip.bytes(count);
  if (alpha_bits != 0 && alpha_bits != 1 && alpha_bits != 4) alpha_bits = mip.remaining() >= count ? 8 : 0;
  const ByteView alphas = mip.bytes((count * alpha_bits + 7) / 8);
  const uint32_t opaque = (1U << alpha_bits) - 1;
  Image image(width, height);
  for (size_t i = 0; i < count; ++i) {
    const Rgba color = palette[indices[i]];
    const size_t bit = i * alpha_bits;
    const uint32_t alpha = alpha_bits == 0 ? 255 : (alphas[bit / 8] >> bit % 8 & opaque) * 255 / opaque;
    image.pixels[i] = {color.b, color.g, color.r, alpha};
  }
  return image;
}

// The stream's four components are plain B, G, R and A, which TurboJPEG passes through as "CMYK".
Image read_jpeg_mip(Reader& reader, const MipTable& mips) {
  const ByteView shared = reader.bytes(reader.u32());
  reader.seek(mips.offsets[0]);
  const ByteView own = reader.rest().first(std::min<size_t>(mips.sizes[0], reader.remaining()));
  Bytes stream(shared.begin(), shared.end());
  stream.insert(stream.end(), own.begin(), own.end());

  const std::unique_ptr<void, int (*)(tjhandle)> codec(tjInitDecompress(), tjDestroy);
  int width = 0;
  int height = 0;
  int subsampling = 0;
  int space = 0;
  // Unusual subsampling is reported as a failure, though the size is read and decoding works.
  tjDecompressHeader3(codec.get(), stream.data(), stream.size(), &width, &height, &subsampling, &space);
  if (width <= 0 || height <= 0) reader.fail("damaged JPEG data: {}", tjGetErrorStr2(codec.get()));
  check_image_size(width, height, reader.name());
  // No 8x8 block takes less than a bit.
  if (static_cast<size_t>(width) * height / 512 > stream.size())
    reader.fail("too little data for {}x{} pixels", width, height);
  const bool four_components = space == TJCS_CMYK || space == TJCS_YCCK;
  Image image(width, height);
  if (tjDecompress2(codec.get(), stream.data(), stream.size(), &image.pixels[0].r, width, 0, height,
                    four_components ? TJPF_CMYK : TJPF_RGBA, TJFLAG_LIMITSCANS) != 0 &&
      (tjGetErrorCode(codec.get()) == TJERR_FATAL || own.size() < mips.sizes[0])) {
    reader.fail("damaged JPEG data: {}", tjGetErrorStr2(codec.get()));
  }
  swap_red_and_blue(image);
  return image;
}

}  // namespace

Image decode_blp(ByteView bytes, std::string_view name) {
  enum Encoding : uint8_t { jpeg, paletted, dxt, plain, plain_too };
  Reader reader(bytes, name);
  const std::string_view magic = reader.tag();
  if (magic != "BLP1" && magic != "BLP2") reader.fail("not a BLP image");
  const bool first_version = magic == "BLP1";
  const uint32_t content = reader.u32();
  const uint32_t stated_encoding = first_version ? content : reader.u8();
  const uint32_t encoding = content == jpeg ? content : stated_encoding;
  const uint32_t alpha_bits = first_version ? reader.u32() : reader.u8();
  const uint8_t dxt_kind = first_version ? 0 : static_cast<uint8_t>(reader.u16());
  const int width = reader.i32();
  const int height = reader.i32();
  check_image_size(width, height, name);
  if (first_version) reader.skip(8);
  const auto mips = reader.read<MipTable>();

  Image image;
  if (encoding == jpeg) {
    image = read_jpeg_mip(reader, mips);
  } else if (encoding == paletted) {
    const auto palette = reader.read<BlpPalette>();
    reader.seek(mips.offsets[0]);
    image = read_palette_mip(reader, palette, width, height, alpha_bits);
  } else if (encoding == dxt) {
    reader.seek(mips.offsets[0]);
    image = read_dxt(reader, dxt_kind == 7 ? Dxt::dxt5 : dxt_kind == 1 ? Dxt::dxt3 : Dxt::dxt1, width, height);
  } else if (encoding == plain || encoding == plain_too) {
    reader.seek(mips.offsets[0]);
    image.pixels = reader.array<Rgba>(int64_t{width} * height, "pixels");
    image.width = width;
    image.height = height;
    swap_red_and_blue(image);
  } else {
    reader.fail("unknown encoding {}", encoding);
  }
  if (alpha_bits == 0) make_opaque(image);
  return image;
}

}  // namespace orogen
