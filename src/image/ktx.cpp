#include "image/ktx.h"

#include <array>

namespace orogen {
namespace {

struct KtxHeader {
  uint32_t type;
  uint32_t type_size;
  uint32_t format;
  uint32_t internal_format;
  uint32_t base_format;
  uint32_t width;
  uint32_t height;
  uint32_t depth;
  uint32_t layers;
  uint32_t faces;
  uint32_t levels;
  uint32_t metadata_size;
};

constexpr uint32_t ktx_etc1 = 0x8D64;
constexpr uint32_t ktx_unsigned_byte = 0x1401;

// For each OpenGL format, the stored byte that each of R, G, B and A comes from; -1 is 255.
struct KtxLayout {
  uint32_t format;
  size_t size;
  std::array<int, 4> source;
};
constexpr std::array<KtxLayout, 7> ktx_layouts{{{0x1906, 1, {-1, -1, -1, 0}},
                                                {0x1907, 3, {0, 1, 2, -1}},
                                                {0x1908, 4, {0, 1, 2, 3}},
                                                {0x1909, 1, {0, 0, 0, -1}},
                                                {0x190A, 2, {0, 0, 0, 1}},
                                                {0x80E0, 3, {2, 1, 0, -1}},
                                                {0x80E1, 4, {2, 1, 0, 3}}}};

// A 4x4 block has two halves, each with a base colour and a row of brightness steps that its pixels choose from.
void decode_etc1_block(ByteView block, Image& image, int left, int top) {
  static constexpr int steps[8][2] = {{2, 8}, {5, 17}, {9, 29}, {13, 42}, {18, 60}, {24, 80}, {33, 106}, {47, 183}};
  const bool stacked = (block[3] & 1) != 0;
  const bool differential = (block[3] & 2) != 0;
  std::array<std::array<Rgba, 4>, 2> colors{};
  for (int half = 0; half < 2; ++half) {
    glm::ivec3 base;
    for (int channel = 0; channel < 3; ++channel) {
      const int bits = block[channel];
      const int five = ((bits >> 3) + half * (((bits & 7) ^ 4) - 4)) & 31;
      base[channel] = differential ? five << 3 | five >> 2 : (half == 0 ? bits >> 4 : bits & 15) * 17;
    }
    const int* step = steps[block[3] >> (half == 0 ? 5 : 2) & 7];
    for (int i = 0; i < 4; ++i)
      colors[half][i] = Rgba(glm::clamp(base + (i < 2 ? step[i] : -step[i - 2]), 0, 255), 255);
  }
  const int high = block[4] << 8 | block[5];
  const int low = block[6] << 8 | block[7];
  for (int y = 0; y < std::min(4, image.height - top); ++y) {
    for (int x = 0; x < std::min(4, image.width - left); ++x) {
      const int bit = x * 4 + y;
      image.at(left + x, top + y) = colors[(stacked ? y : x) / 2][(high >> bit & 1) * 2 + (low >> bit & 1)];
    }
  }
}

Image decode_etc1(Reader& reader, int width, int height) {
  const int columns = (width + 3) / 4;
  const size_t blocks = reader.checked_count(int64_t{columns} * ((height + 3) / 4), 8, "ETC1 blocks");
  Image image(width, height);
  for (int i = 0; i < static_cast<int>(blocks); ++i)
    decode_etc1_block(reader.bytes(8), image, i % columns * 4, i / columns * 4);
  return image;
}

Image decode_ktx_rows(Reader& reader, int width, int height, const KtxLayout& layout) {
  const size_t stride = (width * layout.size + 3) / 4 * 4;
  Image image(width, static_cast<int>(reader.checked_count(height, stride, "rows")));
  for (int y = 0; y < height; ++y) {
    const ByteView row = reader.bytes(stride);
    for (int x = 0; x < width; ++x) {
      for (int i = 0; i < 4; ++i)
        image.at(x, y)[i] = layout.source[i] < 0 ? 255 : row[x * layout.size + layout.source[i]];
    }
  }
  return image;
}

}  // namespace

Image decode_ktx(ByteView bytes, std::string_view name) {
  Reader reader(bytes, name);
  if (reader.tag(12) != "\xABKTX 11\xBB\r\n\x1A\n") reader.fail("not a KTX 1 header");
  const bool swapped = reader.u32() != 0x04030201;
  auto fields = reader.read<std::array<uint32_t, 12>>();
  for (uint32_t& field : fields) field = swapped ? __builtin_bswap32(field) : field;
  const auto header = std::bit_cast<KtxHeader>(fields);
  check_image_size(header.width, header.height, name);
  const int width = static_cast<int>(header.width);
  const int height = static_cast<int>(header.height);
  reader.skip(header.metadata_size);
  reader.skip(4);

  if (header.internal_format == ktx_etc1) return decode_etc1(reader, width, height);
  const auto layout = std::ranges::find(ktx_layouts, header.format, &KtxLayout::format);
  if (header.type != ktx_unsigned_byte || layout == ktx_layouts.end()) {
    fail(ErrorCode::unsupported, "{}: KTX format {:#x} is neither ETC1 nor plain bytes", name, header.internal_format);
  }
  return decode_ktx_rows(reader, width, height, *layout);
}

}  // namespace orogen
