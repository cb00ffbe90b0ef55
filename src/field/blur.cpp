// Blurring, with arithmetic alone and in a fixed order, so that every machine gives the same bits.
#include "core/parallel.h"
#include "field/raster.h"

namespace orogen {
namespace {

// Numbers and how much each counts, which is 0 for a missing one. Both are blurred, and the quotient is the mean.
struct Line {
  std::vector<double> sums;
  std::vector<double> weights;
};

// The cubic B-spline, which is within 3% of a Gaussian. Its deviation is 1 / sqrt(12) of its reach.
std::vector<double> bell_taps(double radius) {
  const double reach = std::sqrt(3.0) * radius;
  std::vector<double> taps;
  for (int distance = 0; distance == 0 || distance < reach; ++distance) {
    const double t = distance == 0 ? 0 : 2 * distance / reach;
    taps.push_back(t < 1 ? 4 - 6 * t * t + 3 * t * t * t : (2 - t) * (2 - t) * (2 - t));
  }
  return taps;
}

// A value's result depends only on those within the taps' reach, so it is the same in any window.
void convolve(std::vector<double>& values, std::span<const double> taps) {
  const size_t reach = taps.size() - 1;
  std::vector<double> padded(values.size() + 2 * reach);
  std::ranges::copy(values, padded.begin() + static_cast<ptrdiff_t>(reach));
  for (double& value : values) value *= taps[0];
  for (size_t distance = 1; distance <= reach; ++distance) {
    const double* before = &padded[reach - distance];
    const double* after = &padded[reach + distance];
    for (size_t i = 0; i < values.size(); ++i) values[i] += (before[i] + after[i]) * taps[distance];
  }
}

// Four boxes in a row make the same spline, at a cost that does not grow with the radius.
void convolve_widely(std::vector<double>& values, double radius) {
  constexpr int boxes = 4;
  const double half_box = std::min(std::sqrt(3.0) * radius / boxes, 4.0 * static_cast<double>(values.size()));
  const auto room = static_cast<size_t>(2 * (half_box + 1));  // For what one box spreads out and the next brings back.
  std::vector<double> line(values.size() + 2 * room);
  std::ranges::copy(values, line.begin() + static_cast<ptrdiff_t>(room));
  std::vector<double> totals(line.size() + 1);
  const auto total_up_to = [&](double place) {
    const double inside = std::clamp(place, 0.0, static_cast<double>(line.size()));
    const size_t whole = std::min(static_cast<size_t>(inside), line.size() - 1);
    return totals[whole] + (totals[whole + 1] - totals[whole]) * (inside - static_cast<double>(whole));
  };
  for (int box = 0; box < boxes; ++box) {
    for (size_t i = 0; i < line.size(); ++i) totals[i + 1] = totals[i] + line[i];
    for (size_t i = 0; i < line.size(); ++i) {
      const double middle = static_cast<double>(i) + 0.5;
      line[i] = (total_up_to(middle + half_box) - total_up_to(middle - half_box)) / (2 * half_box);
    }
  }
  std::copy_n(line.begin() + static_cast<ptrdiff_t>(room), values.size(), values.begin());
}

// Along each row, or each column.
void blur_lines(Raster& raster, bool by_rows, double radius) {
  constexpr int lines_per_task = 64;
  const int line_count = by_rows ? raster.rows() : raster.columns();
  const size_t length = by_rows ? raster.columns() : raster.rows();
  const size_t stride = by_rows ? 1 : raster.columns();
  const std::vector<double> taps = bell_taps(std::min(radius, widest_local_blur));
  const auto spread = [&](std::vector<double>& values) {
    radius <= widest_local_blur ? convolve(values, taps) : convolve_widely(values, radius);
  };
  std::vector<double> full_weights(length, 1);  // Of a line with nothing missing, as most are.
  spread(full_weights);

  parallel_for((line_count + lines_per_task - 1) / lines_per_task, [&](size_t task) {
    Line line{std::vector<double>(length), std::vector<double>(length)};
    const int first = static_cast<int>(task) * lines_per_task;
    for (int number = first; number < std::min(first + lines_per_task, line_count); ++number) {
      float* values = by_rows ? &raster.at(0, number) : &raster.at(number, 0);
      bool is_full = true;
      for (size_t i = 0; i < length; ++i) {
        const bool counts = std::isfinite(values[i * stride]);
        line.sums[i] = counts ? values[i * stride] : 0;
        line.weights[i] = counts ? 1 : 0;
        is_full = is_full && counts;
      }
      spread(line.sums);
      if (!is_full) spread(line.weights);
      const std::vector<double>& weights = is_full ? full_weights : line.weights;
      for (size_t i = 0; i < length; ++i) {
        if (weights[i] > 1e-9) values[i * stride] = static_cast<float>(line.sums[i] / weights[i]);
      }
    }
  });
}

}  // namespace

Raster blurred(const Raster& raster, double radius) {
  Raster result = raster;
  if (!(radius > 0)) return result;
  blur_lines(result, true, radius);
  blur_lines(result, false, radius);
  return result;
}

FieldRef blurred_field(FieldRef field, double radius, GridSize grid) {
  if (!(radius > 0)) return field;
  if (radius > widest_local_blur) return raster_field(blurred(rasterized(*field, {0, 0, grid}), radius));
  const auto margin = static_cast<int>(bell_taps(radius).size());
  return windowed_field(std::move(field), grid, margin,
                        [radius](const Raster& raster) { return blurred(raster, radius); });
}

}  // namespace orogen
