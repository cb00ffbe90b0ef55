#include "exchange/degree_window.h"

namespace orogen {
namespace {

struct DegreeBox {
  DVec2 low{infinity};  // West and south.
  DVec2 high{-infinity};
};

DegreeBox box_of(const Elevation& file) {
  const auto [north_west, step] = *file.degrees;
  return {{north_west.x, north_west.y - step.y * (file.height - 1)},
          {north_west.x + step.x * (file.width - 1), north_west.y}};
}

Elevation read_placed(const Path& path, SampleType type, Report& report) {
  Elevation file = read_elevation(path, std::nullopt, report, type);
  if (file.degrees) return file;
  fail(ErrorCode::unsupported,
       "{}: the file does not say where on Earth it lies; that takes a .hgt named like N44W072, or a GeoTIFF or .asc "
       "in degrees",
       path.string());
}

// Bilinear; nothing if the place lies more than half a sample outside.
std::optional<float> sample_at(const Elevation& file, DVec2 place) {
  const auto [north_west, step] = *file.degrees;
  const double east_of_edge = std::fmod(std::fmod(place.x - north_west.x + step.x / 2, 360) + 360, 360);
  const DVec2 at(east_of_edge / step.x - 0.5, (north_west.y - place.y) / step.y);
  if (at.x > file.width - 0.499 || at.y < -0.501 || at.y > file.height - 0.499) return std::nullopt;
  const glm::ivec2 cell(floor_within(at.x, 0, file.width - 2), floor_within(at.y, 0, file.height - 2));
  const Vec2 share = glm::clamp(at - DVec2(cell), 0.0, 1.0);
  const float* north = &file.samples[static_cast<size_t>(cell.y) * file.width + cell.x];
  const float* south = north + file.width;
  return std::lerp(std::lerp(north[0], north[1], share.x), std::lerp(south[0], south[1], share.x), share.y);
}

DegreeBox checked_box(const Area& window) {
  const DegreeBox box{{window.x0, window.y0}, {window.x1 < window.x0 ? window.x1 + 360 : window.x1, window.y1}};
  const bool is_on_earth =
      box.low.y >= -90 && box.high.y <= 90 && std::abs(box.low.x) <= 360 && box.high.x - box.low.x <= 360;
  if (is_on_earth && box.low.x < box.high.x && box.low.y < box.high.y) return box;
  fail(ErrorCode::bad_argument,
       "there is no window from latitude {} to {} and longitude {} to {}; south comes before north, within 90 degrees",
       window.y0, window.y1, window.x0, window.x1);
}

}  // namespace

Elevation read_degree_window(std::span<const Path> files, const std::optional<Area>& window, int most_samples,
                             Report& report, SampleType type) {
  DegreeBox covered;
  DVec2 finest(infinity);
  for (const Path& path : files) {
    const Elevation file = read_placed(path, type, report);
    covered = {glm::min(covered.low, box_of(file).low), glm::max(covered.high, box_of(file).high)};
    finest = glm::min(finest, file.degrees->step);
  }
  const DegreeBox box = window ? checked_box(*window) : covered;
  const DVec2 span = box.high - box.low;
  const DVec2 wanted = span / finest;
  const DVec2 cells = glm::max(glm::round(wanted * std::min(1.0, most_samples / std::max(wanted.x, wanted.y))), 1.0);
  const DVec2 step = span / cells;

  Elevation result{static_cast<int>(cells.x) + 1, static_cast<int>(cells.y) + 1};
  result.unit = "metres";
  result.degrees = {{box.low.x, box.high.y}, step};
  result.aspect = step.x / step.y * std::cos(glm::radians((box.low.y + box.high.y) / 2));
  result.samples.assign(static_cast<size_t>(result.width) * result.height, std::numeric_limits<float>::quiet_NaN());
  for (size_t number = 0; number < files.size(); ++number) {
    const Elevation file = read_placed(files[number], type, report);
    for (size_t i = 0; i < result.samples.size(); ++i) {
      const DVec2 offset(i % result.width, -static_cast<int64_t>(i / result.width));
      result.samples[i] = sample_at(file, result.degrees->north_west + offset * step).value_or(result.samples[i]);
    }
    report.progress("Reading elevation", static_cast<double>(number + 1) / static_cast<double>(files.size()));
  }

  const auto is_missing = [](float sample) { return std::isnan(sample); };
  const auto missing = static_cast<double>(std::ranges::count_if(result.samples, is_missing));
  const double share = missing / static_cast<double>(result.samples.size());
  if (share == 1) {
    fail(ErrorCode::bad_argument,
         "the window misses the data, which spans latitude {:.6g} to {:.6g} and longitude {:.6g} to {:.6g}",
         covered.low.y, covered.high.y, covered.low.x, covered.high.x);
  }
  if (share > 0)
    warn(report, "uncovered", "no file covers {:.2g}% of the window, which is taken to be just below sea level",
         100 * share);
  std::ranges::replace_if(result.samples, is_missing, -1.0F);
  return result;
}

}  // namespace orogen
