#include "image/pcx.h"

namespace orogen {
namespace {

constexpr size_t pcx_header_size = 128;
constexpr size_t pcx_palette_size = 768;

}  // namespace

bool is_pcx(ByteView bytes) { return bytes.size() > 3 && bytes[0] == 0x0A && bytes[1] <= 5 && bytes[2] == 1; }

Image decode_pcx(ByteView bytes, std::string_view name) {
  Reader reader(bytes, name);
  if (!is_pcx(bytes)) reader.fail("not a PCX header");
  reader.seek(3);
  const int bits = reader.u8();
  const auto window = reader.read<glm::u16vec4>();
  const int width = window.z - window.x + 1;
  const int height = window.w - window.y + 1;
  check_image_size(width, height, name);
  reader.seek(65);
  const int planes = reader.u8();
  const int stride = reader.u16();
  if (bits != 8 || (planes != 1 && planes != 3 && planes != 4))
    reader.fail("{} planes of {} bits are not supported", planes, bits);
  if (stride < width) reader.fail("rows of {} bytes cannot hold {} pixels", stride, width);
  reader.seek(pcx_header_size);
  const size_t size = static_cast<size_t>(stride) * planes * height;
  if (size / 32 > reader.remaining())
    reader.fail("{}x{} pixels are declared, but the file is cut short", width, height);

  Bytes rows(size);
  for (size_t done = 0; done < size;) {
    const uint8_t code = reader.u8();
    const size_t count = code >= 0xC0 ? std::min<size_t>(code & 0x3F, size - done) : 1;
    std::fill_n(rows.data() + done, count, code >= 0xC0 ? reader.u8() : code);
    done += count;
  }
  if (planes == 1 && reader.remaining() < pcx_palette_size) reader.fail("the palette is missing");

  Image image(width, height);
  for (int y = 0; y < height; ++y) {
    const uint8_t* row = &rows[static_cast<size_t>(y) * stride * planes];
    for (int x = 0; x < width; ++x) {
      for (int channel = 0; channel < std::max(planes, 3); ++channel) {
        image.at(x, y)[channel] =
            planes == 1 ? bytes.last(pcx_palette_size)[row[x] * 3 + channel] : row[channel * stride + x];
      }
    }
  }
  return image;
}

}  // namespace orogen
