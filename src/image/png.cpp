// spng reads. Writing is one filter and libdeflate, which is several times as fast as zlib.
#include "image/png.h"

#include <libdeflate.h>
#include <spng.h>

#include <functional>
#include <memory>

namespace orogen {
namespace {

class PngDecoder {
 public:
  PngDecoder(ByteView bytes, std::string_view name) : name_(name) {
    if (!context_) throw std::bad_alloc();
    constexpr size_t max_chunk = size_t{64} << 20;
    check(spng_set_chunk_limits(context_.get(), max_chunk, max_chunk));
    check(spng_set_png_buffer(context_.get(), bytes.data(), bytes.size()));
    // Read here, because spng has a size limit of its own with a poorer message.
    Reader size = Reader(bytes, name).at(16, 8);
    const uint32_t width = __builtin_bswap32(size.u32());
    check_image_size(width, __builtin_bswap32(size.u32()), name);
    check(spng_get_ihdr(context_.get(), &header));
    constexpr uint64_t max_bits_a_byte = 1032 * 8;  // Deflate's best ratio.
    if (uint64_t{header.width} * header.height * header.bit_depth / max_bits_a_byte > bytes.size()) {
      fail(ErrorCode::bad_file, "{}: {}x{} pixels cannot fit in {} bytes; the file is cut short", name, header.width,
           header.height, bytes.size());
    }
  }

  template <class Pixel>
  void decode(std::vector<Pixel>& pixels, spng_format format, int flags = 0) {
    pixels.resize(static_cast<size_t>(header.width) * header.height);
    check(spng_decode_image(context_.get(), pixels.data(), pixels.size() * sizeof(Pixel), format, flags));
  }

  Image decode_rgba() {
    Image image(static_cast<int>(header.width), static_cast<int>(header.height));
    decode(image.pixels, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
    return image;
  }

  std::map<std::string, std::string> text() {
    spng_decode_chunks(context_.get());
    uint32_t count = 0;
    if (spng_get_text(context_.get(), nullptr, &count) != 0) return {};
    std::vector<spng_text> chunks(count);
    if (spng_get_text(context_.get(), chunks.data(), &count) != 0) return {};
    std::map<std::string, std::string> result;
    for (const spng_text& chunk : chunks) result[chunk.keyword] = chunk.text != nullptr ? chunk.text : "";
    return result;
  }

  spng_ihdr header{};

 private:
  void check(int status) const {
    if (status != 0) fail(ErrorCode::bad_file, "{}: damaged PNG: {}", name_, spng_strerror(status));
  }

  std::string_view name_;
  std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> context_{spng_ctx_new(0), spng_ctx_free};
};

void write_png_chunk(Writer& out, std::string_view type, ByteView data) {
  out.u32(__builtin_bswap32(static_cast<uint32_t>(data.size())));
  out.tag(type);
  out.bytes(data);
  const uint32_t crc = libdeflate_crc32(0, type.data(), type.size());
  out.u32(__builtin_bswap32(data.empty() ? crc : libdeflate_crc32(crc, data.data(), data.size())));
}

struct PngLayout {
  int width = 0;
  int height = 0;
  uint8_t bit_depth = 8;
  uint8_t color_type = 0;
  size_t pixel_size = 0;
};

Bytes write_png(const PngLayout& layout, const std::map<std::string, std::string>& text,
                const std::function<void(int y, uint8_t* row)>& fill_row) {
  constexpr uint8_t filter_up = 2;
  const size_t row_size = layout.width * layout.pixel_size;
  Bytes filtered((row_size + 1) * layout.height);
  Bytes row(row_size);
  Bytes above(row_size);
  for (int y = 0; y < layout.height; ++y) {
    fill_row(y, row.data());
    filtered[(row_size + 1) * y] = filter_up;
    std::ranges::transform(row, above, filtered.data() + (row_size + 1) * y + 1, std::minus<uint8_t>());
    row.swap(above);
  }
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> deflater(
      libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  if (!deflater) throw std::bad_alloc();
  Bytes packed(libdeflate_zlib_compress_bound(deflater.get(), filtered.size()));
  packed.resize(
      libdeflate_zlib_compress(deflater.get(), filtered.data(), filtered.size(), packed.data(), packed.size()));

  Writer header;
  header.u32(__builtin_bswap32(layout.width));
  header.u32(__builtin_bswap32(layout.height));
  header.u8(layout.bit_depth);
  header.u8(layout.color_type);
  header.zeros(3);
  Writer out;
  out.tag("\x89PNG\r\n\x1A\n");
  write_png_chunk(out, "IHDR", header.take());
  for (const auto& [keyword, value] : text)
    write_png_chunk(out, "tEXt", as_bytes(fmt::format("{}{}{}", keyword, '\0', value)));
  write_png_chunk(out, "IDAT", packed);
  write_png_chunk(out, "IEND", {});
  return out.take();
}

}  // namespace

Image decode_png(ByteView bytes, std::string_view name) { return PngDecoder(bytes, name).decode_rgba(); }

GreyImage decode_grey_png(ByteView bytes, std::string_view name) {
  PngDecoder png(bytes, name);
  GreyImage grey{static_cast<int>(png.header.width), static_cast<int>(png.header.height)};
  if (png.header.bit_depth < 16) {
    grey = to_grey(png.decode_rgba());
  } else if (png.header.color_type == SPNG_COLOR_TYPE_GRAYSCALE) {
    png.decode(grey.samples, SPNG_FMT_PNG);
  } else {
    std::vector<glm::u16vec4> pixels;
    png.decode(pixels, SPNG_FMT_RGBA16);
    grey.samples.reserve(pixels.size());
    for (const glm::u16vec4 pixel : pixels) {
      grey.was_color |= pixel.r != pixel.g || pixel.g != pixel.b;
      grey.samples.push_back(luma16(pixel.r, pixel.g, pixel.b));
    }
  }
  grey.text = png.text();
  return grey;
}

Bytes encode_png(const Image& image, bool with_alpha) {
  const PngLayout layout{image.width, image.height, 8,
                         static_cast<uint8_t>(with_alpha ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA : SPNG_COLOR_TYPE_TRUECOLOR),
                         with_alpha ? 4U : 3U};
  return write_png(layout, {}, [&](int y, uint8_t* row) {
    const Rgba* pixels = &image.at(0, y);
    if (with_alpha) {
      std::memcpy(row, pixels, sizeof(Rgba) * image.width);
    } else {
      for (int x = 0; x < layout.width; ++x) std::memcpy(row + 3 * x, pixels + x, 3);
    }
  });
}

Bytes encode_grey_png(const GreyImage& image) {
  return write_png({image.width, image.height, 16, SPNG_COLOR_TYPE_GRAYSCALE, 2}, image.text, [&](int y, uint8_t* row) {
    for (const uint16_t sample : std::span(image.samples).subspan(static_cast<size_t>(y) * image.width, image.width)) {
      *row++ = static_cast<uint8_t>(sample >> 8);
      *row++ = static_cast<uint8_t>(sample);
    }
  });
}

}  // namespace orogen
