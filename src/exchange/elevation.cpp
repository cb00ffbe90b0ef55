#include "exchange/elevation.h"

#include <libdeflate.h>

#include "exchange/companion.h"
#include "exchange/esri_grid.h"
#include "exchange/exr.h"
#include "exchange/picture_heights.h"
#include "exchange/raw_heights.h"
#include "exchange/repair.h"
#include "exchange/sample_types.h"
#include "exchange/tiff.h"
#include "vfs/zip.h"

namespace orogen {
namespace {

constexpr uint64_t largest_raw_file = uint64_t{max_grid_side + 1} * (max_grid_side + 1) * sizeof(float);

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

bool is_packed_name(const Path& path) { return extension_of(path) == ".gz" || extension_of(path) == ".zip"; }

// "N44W072.hgt" for "N44W072.hgt.gz".
Path unpacked_name(Path path) { return is_packed_name(path) ? path.replace_extension() : path; }

Bytes gunzip(ByteView packed, const std::string& name) {
  constexpr size_t max_deflate_ratio = 1032;
  // The stream ends with the size of what it holds.
  const size_t size = Reader(packed, name).at(std::max<size_t>(packed.size(), 4) - 4, 4).u32();
  Bytes bytes(std::min<size_t>({size, packed.size() * max_deflate_ratio, size_t{2} * max_member_size}));
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  size_t used = 0;
  const libdeflate_result result = libdeflate_gzip_decompress_ex(inflater.get(), packed.data(), packed.size(),
                                                                 bytes.data(), bytes.size(), &used, nullptr);
  if (result != LIBDEFLATE_SUCCESS || used != packed.size())
    fail(ErrorCode::bad_file, "{}: it cannot be unpacked: it is cut short, damaged, or in several parts", name);
  return bytes;
}

// The member that has the ending before ".zip".
Bytes unzip_heights(ByteView packed, const std::string& name) {
  const ArchiveRef archive = open_zip(Bytes(packed.begin(), packed.end()), name);
  std::vector<ArchiveEntry> entries = archive->list({});
  const std::string ending = extension_of(unpacked_name(name));
  std::erase_if(entries, [&](const ArchiveEntry& entry) { return extension_of(entry.name) != ending; });
  if (entries.size() != 1)
    fail(ErrorCode::bad_file, "{}: it holds {} files that end in {}; unpack it", name, entries.size(), ending);
  return archive->read(entries[0].name).value();
}

Elevation decode_samples(ByteView bytes, const std::string& name, std::optional<SampleCount> size, SampleType type,
                         Report& report) {
  const std::string extension = extension_of(name);
  const bool is_told_raw = type != SampleType::guess && !is_color_code(type);
  const bool has_header = !is_raw_ending(extension) && is_elevation_file(name);
  const bool has_colors = !is_raw_ending(extension) && extension != ".asc" && !is_exr(bytes);
  if (is_told_raw ? has_header : is_color_code(type) && !has_colors) {
    fail(ErrorCode::bad_argument, "{}: --input-type {} is for {}, which this is not", name, to_string(type),
         is_told_raw ? "a raw file" : "a colour picture");
  }
  if (is_told_raw || is_raw_ending(extension)) return decode_raw(bytes, name, size, type, report);
  if (extension == ".asc") return decode_esri_grid(bytes, name);
  if (is_exr(bytes)) return decode_exr(bytes, name);
  return is_tiff(bytes) ? decode_tiff(bytes, name, type, report) : decode_picture(bytes, name, type, report);
}

void mend_voids(Elevation& result, const std::string& name, Report& report) {
  // Black and white are heights like any other, and Orogen's own files have no voids.
  const std::vector<float> marks =
      result.unit == "levels" || result.scale ? std::vector<float>() : void_stray_marks(result);
  const size_t voids = fill_voids(result);
  if (voids == result.samples.size()) fail(ErrorCode::bad_file, "{}: every sample is a void", name);
  if (voids == 0) return;
  warn(report, "voids_filled", "{}: {} of {} samples were voids{}, and were filled from their surroundings", name,
       voids, result.samples.size(),
       marks.empty() ? "" : fmt::format(", which {} was taken to mark", fmt::join(marks, " or ")));
}

// Terrain generators write floats from 0 to 1, which as cells make a plain.
void warn_of_unit_range(const Elevation& result, const std::string& name, Report& report) {
  constexpr int least_side = 16;
  if (result.unit != "cells" || result.scale || std::max(result.width, result.height) < least_side) return;
  const auto [low, high] = std::ranges::minmax(result.samples);
  if (low < -1 || high > 1 || low == high) return;
  warn(report, "height_scale",
       "{}: its heights run only from {:.3g} to {:.3g}, and were read as cells; if 1 stands for the highest peak, give "
       "its height with --z-scale, such as 20",
       name, low, high);
}

}  // namespace

double ground_aspect(DVec2 step, const Elevation& grid) {
  constexpr double continent = 30;  // Degrees, for which no one latitude stands.
  double aspect = step.x / step.y;
  if (const double span = step.y * (grid.height - 1); grid.degrees && span < continent)
    aspect *= std::cos(glm::radians(grid.degrees->north_west.y - span / 2));
  return aspect > 0.1 && aspect < 10 ? aspect : 1;
}

bool is_elevation_file(const Path& path) {
  const std::string extension = extension_of(unpacked_name(path));
  constexpr std::array others{".png",  ".tga",  ".bmp", ".tif", ".tiff",  ".jpg",
                              ".jpeg", ".webp", ".exr", ".asc", ".pngraw"};
  return is_raw_ending(extension) || std::ranges::find(others, extension) != others.end();
}

Elevation decode_elevation(ByteView bytes, const std::string& name, std::optional<SampleCount> input_size,
                           const std::optional<HeightScale>& scale, Report& report, SampleType type) {
  if (is_packed_name(name)) {
    // A browser may have unpacked it already, and kept its name.
    const Bytes inner = is_zip(bytes)                            ? unzip_heights(bytes, name)
                        : as_text(bytes).starts_with("\x1F\x8B") ? gunzip(bytes, name)
                                                                 : Bytes(bytes.begin(), bytes.end());
    return decode_elevation(inner, unpacked_name(name).string(), input_size, scale, report, type);
  }
  const SampleType usual = usual_sample_type(extension_of(name));
  if (scale && usual != SampleType::guess && bytes.size() == scale->cells.vertex_count() * sample_size(usual)) {
    input_size = input_size.value_or(SampleCount{scale->cells.width + 1, scale->cells.height + 1});
    if (type == SampleType::guess) type = usual;
  }
  Elevation result = decode_samples(bytes, name, input_size, type, report);
  if (result.width < 2 || result.height < 2)
    fail(ErrorCode::bad_file, "{}: {}x{} samples make no ground; 2x2 is the least", name, result.width, result.height);
  if (scale) result.scale = trusted_scale(result, *scale, name, report);

  mend_voids(result, name, report);
  warn_of_unit_range(result, name, report);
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

Elevation read_elevation(const Path& path, std::optional<SampleCount> input_size, Report& report, SampleType type) {
  if (is_raw_ending(extension_of(path)) && fs::is_regular_file(path) && fs::file_size(path) > largest_raw_file) {
    fail(ErrorCode::limit, "{}: the file holds more than the limit of {} cells a side", path.string(), max_grid_side);
  }
  std::optional<HeightScale> scale;
  if (const Path beside = scale_path(path); fs::exists(beside))
    scale = decode_scale(read_text_file(beside), beside.string());
  return decode_elevation(read_file(path), path.string(), input_size, scale, report, type);
}

TerrainSourceRef source_of(Elevation elevation) { return std::make_shared<ElevationSource>(std::move(elevation)); }

}  // namespace orogen
