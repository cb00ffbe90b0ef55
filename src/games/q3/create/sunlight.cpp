#include "games/q3/create/sunlight.h"

#include "art/art.h"
#include "core/parallel.h"

namespace orogen::q3 {
namespace {

constexpr int arena_page_side = 128;

// The engine multiplies what is stored by four. `dither` is in 0..1.
Rgb quarter_of(const Vec3& light, float dither) { return glm::clamp(light * (255.0F / 4) + dither, 0.0F, 255.0F); }

}  // namespace

Daylight arena_daylight() {
  return {.to_sun = glm::normalize(Vec3(-0.70F, -0.48F, 0.53F)),
          .sun_light = {0.78F, 0.68F, 0.50F},
          .sky_light = {0.58F, 0.64F, 0.75F},
          .ground_light = {0.46F, 0.44F, 0.40F}};
}

Sunlight::Sunlight(const Land& land, std::span<const Prop> props) : land_(land), prop_shadows_(props, day_.to_sun) {
  const int side = std::max(land.cells().x, land.cells().y);
  texels_per_cell_ = side <= 144 ? 5 : side <= 300 ? 3 : 2;
  page_cells_ = (arena_page_side - 1) / texels_per_cell_ / block_cells * block_cells;
  page_counts_ = (land.cells() + page_cells_ - 1) / page_cells_;
  const GridPoint size = land.cells() + 1;
  vertex_light_.resize(static_cast<size_t>(size.x) * size.y);
  parallel_for(size.y, [&](size_t y) {
    for (int x = 0; x < size.x; ++x) vertex_light_[y * size.x + x] = {land.normal({x, y}), sky_share({x, y})};
  });
}

// The lower the ray passes over the land for its length, the deeper the point lies in the penumbra.
float Sunlight::sun_share(Vec2 place, float height) const {
  constexpr float penumbra = 0.06F;  // Rise over run.
  const Vec2 heading = glm::normalize(Vec2(day_.to_sun));
  const float rise = day_.to_sun.z / glm::length(Vec2(day_.to_sun));
  float clearance = penumbra;
  for (float reach = 0.4F; clearance > -penumbra;) {
    const Vec2 over = place + heading * reach;
    const float run = reach * land_.cell_size();
    if (height + run * (rise - penumbra) > land_.highest() || glm::clamp(over, Vec2(0), Vec2(land_.cells())) != over)
      break;
    clearance = std::min(clearance, (height - land_.height_at(over)) / run + rise);
    reach += 0.3F + reach * 0.04F;
  }
  return smoothstep(-penumbra, penumbra, clearance) * prop_shadows_.sun_share({land_.to_world(place), height});
}

float Sunlight::sky_share(GridPoint point) const {
  constexpr int directions = 8;
  float hidden = 0;
  for (int i = 0; i < directions; ++i) {
    const float angle = (static_cast<float>(i) + 0.5F) * 2 * pi / directions;
    const Vec2 heading(std::cos(angle), std::sin(angle));
    float steepest = 0;
    for (const float reach : {1, 2, 4, 7, 12, 20}) {
      steepest = std::max(steepest, (land_.height_at(Vec2(point) + heading * reach) - land_.height(point)) /
                                        (reach * land_.cell_size()));
    }
    hidden += steepest / std::sqrt(1 + steepest * steepest);
  }
  return 1 - 0.8F * hidden / directions;
}

Vec3 Sunlight::at(Vec2 place) const {
  const Vec4 light = interpolate(place, [&](GridPoint point) {
    point = glm::clamp(point, GridPoint(0), land_.cells());
    return vertex_light_[static_cast<size_t>(point.y) * (land_.cells().x + 1) + point.x];
  });
  const Vec3 normal = glm::normalize(Vec3(light));
  const float height = land_.height_at(place);
  const float facing = std::max(glm::dot(normal, day_.to_sun), 0.0F);
  Vec3 sum =
      glm::mix(day_.ground_light, day_.sky_light, light.w * (0.5F + 0.5F * normal.z)) * (0.55F + 0.45F * light.w);
  if (facing > 0) sum += day_.sun_light * facing * sun_share(place, height + 1);
  const Pool pool = land_.pool(glm::min(GridPoint(place), land_.cells() - 1));
  const float depth = std::max(pool.level - height, 0.0F);
  if (pool.kind == LiquidKind::water) sum *= glm::exp(-depth * Vec3(0.0085F, 0.0036F, 0.0028F)) * 0.85F + 0.15F;
  constexpr float units_per_metre = 32;
  return sum * art::ground_variation(land_.to_world(place) / units_per_metre) / texture_gain;
}

Rgb Sunlight::stored(Vec2 place) const { return quarter_of(at(place), 0.5F); }

Rgb Sunlight::stored_on_prop(const Vec3& point, const Vec3& normal, float shade) const {
  constexpr float own_thickness = 36;  // Units towards the sun within which nothing shades it.
  const Vec3 outside = point + day_.to_sun * own_thickness;
  const Vec2 place = (Vec2(outside) - Vec2(land_.bounds().min)) / land_.cell_size();
  const float sun = sun_share(place, std::max(outside.z, land_.height_at(place) + 1));
  const Vec3 light = glm::mix(day_.ground_light, day_.sky_light, 0.5F + 0.5F * normal.z) +
                     day_.sun_light * std::max(glm::dot(normal, day_.to_sun), 0.0F) * sun;
  return quarter_of(light * shade / texture_gain, 0.5F);
}

int Sunlight::page_of(const CellBlock& block) const {
  return block.min.y / page_cells_ * page_counts_.x + block.min.x / page_cells_;
}

Vec2 Sunlight::page_coordinates(const CellBlock& block, GridPoint point) const {
  return (Vec2((point - block.min / page_cells_ * page_cells_) * texels_per_cell_) + 0.5F) / Vec2(arena_page_side);
}

std::vector<Rgb> Sunlight::pages() const {
  const size_t rows = static_cast<size_t>(page_counts_.x) * page_counts_.y * arena_page_side;
  std::vector<Rgb> texels(rows * arena_page_side, Rgb(0));
  parallel_for(rows, [&](size_t row) {
    const int page = static_cast<int>(row / arena_page_side);
    const GridPoint corner = GridPoint(page % page_counts_.x, page / page_counts_.x) * page_cells_ * texels_per_cell_;
    for (int column = 0; column < arena_page_side; ++column) {
      const GridPoint texel = corner + GridPoint(column, row % arena_page_side);
      const Vec2 place = Vec2(texel) / Vec2(texels_per_cell_);
      if (glm::any(glm::greaterThan(place, Vec2(land_.cells() + 1)))) break;
      texels[row * arena_page_side + column] =
          quarter_of(at(glm::min(place, Vec2(land_.cells()))), hash01(texel.x, texel.y));
    }
  });
  return texels;
}

Vec3 Sunlight::grid_spacing() const {
  return glm::max(glm::ceil(land_.bounds().size() / Vec3(64, 64, 16) / 64.0F), 1.0F) * 64.0F;
}

std::vector<GridLight> Sunlight::grid() const {
  const Box& bounds = land_.bounds();
  const Vec3 spacing = grid_spacing();
  const glm::ivec3 first(glm::ceil(bounds.min / spacing));
  const glm::ivec3 last(glm::floor(bounds.max / spacing));
  const auto turns = [](float angle) { return static_cast<uint8_t>(std::lround(angle * 128 / pi) & 255); };
  std::vector<GridLight> lights;
  for (int z = first.z; z <= last.z; ++z) {
    for_each_cell({GridPoint(first), GridPoint(last) + 1}, [&](GridPoint point) {
      const Vec2 place = (Vec2(point) * Vec2(spacing) - Vec2(bounds.min)) / land_.cell_size();
      const float height = std::max(static_cast<float>(z) * spacing.z, land_.height_at(place) + 32);
      lights.push_back({quarter_of(day_.sky_light, 0.5F), quarter_of(day_.sun_light * sun_share(place, height), 0.5F),
                        turns(std::acos(day_.to_sun.z)), turns(std::atan2(day_.to_sun.y, day_.to_sun.x))});
    });
  }
  return lights;
}

}  // namespace orogen::q3
