#include "landscape/biomes.h"

#include "landscape/distance.h"
#include "landscape/pyramid.h"

namespace orogen::landscape {
namespace {

using enum SurfaceClass;

// Altitudes run from 0 at the lowest dry land to 1 at the highest.
struct ClimateRules {
  float snow_line;
  float tree_line;
  float least_relief;  // Cells. Lower hills are not stretched to reach the lines.
  float woodedness;    // The share of the land below the tree line that is forest.
  float dryness;       // The share of the open land that is too dry for grass.
  float beach;         // Multiplies the width of the sand.
  SurfaceClass dry_ground;
  SurfaceClass parched_ground;  // The driest third of that.
  SurfaceClass high_ground;     // Between the trees and the snow.
  SurfaceClass marsh;
};

constexpr std::array<ClimateRules, climate_names.size()> climates{{
    {0.86F, 0.62F, 13, 0.42F, 0.10F, 1.0F, steppe, steppe, steppe, grass},
    {0.60F, 0.42F, 5, 0.52F, 0.06F, 0.6F, steppe, steppe, steppe, grass},
    {9.00F, 0.80F, 8, 0.04F, 0.86F, 1.6F, dirt, sand, dirt, grass},
    {9.00F, 0.88F, 13, 0.68F, 0.04F, 1.5F, steppe, dirt, grass, mud},
}};

// Where each value stands among those of the dry land, from 0 to 1. So a climate has the same shares on any map.
class Ranks {
 public:
  Ranks(const Raster& values, const Land& land) {
    const size_t stride = values.size() / 20'000 * 2 + 1;
    for (size_t i = 0; i < values.size(); i += stride) {
      if (!land.is_wet(i) && land.missing[i] == 0) sorted_.push_back(values[i]);
    }
    if (sorted_.empty()) sorted_.push_back(0);
    std::ranges::sort(sorted_);
  }

  [[nodiscard]] float value_at(float rank) const {
    return sorted_[static_cast<size_t>(saturate(rank) * static_cast<float>(sorted_.size() - 1))];
  }

 private:
  std::vector<float> sorted_;
};

// Three sizes of patches, in about -1 to 1.
Raster patches(GridSize cells, float width, uint32_t seed) {
  Raster sum(cells);
  float share = 0.65F;
  for (int octave = 0; octave < 3; ++octave, width /= 2.3F, share *= 0.6F) {
    const Raster noise = smooth_noise(cells, std::max(static_cast<int>(width), 1), seed + octave);
    for_each_vertex(sum, [&](size_t i) { sum[i] += share * noise[i]; });
  }
  return warped(sum, 1.5F, seed + 3);
}

class BiomeFinder {
 public:
  BiomeFinder(const Land& land, const ClimateRules& rules, uint32_t seed, float cells_apart)
      : land_(land),
        heights_(land.heights),
        rules_(rules),
        seed_(seed),
        cells_apart_(cells_apart),
        side_(static_cast<float>(std::max(heights_.cells.width, heights_.cells.height))),
        ragged_(patches(heights_.cells, 6, seed)) {}

  Biomes run() {
    measure_shape();
    measure_water();
    mark_rock();
    measure_woods();
    Biomes biomes{std::vector<SurfaceClass>(heights_.size()), Raster(heights_.cells)};
    for_each_vertex(heights_, [&](size_t i) {
      biomes.ground[i] = land_.is_wet(i) ? bed_at(i) : ground_at(i);
      const bool can_grow = biomes.ground[i] == forest || biomes.ground[i] == grass;
      // A forest thins out past its edge, into lone trees.
      if (can_grow) biomes.trees[i] = smoothstep(wood_line_ - 0.22F, wood_line_ + 0.04F, woods_[i]);
    });
    return biomes;
  }

 private:
  void measure_shape() {
    slopes_ = slopes_of(heights_);
    for (float& slope : slopes_.values) slope /= cells_apart_;
    const Ranks slopes(slopes_, land_);
    usual_slope_ = std::max(slopes.value_at(0.6F), 0.02F);
    // Rugged land is not all bare, and gentle land has no cliffs.
    cliff_slope_ = std::clamp(slopes.value_at(0.9F), 0.62F, 1.5F);

    const Ranks heights(heights_, land_);
    const float floor = heights.value_at(0.01F);
    const float relief = std::max(heights.value_at(0.998F) - floor, rules_.least_relief);
    const Raster soft = blurred(heights_, 2);
    const Raster surroundings = blurred(heights_, 7);
    coldness_ = Raster(heights_.cells);
    exposure_ = Raster(heights_.cells);
    const size_t columns = heights_.columns();
    for_each_vertex(heights_, [&](size_t i) {
      const float rise_northward =
          (soft[i + columns < soft.size() ? i + columns : i] - soft[i >= columns ? i - columns : i]) / 2;
      const float shade =
          std::clamp(-rise_northward / (usual_slope_ * cells_apart_), -1.0F, 1.0F);  // The sun is in the south.
      exposure_[i] = std::clamp((heights_[i] - surroundings[i]) / (2 * usual_slope_ * cells_apart_), -1.0F, 1.0F);
      coldness_[i] = (heights_[i] - floor) / relief + 0.045F * shade + 0.05F * ragged_[i];
    });
  }

  void measure_water() {
    const std::vector<uint8_t> sea = sea_of(land_);
    Raster marks(heights_.cells);
    for_each_vertex(marks, [&](size_t i) { marks[i] = land_.is_wet(i) ? 1 : 0; });
    to_water_ = distances(marks);
    // Only broad water has beaches, which leaves out a river that reaches the edge.
    for_each_vertex(marks, [&](size_t i) { marks[i] = sea[i]; });
    marks = blurred(marks, 7);
    for_each_vertex(marks, [&](size_t i) { marks[i] = sea[i] != 0 && marks[i] > 0.4F ? 1 : 0; });
    to_sea_ = distances(marks);
    const size_t shore = std::ranges::find(marks.values, 1.0F) - marks.values.begin();
    sea_level_ = shore < marks.size() ? land_.water[shore] : -infinity;

    // Ground is wet where much drains through it, where it is level or sheltered, and near open water.
    Raster streams = Drainage(heights_, {{}, seed_}).areas();
    for (float& area : streams.values) area = std::sqrt(std::sqrt(area));
    wetness_ = blurred(streams, 3);
    const Raster rain = patches(heights_.cells, side_ / 5, seed_ + 10);
    for_each_vertex(wetness_, [&](size_t i) {
      const float near_water = 5 / (5 + to_water_[i] * to_water_[i] / 4);
      const float by_fresh_water = to_water_[i] < to_sea_[i] ? 2.2F : 0.2F;
      wetness_[i] = 0.45F * std::min(wetness_[i], 4.0F) - 0.3F * exposure_[i] + by_fresh_water * near_water +
                    0.5F * rain[i] + 0.2F * ragged_[i];
    });
    const Ranks wetness(wetness_, land_);
    dry_line_ = wetness.value_at(rules_.dryness);
    parched_line_ = wetness.value_at(rules_.dryness * 0.45F);
    marsh_line_ = wetness.value_at(0.975F);
  }

  // Rock shows where it is steep, and sooner on high and windy ground. Its rubble lies just below.
  void mark_rock() {
    rock_ = Raster(heights_.cells);
    Raster rock_heights(heights_.cells);
    for_each_vertex(rock_, [&](size_t i) {
      const float bareness = 0.9F * std::max(coldness_[i] - rules_.tree_line, 0.0F) + 0.15F * exposure_[i];
      rock_[i] = slopes_[i] * (1 + 0.25F * ragged_[i]) > cliff_slope_ * std::max(1 - 1.6F * bareness, 0.45F) ? 1 : 0;
      rock_heights[i] = rock_[i] * heights_[i];
    });
    scree_ = blurred(rock_, 3);
    rock_heights = blurred(rock_heights, 3);
    for_each_vertex(scree_, [&](size_t i) {
      const bool is_below = rock_heights[i] > scree_[i] * heights_[i];
      scree_[i] = is_below && slopes_[i] > 0.4F * cliff_slope_ ? scree_[i] + 0.15F * ragged_[i] : 0;
    });
  }

  // Woods keep to moist hillsides, thin out towards the tree line, and have clearings.
  void measure_woods() {
    woods_ = patches(heights_.cells, std::max(side_ / 7, 9.0F), seed_ + 20);
    const Raster clearings = smooth_noise(heights_.cells, 5, seed_ + 30);
    const float thirst = rules_.dryness > 0.5F ? 1.5F : 0.15F;  // In a desert only water matters.
    for_each_vertex(woods_, [&](size_t i) {
      const float hillside = std::min(slopes_[i] / usual_slope_, 1.2F);
      woods_[i] += thirst * std::min(wetness_[i], 3.0F) + 0.4F * hillside - 0.15F * exposure_[i] + 0.15F * ragged_[i];
    });
    wood_line_ = Ranks(woods_, land_).value_at(1 - rules_.woodedness);
    for_each_vertex(woods_, [&](size_t i) {
      woods_[i] -=
          8 * std::max(coldness_[i] - rules_.tree_line + 0.08F, 0.0F) + 2.5F * std::max(clearings[i] - 0.62F, 0.0F);
    });
  }

  [[nodiscard]] SurfaceClass bed_at(size_t i) const {
    if (slopes_[i] > cliff_slope_) return rock;
    if (to_sea_[i] > 3 && land_.water[i] - heights_[i] < 0.2F)
      return rules_.marsh;  // A brook's banks are green to the water.
    const bool is_shallow = land_.water[i] - heights_[i] < 2.2F + 0.6F * ragged_[i];
    return is_shallow ? sand : gravel;
  }

  [[nodiscard]] SurfaceClass ground_at(size_t i) const {
    const float over_snow_line = coldness_[i] - rules_.snow_line - 0.04F * exposure_[i];  // It lingers in gullies.
    if (over_snow_line > 0 && slopes_[i] < cliff_slope_ * (1 + 4 * over_snow_line)) return snow;
    if (rock_[i] != 0) return rock;
    // By distance too, or a plain that lies low would be one beach.
    const float beach_width =
        rules_.beach * (2.2F + 1.6F * ragged_[i]) * std::min(1.0F, 0.02F / usual_slope_ + 4 * usual_slope_);
    if (to_sea_[i] * cells_apart_ <= beach_width && heights_[i] - sea_level_ < 0.6F * rules_.beach) return sand;
    if (scree_[i] > 0.3F) return gravel;
    if (woods_[i] > wood_line_) return forest;
    if (coldness_[i] > rules_.tree_line + 0.04F) return rules_.high_ground;
    if (wetness_[i] > marsh_line_ && slopes_[i] < 0.5F * usual_slope_) return rules_.marsh;
    if (wetness_[i] < parched_line_ && slopes_[i] < 1.3F * usual_slope_) return rules_.parched_ground;
    if (wetness_[i] < dry_line_) return rules_.dry_ground;
    return rules_.dryness > 0.5F && wetness_[i] < (dry_line_ + marsh_line_) / 2 ? steppe : grass;
  }

  const Land& land_;
  const Raster& heights_;
  const ClimateRules& rules_;
  uint32_t seed_;
  float cells_apart_;
  float side_;
  Raster ragged_;  // Frays every border.

  Raster slopes_;
  Raster coldness_;  // The altitude, and more on a slope that faces north.
  Raster exposure_;  // 1 on a ridge and -1 in a gully.
  Raster to_water_;
  Raster to_sea_;
  Raster wetness_;
  Raster rock_;
  Raster scree_;
  Raster woods_;
  float usual_slope_ = 0;
  float cliff_slope_ = 1;
  float sea_level_ = 0;
  float dry_line_ = 0;
  float parched_line_ = 0;
  float marsh_line_ = 0;
  float wood_line_ = 0;
};

}  // namespace

Biomes find_biomes(const Land& land, Climate climate, uint32_t seed, float cells_apart) {
  return BiomeFinder(land, climates.at(static_cast<size_t>(climate)), seed, cells_apart).run();
}

}  // namespace orogen::landscape
