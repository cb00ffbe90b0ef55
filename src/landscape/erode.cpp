// Coarse to fine, water cuts the land, and what that took from the large shapes is given back, as if by uplift.
// A released formula keeps its meaning, so none of the numbers here may change.
#include "landscape/erode.h"

#include "landscape/carving.h"
#include "landscape/pyramid.h"

namespace orogen::landscape {
namespace {

constexpr int coarsest_eroded_cells = 48;
constexpr float eroded_hillside_area = 3e-4F;  // In shares of a square on the longer side.

// The mean over about `width` cells, by way of a coarser grid.
Raster broad(const Raster& raster, int width) {
  const GridSize coarse{std::max(raster.cells.width / width, 1), std::max(raster.cells.height / width, 1)};
  return regridded(softened(regridded(raster, coarse)), raster.cells);
}

class Weathering {
 public:
  Weathering(const Raster& original, uint32_t seed) : original_(original), seed_(seed) {}

  void refine(GridSize cells) {
    Raster shape = regridded(original_, cells);
    if (heights_.values.empty()) {
      heights_ = shape;
    } else {
      // What was worn so far, and most of the detail that this grid is the first to hold.
      const Raster coarse_shape = regridded(shape_, cells);
      for_each_vertex(heights_, [&](size_t i) { heights_[i] -= shape_[i]; });
      heights_ = warped(regridded(heights_, cells), 0.9F, seed_ + 1);
      for_each_vertex(shape, [&](size_t i) { heights_[i] += coarse_shape[i] + 0.85F * (shape[i] - coarse_shape[i]); });
    }
    shape_ = std::move(shape);
    cell_ = 1.0F / static_cast<float>(std::max(cells.width, cells.height));
    measure_steepness();
    const Raster grain = softened(white_noise(cells, seed_ + 2));
    for_each_vertex(grain, [&](size_t i) { heights_[i] += 1.5F * grain[i] * steepness_[i]; });
  }

  void wear(int pass, bool is_coarsest, bool is_last) {
    const float half_area = is_coarsest ? 4 : 8;  // Streams that drain fewer vertices only dent the slopes.
    Carving carving(heights_, {{}, hash(heights_.cells.width, pass, seed_)});
    // A hillside in balance is somewhat gentler than the original, so that there is something to cut.
    const float gain = 0.7F * stream_power(eroded_hillside_area);
    for_each_vertex(heights_, [&](size_t i) {
      const float area = carving.areas()[i] * (cell_ * cell_);
      carving.falls[i] = steepness_[i] * gain / stream_power(area + eroded_hillside_area);
    });
    // Cutting alone would leave slots, and filling alone plates.
    carving.breach(0.85F);
    carving.incise(half_area, 0.65F);
    if (is_last) carving.lay_floors(0.02F * relief_);
    carving.follow_with_edge(half_area, -infinity);
    carving.creep(1, half_area);
    if (is_last) {
      keep_texture(carving);
      carving.restore_fall();
    } else {
      give_back(is_coarsest ? 0.7F : 0.3F);
    }
  }

  Raster take_heights() { return std::move(heights_); }

 private:
  // How steep the original is round each vertex, and so how steep its streams will be. Level land gets some of the
  // mean.
  void measure_steepness() {
    steepness_ = broad(slopes_of(shape_), std::max(shape_.cells.width, shape_.cells.height) / 24 + 1);
    double sum = 0;
    for (const float slope : steepness_.values) sum += slope;
    const auto mean = static_cast<float>(sum / static_cast<double>(steepness_.size()));
    relief_ = mean / cell_;
    // Hard rock stands steeper than soft.
    if (hardness_.values.empty()) hardness_ = smooth_noise(shape_.cells, 5, seed_ + 3);
    const Raster hardness = regridded(hardness_, shape_.cells);
    for_each_vertex(steepness_, [&](size_t i) {
      steepness_[i] = (0.7F * std::max(steepness_[i], 0.0F) + 0.3F * mean) * std::max(1 + 0.6F * hardness[i], 0.2F);
    });
  }

  // Some of the original's finest detail shows through between the streams.
  void keep_texture(const Carving& carving) {
    const Raster smooth = broad(shape_, 4);
    for_each_vertex(smooth,
                    [&](size_t i) { heights_[i] += (shape_[i] - smooth[i]) * (5 / (carving.areas()[i] + 30)); });
  }

  void give_back(float share) {
    Raster lost = shape_;
    for_each_vertex(lost, [&](size_t i) { lost[i] -= heights_[i]; });
    lost = broad(lost, std::max(shape_.cells.width, shape_.cells.height) / 16 + 1);
    for_each_vertex(lost, [&](size_t i) { heights_[i] += share * lost[i]; });
  }

  const Raster& original_;
  uint32_t seed_;
  float cell_ = 1;    // In shares of the longer side.
  float relief_ = 0;  // How far the mean slope would climb along that side.
  Raster shape_;      // The original on this grid.
  Raster hardness_;   // On the coarsest grid.
  Raster steepness_;
  Raster heights_;
};

}  // namespace

Raster erosion(const Raster& heights, const Raster& amounts, uint64_t seed, Report& report) {
  const bool has_inside = std::min(heights.cells.width, heights.cells.height) >= 2;
  const auto [lowest, highest] = std::ranges::minmax(heights.values);
  if (!has_inside || lowest == highest || std::ranges::max(amounts.values) <= 0) return Raster(heights.cells);

  const std::vector<GridSize> levels = pyramid_levels(heights.cells, coarsest_eroded_cells);
  PyramidProgress progress("Eroding", levels, report);
  Weathering land(heights, folded(seed));
  for (size_t level = 0; level < levels.size(); ++level) {
    land.refine(levels[level]);
    const int passes = level == 0 ? 10 : passes_on(levels[level]);
    for (int pass = 0; pass < passes; ++pass) {
      land.wear(pass, level == 0, level + 1 == levels.size() && pass + 1 == passes);
      progress.finish_pass(level, passes);
    }
  }
  Raster change = land.take_heights();
  for_each_vertex(change, [&](size_t i) { change[i] = (change[i] - heights[i]) * saturate(amounts[i]); });
  return change;
}

}  // namespace orogen::landscape
