#include "exchange/elevation.h"

#include "core/text.h"
#include "exchange/repair.h"
#include "exchange/tiff.h"
#include "image/decode.h"

namespace orogen {
namespace {

constexpr float void_sample = std::numeric_limits<float>::quiet_NaN();

Elevation sized_raw(size_t bytes, size_t sample_size, std::optional<SampleCount> given, const std::string& name) {
  const auto side = static_cast<int>(std::lround(std::sqrt(static_cast<double>(bytes) / sample_size)));
  const SampleCount size = given.value_or(SampleCount{side, side});
  if (static_cast<size_t>(size.width) * size.height * sample_size != bytes || bytes == 0) {
    if (given) {
      fail(ErrorCode::bad_file, "{}: {}x{} samples take {} bytes, but the file has {}", name, size.width, size.height,
           static_cast<size_t>(size.width) * size.height * sample_size, bytes);
    }
    fail(ErrorCode::bad_file, "{}: {} bytes are no square of {}-byte samples; give its samples with --input-size WxH",
         name, bytes, sample_size);
  }
  check_image_size(std::max(size.width - 1, 1), std::max(size.height - 1, 1), name);
  return {size.width, size.height, std::vector<float>(bytes / sample_size)};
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

Elevation decode_raw(ByteView bytes, const std::string& name, std::optional<SampleCount> size) {
  const std::string extension = extension_of(name);
  Elevation result = sized_raw(bytes.size(), extension == ".r32" ? 4 : 2, size, name);
  Reader reader(bytes, name);
  if (extension == ".r32") {
    result.unit = "cells";
    for (float& sample : result.samples) sample = reader.f32();
    return result;
  }
  result.step = 1;
  if (extension == ".hgt") {
    result.unit = "metres";
    result.aspect = hgt_aspect(name);
    result.degrees = hgt_degrees(name, result.cells());
    for (float& sample : result.samples) {
      const uint16_t stored = reader.u16();
      const auto metres = static_cast<int16_t>(stored << 8U | stored >> 8U);
      sample = metres == INT16_MIN ? void_sample : static_cast<float>(metres);
    }
  } else {
    result.unit = "levels";
    for (float& sample : result.samples) sample = reader.u16();
  }
  return result;
}

Elevation decode_picture(ByteView bytes, const std::string& name, Report& report) {
  const GreyImage image = decode_grey(bytes, name);
  if (image.was_color) {
    warn(report, "color_heights", "{} is a colour picture; its brightness (Rec. 601 luma) was read as height", name);
  }
  Elevation result{image.width, image.height, {image.samples.begin(), image.samples.end()}};
  result.step = image.bit_depth <= 8 ? 257 : 1;
  result.unit = "levels";
  if (const auto text = image.text.find("orogen-height-scale"); text != image.text.end())
    result.scale = decode_scale(text->second, name);
  return result;
}

class ElevationSource final : public TerrainSource {
 public:
  explicit ElevationSource(Elevation elevation) : elevation_(std::move(elevation)) {}
  [[nodiscard]] GridSize cells() const override { return elevation_.cells(); }
  [[nodiscard]] Terrain sample(const GridWindow& window, Report& /*report*/) const override {
    Terrain terrain(window.cells);
    for (int y = 0; y <= window.cells.height; ++y) {
      const size_t row = elevation_.height - 1 - (window.y + y);
      std::copy_n(&elevation_.samples[row * elevation_.width + window.x], window.cells.width + 1,
                  &terrain.heights[terrain.index(0, y)]);
    }
    return terrain;
  }

 private:
  Elevation elevation_;
};

bool is_raw(const std::string& extension) {
  return extension == ".r16" || extension == ".raw" || extension == ".r32" || extension == ".hgt";
}

}  // namespace

bool is_elevation_file(const Path& path) {
  const std::string extension = extension_of(path);
  constexpr std::array pictures{".png", ".tga", ".bmp", ".tif", ".tiff", ".jpg", ".jpeg"};
  return is_raw(extension) || std::ranges::find(pictures, extension) != pictures.end();
}

Elevation decode_elevation(ByteView bytes, const std::string& name, std::optional<SampleCount> input_size,
                           const std::optional<HeightScale>& scale, Report& report) {
  if (!input_size && scale && (bytes.size() == scale->cells.vertex_count() * (extension_of(name) == ".r32" ? 4 : 2)))
    input_size = SampleCount{scale->cells.width + 1, scale->cells.height + 1};
  Elevation result = is_raw(extension_of(name)) ? decode_raw(bytes, name, input_size)
                     : is_tiff(bytes)           ? decode_tiff(bytes, name)
                                                : decode_picture(bytes, name, report);
  if (result.width < 2 || result.height < 2)
    fail(ErrorCode::bad_file, "{}: {}x{} samples make no ground; 2x2 is the least", name, result.width, result.height);
  if (scale) result.scale = scale;

  if (const size_t voids = fill_voids(result); voids == result.samples.size()) {
    fail(ErrorCode::bad_file, "{}: every sample is a void", name);
  } else if (voids > 0) {
    warn(report, "voids_filled", "{}: {} of {} samples were voids, and were filled from their surroundings", name,
         voids, result.samples.size());
  }
  if (result.step > 1) smooth_terraces(result);
  if (result.scale) {
    if (result.unit == "levels") {
      const double per_level = (result.scale->white - result.scale->black) / UINT16_MAX;
      for (float& sample : result.samples) sample = static_cast<float>(result.scale->black + per_level * sample);
      result.step *= static_cast<float>(std::abs(per_level));
    }
    result.unit = "cells";
  }
  return result;
}

Elevation read_elevation(const Path& path, std::optional<SampleCount> input_size, Report& report) {
  if (is_raw(extension_of(path)) && std::filesystem::is_regular_file(path) &&
      std::filesystem::file_size(path) > GridSize{max_grid_side, max_grid_side}.vertex_count() * 4) {
    fail(ErrorCode::limit, "{}: the file holds more than the limit of {} cells a side", path.string(), max_grid_side);
  }
  std::optional<HeightScale> scale;
  if (const Path beside = scale_path(path); std::filesystem::exists(beside))
    scale = decode_scale(read_text_file(beside), beside.string());
  return decode_elevation(read_file(path), path.string(), input_size, scale, report);
}

TerrainSourceRef source_of(Elevation elevation) { return std::make_shared<ElevationSource>(std::move(elevation)); }

}  // namespace orogen
