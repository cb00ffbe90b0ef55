#include "image/bmp.h"

#include <stb_image.h>

#include <climits>
#include <memory>

namespace orogen {

Image decode_bmp(ByteView bytes, std::string_view name) {
  // stb_image reads zeros past the end of a file, so the sizes are checked here.
  Reader reader(bytes, name);
  if (reader.tag(2) != "BM") reader.fail("not a BMP header");
  reader.seek(10);
  const uint32_t pixel_offset = reader.u32();
  const bool short_header = reader.u32() == 12;
  const int64_t width = short_header ? reader.u16() : reader.i32();
  const int64_t height = std::abs(int64_t{short_header ? reader.u16() : reader.i32()});
  check_image_size(width, height, name);
  reader.skip(2);
  const uint16_t bits = reader.u16();
  if (bits == 0 || bits > 32) reader.fail("{} bits a pixel", bits);
  const uint32_t compression = short_header ? 0 : reader.u32();
  if (compression != 0 && compression != 3) {
    fail(ErrorCode::unsupported, "{}: a compressed BMP (method {}); save it uncompressed or as PNG", name, compression);
  }
  reader.seek(pixel_offset);
  const size_t rows = reader.checked_count(height, (width * bits + 31) / 32 * 4, "rows");

  Image image(static_cast<int>(width), static_cast<int>(rows));
  glm::ivec3 found{0};
  const std::unique_ptr<uint8_t, void (*)(void*)> pixels(
      stbi_load_from_memory(bytes.data(), static_cast<int>(std::min<size_t>(bytes.size(), INT_MAX)), &found.x, &found.y,
                            &found.z, 4),
      stbi_image_free);
  if (!pixels || found.x != width || found.y != height) fail(ErrorCode::bad_file, "{}: damaged BMP header", name);
  std::copy_n(pixels.get(), image.pixels.size() * sizeof(Rgba), reinterpret_cast<uint8_t*>(image.pixels.data()));
  return image;
}

}  // namespace orogen
