#include "image/tga.h"

namespace orogen {
namespace {

#pragma pack(push, 1)
struct TgaHeader {
  uint8_t id_size;
  uint8_t has_palette;
  uint8_t type;
  uint16_t first_color;
  uint16_t colors;
  uint8_t color_bits;
  uint16_t left;
  uint16_t bottom;
  uint16_t width;
  uint16_t height;
  uint8_t bits;
  uint8_t descriptor;
};
#pragma pack(pop)

constexpr int tga_paletted = 1;
constexpr int tga_true_color = 2;
constexpr int tga_grey = 3;
constexpr int tga_run_length = 8;
constexpr int tga_right_to_left = 0x10;
constexpr int tga_top_down = 0x20;

// How stored pixels become colours.
struct TgaPixels {
  int kind = tga_true_color;
  size_t size = 3;
  std::vector<Rgba> palette;

  void convert(ByteView stored, Rgba* out) const {
    const auto each = [&](auto color) {
      for (const uint8_t *p = stored.data(), *end = p + stored.size(); p != end; p += size) *out++ = color(p);
    };
    if (kind == tga_paletted) {
      each([&](const uint8_t* p) { return palette[size == 1 ? p[0] : p[0] | p[1] << 8]; });
    } else if (kind == tga_grey || size == 1) {
      each([&](const uint8_t* p) { return Rgba(p[0], p[0], p[0], size == 2 ? p[1] : 255); });
    } else if (size == 2) {
      each([](const uint8_t* p) {
        const int bits = p[0] | p[1] << 8;
        return Rgba(glm::ivec3(bits >> 10 & 31, bits >> 5 & 31, bits & 31) * 255 / 31, 255);
      });
    } else if (size == 3) {
      each([](const uint8_t* p) { return Rgba(p[2], p[1], p[0], 255); });
    } else {
      each([](const uint8_t* p) { return Rgba(p[2], p[1], p[0], p[3]); });
    }
  }
};

bool is_tga_color_depth(int bits) { return bits == 15 || bits == 16 || bits == 24 || bits == 32; }

void read_tga_runs(Reader& reader, const TgaPixels& format, std::span<Rgba> pixels) {
  while (!pixels.empty()) {
    const uint8_t packet = reader.u8();
    const size_t count = std::min<size_t>((packet & 0x7F) + 1, pixels.size());
    const bool repeats = (packet & 0x80) != 0;
    format.convert(reader.bytes(repeats ? format.size : count * format.size), pixels.data());
    if (repeats) std::fill_n(pixels.begin() + 1, count - 1, pixels[0]);
    pixels = pixels.subspan(count);
  }
}

}  // namespace

bool is_tga(ByteView bytes) {
  if (bytes.size() < sizeof(TgaHeader)) return false;
  const auto header = Reader(bytes, "").read<TgaHeader>();
  if (header.has_palette > 1 || (header.has_palette == 1 && !is_tga_color_depth(header.color_bits))) return false;
  switch (header.type & ~tga_run_length) {
    case tga_paletted: return header.has_palette == 1 && (header.bits == 8 || header.bits == 16);
    case tga_true_color:
    case tga_grey: return header.bits == 8 || is_tga_color_depth(header.bits);
    default: return false;
  }
}

bool tga_is_top_down(ByteView bytes) {
  return is_tga(bytes) && (bytes[offsetof(TgaHeader, descriptor)] & tga_top_down) != 0;
}

Image decode_tga(ByteView bytes, std::string_view name) {
  Reader reader(bytes, name);
  if (!is_tga(bytes)) reader.fail("not a TGA header");
  const auto header = reader.read<TgaHeader>();
  check_image_size(header.width, header.height, name);
  reader.skip(header.id_size);

  TgaPixels format{header.type & ~tga_run_length, (header.bits + 7U) / 8};
  if (format.kind == tga_grey && format.size > 2) format.kind = tga_true_color;
  if (header.has_palette == 1) {
    const TgaPixels entries{tga_true_color, (header.color_bits + 7U) / 8};
    format.palette.resize(std::max<size_t>(header.first_color + header.colors + 1, format.size == 1 ? 256 : 65536),
                          {0, 0, 0, 255});
    entries.convert(reader.bytes(header.colors * entries.size), &format.palette[header.first_color]);
  }
  const bool runs = (header.type & tga_run_length) != 0;
  const int64_t area = int64_t{header.width} * header.height;
  const size_t stored = reader.checked_count(runs ? area / 128 : area, format.size, runs ? "runs" : "pixels");

  Image image(header.width, header.height);
  if (runs) {
    read_tga_runs(reader, format, image.pixels);
  } else {
    format.convert(reader.bytes(stored * format.size), image.pixels.data());
  }
  for (int y = 0; y < image.height; ++y) {
    Rgba* row = &image.at(0, y);
    if ((header.descriptor & tga_top_down) == 0 && y < image.height / 2) {
      std::swap_ranges(row, row + image.width, &image.at(0, image.height - 1 - y));
    }
    if ((header.descriptor & tga_right_to_left) != 0) std::reverse(row, row + image.width);
  }
  return image;
}

Bytes encode_tga(const Image& image, bool with_alpha) {
  TgaHeader header{};
  header.type = tga_true_color;
  header.width = static_cast<uint16_t>(image.width);
  header.height = static_cast<uint16_t>(image.height);
  header.bits = with_alpha ? 32 : 24;
  header.descriptor = with_alpha ? 8 : 0;
  Writer out;
  out.write(header);
  for (int y = image.height - 1; y >= 0; --y) {
    for (int x = 0; x < image.width; ++x) {
      const Rgba pixel = image.at(x, y);
      for (const uint8_t channel : {pixel.b, pixel.g, pixel.r}) out.u8(channel);
      if (with_alpha) out.u8(pixel.a);
    }
  }
  return out.take();
}

}  // namespace orogen
