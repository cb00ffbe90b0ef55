#include "exchange/raw_heights.h"

#include "core/text.h"
#include "exchange/repair.h"
#include "exchange/sample_types.h"
#include "image/image.h"

namespace orogen {
namespace {

float raw_sample(ByteView bytes, size_t index, SampleType type) {
  if (type == SampleType::u8) return bytes[index];
  if (type == SampleType::f32 || type == SampleType::f32be) {
    uint32_t word = 0;
    std::memcpy(&word, &bytes[4 * index], sizeof word);
    return std::bit_cast<float>(type == SampleType::f32be ? __builtin_bswap32(word) : word);
  }
  const size_t high = type == SampleType::u16be || type == SampleType::i16be ? 0 : 1;
  const auto word = static_cast<uint16_t>(bytes[2 * index + high] << 8 | bytes[2 * index + 1 - high]);
  if (type == SampleType::u16 || type == SampleType::u16be) return word;
  return word == 0x8000 ? infinity : static_cast<float>(static_cast<int16_t>(word));
}

// The size at which samples of so many bytes fill the file exactly.
std::optional<SampleCount> fitting_size(size_t bytes, size_t each, std::optional<SampleCount> given) {
  const auto side = static_cast<int>(std::lround(std::sqrt(static_cast<double>(bytes) / each)));
  const SampleCount size = given.value_or(SampleCount{side, side});
  const bool fits = bytes > 0 && static_cast<size_t>(size.width) * size.height * each == bytes;
  return fits ? std::optional(size) : std::nullopt;
}

[[noreturn]] void fail_to_fit(size_t bytes, SampleType type, std::optional<SampleCount> given,
                              const std::string& name) {
  const auto fits = [&](size_t each) { return fitting_size(bytes, each, given).has_value(); };
  const std::string_view hint =
      fits(3) || fits(6) ? "; it may have three colour channels, and must then be exported again as grey" : "";
  if (given) {
    fail(ErrorCode::bad_file,
         "{}: {}x{} samples of {} take {} bytes, but the file has {}; --input-type names another type{}", name,
         given->width, given->height, to_string(type),
         static_cast<size_t>(given->width) * given->height * sample_size(type), bytes, hint);
  }
  fail(ErrorCode::bad_file,
       "{}: {} bytes are no square of {}-byte samples; give its samples with --input-size WxH, or their type with "
       "--input-type{}",
       name, bytes, sample_size(type), hint);
}

SampleType likeliest_type(ByteView bytes, SampleType usual, std::optional<SampleCount> given) {
  constexpr int least_side = 8;  // Fewer samples show nothing.
  constexpr double roughest_land = 1.2;
  const auto roughness_as = [&](SampleType type) -> double {
    const std::optional<SampleCount> size = fitting_size(bytes.size(), sample_size(type), given);
    if (!size) return infinity;
    if (std::min(size->width, size->height) < least_side) return type == usual ? 0 : infinity;
    return roughness(size->width, size->height, [&](size_t index) { return raw_sample(bytes, index, type); });
  };
  SampleType best = usual;
  double to_beat = std::min(roughness_as(usual) / 2, roughest_land);
  for (const SampleType type : {SampleType::u16, SampleType::u16be, SampleType::i16, SampleType::i16be, SampleType::f32,
                                SampleType::f32be, SampleType::u8}) {
    const double rough = type == usual ? infinity : roughness_as(type);
    // Level ground is what a wrong type makes of values that it cannot hold.
    if (rough >= to_beat || (rough == 0 && type != SampleType::u8)) continue;
    best = type;
    to_beat = rough * 0.9;
  }
  return best;
}

// SRTM tiles are named after their south-west corner: N44W072.hgt.
double hgt_aspect(const std::string& name) {
  const std::string file = to_lower(Path(name).filename().string());
  const auto latitude = parse_integer(std::string_view(file).substr(1, 2));
  if (!latitude || *latitude > 80 || (file[0] != 'n' && file[0] != 's')) return 1;
  return std::cos(glm::radians(static_cast<double>(*latitude) + (file[0] == 'n' ? 0.5 : -0.5)));
}

std::optional<DegreeGrid> hgt_degrees(const std::string& name, GridSize cells) {
  const std::string file = to_lower(Path(name).filename().string());
  if (file.size() < 7 || (file[0] != 'n' && file[0] != 's') || (file[3] != 'e' && file[3] != 'w')) return std::nullopt;
  const auto latitude = parse_integer(std::string_view(file).substr(1, 2));
  const auto longitude = parse_integer(std::string_view(file).substr(4, 3));
  if (!latitude || !longitude) return std::nullopt;
  const DVec2 south_west(file[3] == 'e' ? *longitude : -*longitude, file[0] == 'n' ? *latitude : -*latitude);
  return DegreeGrid{south_west + DVec2(0, 1), 1.0 / DVec2(cells.width, cells.height)};
}

}  // namespace

SampleType usual_sample_type(std::string_view extension) {
  if (extension == ".r16" || extension == ".raw") return SampleType::u16;
  if (extension == ".r32" || extension == ".f32") return SampleType::f32;
  return extension == ".r8" ? SampleType::u8 : extension == ".hgt" ? SampleType::i16be : SampleType::guess;
}

bool is_raw_ending(std::string_view extension) { return usual_sample_type(extension) != SampleType::guess; }

size_t sample_size(SampleType type) {
  return type == SampleType::u8 ? 1 : type == SampleType::f32 || type == SampleType::f32be ? 4 : 2;
}

Elevation decode_raw(ByteView bytes, const std::string& name, std::optional<SampleCount> size, SampleType type,
                     Report& report) {
  const std::string extension = extension_of(name);
  if (type == SampleType::guess) {
    const SampleType usual = usual_sample_type(extension);
    type = extension == ".hgt" ? usual : likeliest_type(bytes, usual, size);
    if (type != usual) {
      warn(report, "guessed_type", "{}: it makes no land as {}, so it was read as {}; --input-type says for certain",
           name, to_string(usual), to_string(type));
    }
  }
  const std::optional<SampleCount> samples = fitting_size(bytes.size(), sample_size(type), size);
  if (!samples) fail_to_fit(bytes.size(), type, size, name);
  check_image_size(samples->width, samples->height, name);
  Elevation result{samples->width, samples->height, std::vector<float>(bytes.size() / sample_size(type))};
  result.step = type == SampleType::u8 ? 257 : sample_size(type) == 2 ? 1 : 0;
  result.unit = result.step == 0 ? "cells" : type == SampleType::i16 || type == SampleType::i16be ? "metres" : "levels";
  const float factor = std::max(result.step, 1.0F);
  for (size_t i = 0; i < result.samples.size(); ++i) result.samples[i] = raw_sample(bytes, i, type) * factor;
  if (extension == ".hgt") {
    result.unit = "metres";
    result.aspect = hgt_aspect(name);
    result.degrees = hgt_degrees(name, result.cells());
  }
  return result;
}

}  // namespace orogen
