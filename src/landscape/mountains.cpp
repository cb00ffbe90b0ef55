// Where uplift and cutting balance, a stream's slope is the uplift over a power of the area that it drains. So no time
// need be stepped: route the water, add up the areas, and set each height from the one below it.
// A released formula keeps its meaning, so none of the numbers here may change.
#include "landscape/mountains.h"

#include "landscape/carving.h"
#include "landscape/pyramid.h"

namespace orogen::landscape {
namespace {

// Lengths and areas are in shares of the map's longer side, so that every grid of the pyramid agrees about them.
constexpr int coarsest_cells = 32;
constexpr int first_passes = 14;        // On the coarsest grid, where the large valleys find their places.
constexpr float hillside_area = 1e-4F;  // Below this, ground gets no steeper as it nears a ridge.
constexpr float edge_run = 0.15F;       // How far a stream is taken to run on beyond the map's edge.

class Range {
 public:
  Range(const Raster& uplift, float highest, uint32_t seed) : uplift_(uplift), highest_(highest), seed_(seed) {}

  // From gentle noise on the coarsest grid.
  void begin(GridSize cells) {
    hardness_ = smooth_noise(cells, 8, seed_ + 2);
    for (float& hardness : hardness_.values) hardness *= 1.3F;
    lay_rock(cells);
    heights_ = smooth_noise(cells, 4, seed_ + 3);
    for (float& height : heights_.values) height = 0.1F * (height + 2);
    sink_sea();
  }

  void refine(GridSize cells) {
    hardness_ = regridded(hardness_, cells);
    const Raster grain = lay_rock(cells);
    heights_ = warped(regridded(heights_, cells), 0.9F, seed_ + 4);
    // Bumps for the new gullies to start from.
    const float roughness = 15 * cell_;
    for_each_vertex(grain,
                    [&](size_t i) { heights_[i] = std::max(heights_[i] + roughness * rates_[i] * grain[i], 0.0F); });
    sink_sea();
  }

  // Every stream is put wholly in balance, so ridges move until both their sides are as high.
  void settle() {
    Carving carving = routed(0);
    for_each_vertex(heights_, [&](size_t i) {
      if (carving.is_outlet(i)) heights_[i] = carving.falls[i] * (edge_run / cell_);
    });
    sink_sea();
    carving.incise(0);
    carving.creep(0.3F, infinity);
    sink_sea();
  }

  void carve(int pass, bool is_last) {
    // Streams that drain fewer vertices than this only dent the slopes.
    const float half_area = 3.5F + 5e-6F / (cell_ * cell_);
    Carving carving = routed(pass);
    carving.incise(half_area);
    if (is_last) carving.lay_floors(0.4F);
    carving.follow_with_edge(half_area, 0);
    carving.creep(0.85F, half_area);
    if (is_last) roughen(carving);
    sink_sea();
    if (is_last) carving.restore_fall();
  }

  Raster take_heights() { return std::move(heights_); }

 private:
  // Rock of uneven hardness, at every scale: without it, every ridge looks like the next. Returns this grid's part.
  Raster lay_rock(GridSize cells) {
    cell_ = 1.0F / static_cast<float>(std::max(cells.width, cells.height));
    Raster grain = softened(white_noise(cells, seed_ + 1));
    rates_ = regridded(uplift_, cells);
    sea_.resize(rates_.size());
    for_each_vertex(rates_, [&](size_t i) {
      const float hardness = hardness_[i] += grain_ * grain[i];
      sea_[i] = rates_[i] > 0 ? 0 : 1;
      rates_[i] = std::max(rates_[i] / highest_, 1e-6F) * (hardness > 0 ? 1 + hardness : 1 / (1 - hardness));
    });
    grain_ *= 0.7F;
    return grain;
  }

  Carving routed(int pass) {
    Carving carving(heights_, {sea_, hash(heights_.cells.width, pass, seed_)});
    const Raster& areas = carving.areas();
    for_each_vertex(areas, [&](size_t i) {
      carving.falls[i] = rates_[i] * cell_ / stream_power(areas[i] * (cell_ * cell_) + hillside_area);
    });
    return carving;
  }

  // Knolls and ledges, which the water has not yet worn away.
  void roughen(const Carving& carving) {
    const Raster knolls = softened(white_noise(heights_.cells, seed_ + 9));
    for_each_vertex(knolls, [&](size_t i) {
      heights_[i] = std::max(heights_[i] + knolls[i] * carving.falls[i] * (1.2F / (carving.areas()[i] + 4)), 0.0F);
    });
  }

  void sink_sea() {
    for_each_vertex(heights_, [&](size_t i) { heights_[i] = sea_[i] != 0 ? 0 : heights_[i]; });
  }

  const Raster& uplift_;
  float highest_;
  uint32_t seed_;
  float cell_ = 1;
  float grain_ = 1.25F;  // How much the next grid's noise adds to the hardness.
  Raster heights_;
  Raster hardness_;
  Raster rates_;  // Of uplift against cutting.
  std::vector<uint8_t> sea_;
};

}  // namespace

Raster mountains(const Raster& uplift, uint64_t seed, Report& report) {
  const float highest = std::ranges::max(uplift.values);
  if (highest <= 0) return Raster(uplift.cells);
  const std::vector<GridSize> levels = pyramid_levels(uplift.cells, coarsest_cells);
  Range range(uplift, highest, folded(seed));
  range.begin(levels[0]);
  for (int pass = 0; pass < first_passes; ++pass) range.settle();
  if (levels.size() == 1) range.carve(0, true);
  PyramidProgress progress("Raising mountains", levels, report);
  for (size_t level = 1; level < levels.size(); ++level) {
    range.refine(levels[level]);
    const int passes = passes_on(levels[level]);
    for (int pass = 0; pass < passes; ++pass) {
      range.carve(pass, level + 1 == levels.size() && pass + 1 == passes);
      progress.finish_pass(level, passes);
    }
  }

  Raster heights = range.take_heights();
  const float top = std::ranges::max(heights.values);
  // Land that is only a vertex or two wide may have been carved away whole.
  if (!(top > 0))
    std::ranges::transform(uplift.values, heights.values.begin(), [](float rise) { return std::max(rise, 0.0F); });
  if (top > 0) for_each_vertex(heights, [&](size_t i) { heights[i] = heights[i] / top * highest; });
  return heights;
}

}  // namespace orogen::landscape
