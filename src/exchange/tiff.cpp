#include "exchange/tiff.h"

#include <tiffio.h>

#include <glm/gtc/packing.hpp>

#include "core/text.h"
#include "exchange/georeference.h"
#include "exchange/picture_heights.h"

namespace orogen {
namespace {

constexpr uint32_t pixel_scale_tag = 33550;
constexpr uint32_t tie_point_tag = 33922;
constexpr uint32_t transformation_tag = 34264;
constexpr uint32_t geo_keys_tag = 34735;
constexpr uint32_t no_data_tag = 42113;

thread_local std::string last_tiff_error;

int keep_tiff_error(TIFF* /*file*/, void* /*user*/, const char* /*module*/, const char* format, va_list arguments) {
  std::array<char, 256> text{};
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
  std::vsnprintf(text.data(), text.size(), format, arguments);
#pragma GCC diagnostic pop
  last_tiff_error = text.data();
  return 1;
}

// libtiff would otherwise print its messages.
std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> quiet_options() {
  std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_tiff_error, nullptr);
  TIFFOpenOptionsSetWarningHandlerExtR(
      options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
  TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), static_cast<tmsize_t>(max_member_size));
  return options;
}

struct MemoryFile {
  ByteView bytes;
  toff_t position = 0;
};

TIFF* open_in_memory(MemoryFile& memory) {
  return TIFFClientOpenExt(
      "", "rm", &memory,
      [](thandle_t handle, void* to, tmsize_t size) {
        auto& file = *static_cast<MemoryFile*>(handle);
        const ByteView rest = file.bytes.subspan(std::min<size_t>(file.position, file.bytes.size()));
        const size_t count = std::min<size_t>(size, rest.size());
        std::copy_n(rest.data(), count, static_cast<uint8_t*>(to));
        file.position += count;
        return static_cast<tmsize_t>(count);
      },
      [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; },
      [](thandle_t handle, toff_t offset, int from) {
        auto& file = *static_cast<MemoryFile*>(handle);
        return file.position = offset + (from == SEEK_SET ? 0 : from == SEEK_CUR ? file.position : file.bytes.size());
      },
      [](thandle_t) { return 0; },
      [](thandle_t handle) { return toff_t{static_cast<MemoryFile*>(handle)->bytes.size()}; }, nullptr, nullptr,
      quiet_options().get());
}

template <class T>
T tiff_field(TIFF* file, uint32_t tag) {
  T value{};
  TIFFGetFieldDefaulted(file, tag, &value);
  return value;
}

// The values of a tag that libtiff may or may not know.
template <class T>
std::span<const T> tiff_array(TIFF* file, uint32_t tag, TIFFDataType type) {
  const TIFFField* field = TIFFFindField(file, tag, type);
  const T* values = nullptr;
  if (field == nullptr) return {};
  if (TIFFFieldPassCount(field) == 0) {
    if (type != TIFF_ASCII || TIFFGetField(file, tag, &values) == 0) return {};
    return {values, std::strlen(reinterpret_cast<const char*>(values))};
  }
  if (uint32_t count = 0; TIFFFieldReadCount(field) == TIFF_VARIABLE2)
    return TIFFGetField(file, tag, &count, &values) != 0 ? std::span(values, count) : std::span<const T>();
  uint16_t count = 0;
  return TIFFGetField(file, tag, &count, &values) != 0 ? std::span(values, count) : std::span<const T>();
}

template <class T>
float read_sample(const uint8_t* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return static_cast<float>(std::clamp<double>(value, -3e38, 3e38));
}

float read_half(const uint8_t* bytes) {
  return glm::unpackHalf1x16(static_cast<uint16_t>(read_sample<uint16_t>(bytes)));
}

// For what is allocated before the file has shown that it holds so much.
void check_tiff_area(const Elevation& result, size_t file_size, const std::string& name) {
  constexpr size_t most_samples_a_byte = 20000;
  if (static_cast<size_t>(result.width) * result.height / most_samples_a_byte <= file_size) return;
  fail(ErrorCode::bad_file, "{}: {}x{} samples cannot fit in {} bytes", name, result.width, result.height, file_size);
}

using SampleReader = float (*)(const uint8_t*);
SampleReader sample_reader(int format, int bits) {
  if (format == SAMPLEFORMAT_IEEEFP)
    return bits == 16 ? read_half : bits == 32 ? read_sample<float> : bits == 64 ? read_sample<double> : nullptr;
  const bool is_signed = format == SAMPLEFORMAT_INT;
  if (bits == 8) return is_signed ? read_sample<int8_t> : read_sample<uint8_t>;
  if (bits == 16) return is_signed ? read_sample<int16_t> : read_sample<uint16_t>;
  return bits != 32 ? nullptr : is_signed ? read_sample<int32_t> : read_sample<uint32_t>;
}

// Strips are read as tiles of the image's width.
void read_samples(TIFF* file, size_t file_size, Elevation& result, const std::string& name) {
  const int bits = tiff_field<uint16_t>(file, TIFFTAG_BITSPERSAMPLE);
  const SampleReader read = sample_reader(tiff_field<uint16_t>(file, TIFFTAG_SAMPLEFORMAT), bits);
  if (read == nullptr) fail(ErrorCode::unsupported, "{}: {}-bit samples of this kind are not read", name, bits);
  const bool interleaved = tiff_field<uint16_t>(file, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
  const size_t stride = bits / 8 * (interleaved ? tiff_field<uint16_t>(file, TIFFTAG_SAMPLESPERPIXEL) : 1);
  const bool tiled = TIFFIsTiled(file) != 0;
  const size_t width = result.width;
  const size_t height = result.height;
  const size_t tile_width = tiled ? tiff_field<uint32_t>(file, TIFFTAG_TILEWIDTH) : width;
  const size_t tile_height = tiled ? tiff_field<uint32_t>(file, TIFFTAG_TILELENGTH)
                                   : std::min<size_t>(tiff_field<uint32_t>(file, TIFFTAG_ROWSPERSTRIP), height);
  check_image_size(static_cast<int64_t>(tile_width), static_cast<int64_t>(tile_height), name);
  const size_t size = tile_width * tile_height * stride;
  if (size > max_member_size + max_member_size / 1024)
    fail(ErrorCode::limit, "{}: one strip is past the limit of 1 GiB", name);
  // Left uninitialised, and the samples grow as they arrive, so that a small file which claims much costs little.
  const auto tile = std::make_unique_for_overwrite<uint8_t[]>(size);
  for (size_t top = 0; top < height; top += tile_height) {
    const size_t rows = std::min(tile_height, height - top);
    for (size_t left = 0; left < width; left += tile_width) {
      const uint32_t block = tiled ? TIFFComputeTile(file, left, top, 0, 0) : TIFFComputeStrip(file, top, 0);
      if (TIFFGetStrileByteCount(file, block) == 0) {
        check_tiff_area(result, file_size, name);
        result.samples.resize((top + rows) * width, infinity);
        continue;
      }
      const tmsize_t got =
          (tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(file, block, tile.get(), static_cast<tmsize_t>(size));
      if (got < static_cast<tmsize_t>(rows * tile_width * stride))
        fail(ErrorCode::bad_file, "{} at row {}: the samples cannot be read: {}", name, top, last_tiff_error);
      result.samples.resize((top + rows) * width, infinity);
      for (size_t y = 0; y < rows; ++y) {
        for (size_t x = 0; x < std::min(tile_width, width - left); ++x)
          result.samples[(top + y) * width + left + x] = read(&tile[(y * tile_width + x) * stride]);
      }
    }
  }
}

int geo_key(TIFF* file, uint16_t wanted) {
  const auto keys = tiff_array<uint16_t>(file, geo_keys_tag, TIFF_SHORT);
  for (size_t i = 4; i + 3 < keys.size(); i += 4) {
    if (keys[i] == wanted) return keys[i + 3];
  }
  return 0;
}

// By the GeoTIFF tags, or else by the tag that says which corner comes first.
Georeference georeference_of(TIFF* file) {
  constexpr uint16_t model_type_key = 1024;
  constexpr uint16_t raster_type_key = 1025;
  const auto scale = tiff_array<double>(file, pixel_scale_tag, TIFF_DOUBLE);
  const auto tie = tiff_array<double>(file, tie_point_tag, TIFF_DOUBLE);
  const auto matrix = tiff_array<double>(file, transformation_tag, TIFF_DOUBLE);
  Georeference place{.in_degrees = geo_key(file, model_type_key) == 2};
  if (scale.size() >= 2) {
    place.across = {scale[0], 0};
    place.down = {0, -scale[1]};
    if (tie.size() >= 5) place.first = DVec2(tie[3], tie[4]) - tie[0] * place.across - tie[1] * place.down;
    place.in_degrees = place.in_degrees && tie.size() >= 5;
  } else if (matrix.size() >= 8) {
    place = {{matrix[3], matrix[7]}, {matrix[0], matrix[4]}, {matrix[1], matrix[5]}, place.in_degrees};
  } else {
    // Corners go clockwise from the top left, and the second four have rows and columns swapped.
    const int corner = std::clamp<int>(tiff_field<uint16_t>(file, TIFFTAG_ORIENTATION), 1, 8) - 1;
    const DVec2 sideways(corner % 4 == 1 || corner % 4 == 2 ? -1 : 1, 0);
    const DVec2 upright(0, corner % 4 >= 2 ? 1 : -1);
    return corner < 4 ? Georeference{{}, sideways, upright} : Georeference{{}, upright, sideways};
  }
  // A tie point is a sample's corner, unless the samples are said to be points.
  if (geo_key(file, raster_type_key) != 2) place.first += (place.across + place.down) / 2.0;
  return place;
}

// Colours, palettes and fewer than 8 bits, in the order in which they are stored.
Elevation read_as_picture(TIFF* file, const Elevation& size, const std::string& name, SampleType type, Report& report) {
  std::vector<uint32_t> words(static_cast<size_t>(size.width) * size.height);
  const int as_stored = tiff_field<uint16_t>(file, TIFFTAG_ORIENTATION);
  if (TIFFReadRGBAImageOriented(file, size.width, size.height, words.data(), as_stored, 1) == 0)
    fail(ErrorCode::bad_file, "{}: its pixels cannot be read: {}", name, last_tiff_error);
  Image image(size.width, size.height);
  std::ranges::transform(words, image.pixels.begin(), [](uint32_t word) {
    return Rgba(TIFFGetR(word), TIFFGetG(word), TIFFGetB(word), TIFFGetA(word));
  });
  return heights_of_image(image, name, type, report);
}

void interpret_numbers(TIFF* file, int photometric, Elevation& result, const std::string& name, Report& report) {
  const auto no_data_text = tiff_array<char>(file, no_data_tag, TIFF_ASCII);
  const auto no_data = parse_number(trim(std::string(no_data_text.begin(), std::ranges::find(no_data_text, '\0'))));
  const int format = tiff_field<uint16_t>(file, TIFFTAG_SAMPLEFORMAT);
  const int bits = tiff_field<uint16_t>(file, TIFFTAG_BITSPERSAMPLE);
  if (no_data || (format == SAMPLEFORMAT_INT && bits == 16)) {
    auto mark = static_cast<float>(std::clamp(no_data.value_or(INT16_MIN), -3e38, 3e38));
    if (format == SAMPLEFORMAT_IEEEFP && bits == 16 && std::abs(mark) < 65504)
      mark = glm::unpackHalf1x16(glm::packHalf1x16(mark));
    std::ranges::replace(result.samples, mark, infinity);
  }
  const bool picture =
      format == SAMPLEFORMAT_UINT && bits <= 16 && tiff_array<uint16_t>(file, geo_keys_tag, TIFF_SHORT).empty();
  result.unit = picture ? "levels" : "metres";
  result.step = format == SAMPLEFORMAT_IEEEFP ? 0 : picture && bits == 8 ? 257 : 1;
  if (picture) {
    const bool is_inverted = photometric == PHOTOMETRIC_MINISWHITE;
    for (float& sample : result.samples)
      sample = is_inverted ? UINT16_MAX - sample * result.step : sample * result.step;
  } else if (photometric == PHOTOMETRIC_MINISWHITE) {
    warn(report, "guessed_type",
         "{}: it shows low numbers as white, but they were read as low ground; --z-scale -1 turns it over", name);
  }
  if (photometric == PHOTOMETRIC_PALETTE || photometric == PHOTOMETRIC_RGB) {
    warn(report, "color_heights", "{} has colours; its {} read as height", name,
         photometric == PHOTOMETRIC_RGB ? "red was" : "numbers, and not its palette, were");
  }
}

}  // namespace

bool is_tiff(ByteView bytes) { return as_text(bytes).starts_with("II") || as_text(bytes).starts_with("MM"); }

Elevation decode_tiff(ByteView bytes, const std::string& name, SampleType type, Report& report) {
  MemoryFile memory{bytes};
  const std::unique_ptr<TIFF, void (*)(TIFF*)> owner(open_in_memory(memory), TIFFClose);
  TIFF* file = owner.get();
  if (file == nullptr) fail(ErrorCode::bad_file, "{}: not a readable TIFF: {}", name, last_tiff_error);
  const int64_t width = tiff_field<uint32_t>(file, TIFFTAG_IMAGEWIDTH);
  const int64_t height = tiff_field<uint32_t>(file, TIFFTAG_IMAGELENGTH);
  check_image_size(width, height, name);
  Elevation result{static_cast<int>(width), static_cast<int>(height)};
  uint16_t photometric = PHOTOMETRIC_MINISBLACK;
  TIFFGetField(file, TIFFTAG_PHOTOMETRIC, &photometric);
  const int bits = tiff_field<uint16_t>(file, TIFFTAG_BITSPERSAMPLE);
  if (bits < 8 || (bits == 8 && photometric > PHOTOMETRIC_MINISBLACK)) {
    check_tiff_area(result, bytes.size(), name);
    result = read_as_picture(file, result, name, type, report);
  } else if (type != SampleType::guess) {
    fail(ErrorCode::bad_argument, "{}: it has no 8-bit colours for --input-type to decode", name);
  } else {
    read_samples(file, bytes.size(), result, name);
    interpret_numbers(file, photometric, result, name, report);
  }
  turn_north_up(result, georeference_of(file), name, report);
  const char* description = nullptr;
  if (TIFFGetField(file, TIFFTAG_IMAGEDESCRIPTION, &description) != 0 &&
      std::string_view(description).find("\"orogen-height-scale\"") != std::string_view::npos)
    result.scale = decode_scale(description, name);
  return result;
}

TIFF* TiffWriter::open(Sink& sink) {
  return TIFFClientOpenExt(
      "", "w", &sink, [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; },
      [](thandle_t handle, void* from, tmsize_t size) {
        auto& to = *static_cast<Sink*>(handle);
        try {
          to.output.write_at(to.position, {static_cast<const uint8_t*>(from), static_cast<size_t>(size)});
        } catch (const Error&) {
          to.failure = std::current_exception();
          return tmsize_t{-1};
        }
        to.position += size;
        return size;
      },
      [](thandle_t handle, toff_t offset, int from) {
        auto& to = *static_cast<Sink*>(handle);
        return to.position = offset + (from == SEEK_SET ? 0 : from == SEEK_CUR ? to.position : to.output.size());
      },
      [](thandle_t) { return 0; }, [](thandle_t handle) { return toff_t{static_cast<Sink*>(handle)->output.size()}; },
      nullptr, nullptr, quiet_options().get());
}

void TiffWriter::check(bool has_worked) const {
  if (sink_.failure) std::rethrow_exception(sink_.failure);
  if (!has_worked) fail(ErrorCode::io, "{}: cannot be written: {}", name_, last_tiff_error);
}

TiffWriter::TiffWriter(const Path& path, const HeightScale& scale)
    : name_(path.filename().string()), sink_{OutputFile(path)}, file_(open(sink_), TIFFClose) {
  check(file_ != nullptr);
  TIFFSetField(file_.get(), TIFFTAG_IMAGEWIDTH, scale.cells.width + 1);
  TIFFSetField(file_.get(), TIFFTAG_IMAGELENGTH, scale.cells.height + 1);
  TIFFSetField(file_.get(), TIFFTAG_BITSPERSAMPLE, 32);
  TIFFSetField(file_.get(), TIFFTAG_SAMPLESPERPIXEL, 1);
  TIFFSetField(file_.get(), TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
  TIFFSetField(file_.get(), TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  TIFFSetField(file_.get(), TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  TIFFSetField(file_.get(), TIFFTAG_ROWSPERSTRIP, 16);
  TIFFSetField(file_.get(), TIFFTAG_IMAGEDESCRIPTION, encode_scale(scale).c_str());
}

void TiffWriter::write_row(std::span<float> row) { check(TIFFWriteScanline(file_.get(), row.data(), row_++, 0) >= 0); }

void TiffWriter::finish() {
  check(TIFFFlush(file_.get()) != 0);
  file_.reset();
  sink_.output.commit();
}

}  // namespace orogen
