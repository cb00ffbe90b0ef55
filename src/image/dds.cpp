#include "image/dds.h"

#include <array>

#include "image/dxt.h"

namespace orogen {
namespace {

using ChannelMasks = std::array<uint32_t, 4>;

Image read_masked_pixels(Reader& reader, int width, int height, uint32_t bits, const ChannelMasks& masks) {
  if (bits == 0 || bits > 32 || bits % 8 != 0) reader.fail("pixels of {} bits are not supported", bits);
  const size_t size = bits / 8;
  const uint8_t* source = reader.bytes(size * width * height).data();
  Image image(width, height);
  for (Rgba& pixel : image.pixels) {
    uint32_t value = 0;
    std::memcpy(&value, source, size);
    source += size;
    for (int channel = 0; channel < 4; ++channel) {
      const uint64_t mask = masks[channel];
      if (mask != 0) pixel[channel] = static_cast<uint8_t>(((value & mask) * 255 + mask / 2) / mask);
    }
  }
  return image;
}

// The header that Direct3D 10 added.
Image read_dxgi_pixels(Reader& reader, int width, int height) {
  const uint32_t format = reader.sub(20).u32();
  if (format >= 70 && format <= 78) return read_dxt(reader, static_cast<Dxt>((format - 70) / 3), width, height);
  if (format >= 27 && format <= 29)
    return read_masked_pixels(reader, width, height, 32, {0xFF, 0xFF00, 0xFF0000, 0xFF000000});
  if (format == 87 || format == 91)
    return read_masked_pixels(reader, width, height, 32, {0xFF0000, 0xFF00, 0xFF, 0xFF000000});
  reader.fail("DXGI format {} is not supported; save the image as DXT1 or DXT5", format);
}

}  // namespace

Image decode_dds(ByteView bytes, std::string_view name) {
  constexpr uint32_t has_alpha = 0x3;
  constexpr uint32_t has_four_cc = 0x4;
  constexpr uint32_t is_luminance = 0x20000;
  Reader reader(bytes, name);
  if (reader.tag() != "DDS ") reader.fail("not a DDS image");
  reader.skip(8);
  const int height = reader.i32();
  const int width = reader.i32();
  check_image_size(width, height, name);
  reader.seek(80);
  const uint32_t flags = reader.u32();
  const std::string_view four_cc = reader.tag();
  const uint32_t bits = reader.u32();
  auto masks = reader.read<ChannelMasks>();
  reader.seek(128);

  if ((flags & has_four_cc) == 0) {
    if ((flags & has_alpha) == 0) masks[3] = 0;
    if ((flags & is_luminance) != 0) masks[1] = masks[2] = masks[0];
    return read_masked_pixels(reader, width, height, bits, masks);
  }
  if (four_cc == "DXT1") return read_dxt(reader, Dxt::dxt1, width, height);
  if (four_cc == "DXT2" || four_cc == "DXT3") return read_dxt(reader, Dxt::dxt3, width, height);
  if (four_cc == "DXT4" || four_cc == "DXT5") return read_dxt(reader, Dxt::dxt5, width, height);
  if (four_cc == "DX10") return read_dxgi_pixels(reader, width, height);
  reader.fail("the compression '{}' is not supported; save the image as DXT1 or DXT5", four_cc);
}

}  // namespace orogen
