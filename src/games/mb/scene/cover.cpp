#include "games/mb/scene/cover.h"

#include <fmt/format.h>

#include <bit>

#include "art/art.h"
#include "core/once.h"
#include "games/mb/codes.h"
#include "scene/scene.h"

namespace orogen::mb {
namespace {

constexpr uint8_t uncovered = 255;
constexpr int filter_margin = 2;  // Texels that a blend map has past its faces, at the least.
constexpr int alignment = 8;      // Texels, so that the smaller copies of two blend maps agree as well.
constexpr int work_margin = 10;   // Texels from which a border can wander and be blurred.

using TexelPlane = std::vector<uint8_t>;  // One value for each texel of a window, from the south-west.

// A rectangle of the grid's texels.
struct TexelWindow {
  glm::ivec2 first{0};
  glm::ivec2 size{1};

  [[nodiscard]] size_t count() const { return static_cast<size_t>(size.x) * size.y; }
  [[nodiscard]] size_t index(glm::ivec2 at) const {
    return static_cast<size_t>(at.y - first.y) * size.x + (at.x - first.x);
  }
};

// What a blend map of this extent holds, with a margin.
TexelWindow window_for(const CoverGrid& grid, const Extent& extent, int margin) {
  TexelWindow window;
  for (int axis = 0; axis < 2; ++axis) {
    const auto block_at = [&](double place, int shift) {
      return floor_within((place - grid.origin[axis]) / grid.texel + shift, 0, grid.size[axis] - 1) / alignment;
    };
    window.first[axis] = std::max(block_at(extent.low[axis], -filter_margin) * alignment - margin, 0);
    const int end = (block_at(extent.high[axis], filter_margin) + 1) * alignment + margin;
    window.size[axis] = std::min(end, grid.size[axis]) - window.first[axis];
  }
  return window;
}

// Eight classes in all, which is what a Splat holds.
SurfaceClass look_of(int32_t code) {
  if (code == forest) return SurfaceClass::forest;
  if (code == river || code == bridge) return SurfaceClass::mud;
  return class_of(has_trees(code) ? code - 8 : code);
}

// A box filter along the rows, with the result transposed: two calls blur both ways.
std::vector<uint8_t> blur_and_turn(const std::vector<uint8_t>& plane, glm::ivec2 size, int radius) {
  std::vector<uint8_t> turned(plane.size());
  const uint32_t scale = 65536 / (2 * radius + 1) + 1;
  for (int y = 0; y < size.y; ++y) {
    const uint8_t* row = &plane[static_cast<size_t>(y) * size.x];
    const auto at = [&](int x) { return row[std::clamp(x, 0, size.x - 1)]; };
    uint32_t sum = 0;
    for (int x = -radius; x < radius; ++x) sum += at(x);
    for (int x = 0; x < size.x; ++x) {
      sum += at(x + radius);
      turned[static_cast<size_t>(x) * size.y + y] = static_cast<uint8_t>(sum * scale >> 16);
      sum -= at(x - radius);
    }
  }
  return turned;
}

Splat::Layer layer_of(SurfaceClass kind) {
  return {art::ground_texture(kind), kind == SurfaceClass::rock ? 2.6F : 1.3F, kind == SurfaceClass::rock};
}

// All tiles share it.
MaterialRef plain_material(SurfaceClass kind) {
  static Once<SurfaceClass, MaterialRef> materials;
  return materials.get(kind, [&] {
    Splat splat{{layer_of(kind)}, make_texture({.name = "plain blend map", .image = Image(1, 1)})};
    splat.uv_per_unit = 1 / land_repeat;
    return std::make_shared<const Material>(Material{std::string(to_string(kind)), std::move(splat)});
  });
}

// Every value depends on the texel's place in the whole grid, and not on the window.
class CoverPainter {
 public:
  CoverPainter(const CoverGrid& grid, const TexelWindow& window) : grid_(grid), window_(window) {}

  [[nodiscard]] TexelPlane rasterise(const Ground& ground, const Numbers& triangles) const {
    TexelPlane kinds(window_.count(), uncovered);
    for (const uint32_t triangle : triangles)
      fill_triangle(ground.points(triangle), static_cast<uint8_t>(look_of(ground.code(triangle))), kinds);
    // Texels outside the mesh repeat the nearest in their row, or else the row before, so that its edge does not fade.
    const glm::ivec2 size = window_.size;
    const auto is_covered = [](uint8_t kind) { return kind != uncovered; };
    const auto any = std::ranges::find_if(kinds, is_covered);
    uint8_t last = any != kinds.end() ? *any : static_cast<uint8_t>(look_of(ground.code(triangles[0])));
    for (int y = 0; y < size.y; ++y) {
      const std::span<uint8_t> row = std::span(kinds).subspan(static_cast<size_t>(y) * size.x, size.x);
      const auto first = std::ranges::find_if(row, is_covered);
      if (first != row.end()) last = *first;
      for (int x = 0; x < size.x; ++x) {
        if (first == row.end() && y > 0) last = row.data()[x - size.x];
        last = row[x] = is_covered(row[x]) ? row[x] : last;
      }
    }
    return kinds;
  }

  // Hides the straight edges of the faces.
  [[nodiscard]] TexelPlane wander(const TexelPlane& kinds) const {
    TexelPlane moved = kinds;
    const float softness = grid_.softness;
    const int reach = static_cast<int>(2 * softness);
    const glm::ivec2 last = window_.first + window_.size - 1;
    const auto row_at = [&](int y) {
      return &kinds[window_.index({window_.first.x, std::clamp(y, window_.first.y, last.y)})];
    };
    for (int y = window_.first.y; y <= last.y; ++y) {
      const uint8_t* south = row_at(y - reach);
      const uint8_t* north = row_at(y + reach);
      uint8_t* row = &moved[window_.index({window_.first.x, y})];
      for (int x = 0; x < window_.size.x; ++x) {
        const int west = std::max(x - reach, 0);
        const int east = std::min(x + reach, window_.size.x - 1);
        if (south[west] == row[x] && south[east] == row[x] && north[west] == row[x] && north[east] == row[x]) continue;
        const Vec2 at(window_.first.x + x, y);
        const auto noise = [&](uint32_t seed) {
          return value_noise(at / (3 * softness), seed) + 0.7F * value_noise(at / softness, seed + 2);
        };
        const glm::ivec2 from(at + 0.5F + Vec2(noise(0), noise(1)) * (1.2F * softness));
        row[x] = kinds[window_.index(glm::clamp(from, window_.first, last))];
      }
    }
    return moved;
  }

  // In a smaller window.
  [[nodiscard]] TexelPlane share_of(const TexelPlane& kinds, SurfaceClass kind, const TexelWindow& part) const {
    TexelPlane share(kinds.size());
    std::ranges::transform(kinds, share.begin(),
                           [&](uint8_t found) { return found == static_cast<uint8_t>(kind) ? 255 : 0; });
    const int radius = static_cast<int>(std::lround(grid_.softness));
    share = blur_and_turn(blur_and_turn(share, window_.size, radius), {window_.size.y, window_.size.x}, radius);
    TexelPlane cropped(part.count());
    for (glm::ivec2 at = part.first; at.y < part.first.y + part.size.y; ++at.y)
      std::copy_n(&share[window_.index(at)], part.size.x, &cropped[part.index(at)]);
    return cropped;
  }

  // Where kinds mix, each wins in patches of its own, so that a border is ragged and not a smear.
  void roughen(std::vector<TexelPlane>& shares, std::span<const uint32_t> seeds) const {
    for (size_t i = 0; i < window_.count(); ++i) {
      if (std::ranges::any_of(shares, [&](const TexelPlane& share) { return share[i] == 255; })) continue;
      std::array<float, Splat::max_layers> strengths{};
      float total = 0;
      for (size_t layer = 0; layer < shares.size(); ++layer) {
        if (shares[layer][i] == 0) continue;
        const float patchiness = 1 + 0.6F * value_noise(texel_at(i) * 0.6F, seeds[layer]);
        const float strength = static_cast<float>(shares[layer][i]) * patchiness;
        total += strengths[layer] = strength * strength;
      }
      for (size_t layer = 0; layer < shares.size(); ++layer) shares[layer][i] = to_byte(strengths[layer] / total);
    }
  }

  // The mesh's mountains are a few smooth faces. Gullies that the sun misses make rock of them, with no change of
  // shape.
  void shade_crags(const TexelPlane& rock, Image& weights) const {
    const auto crags = [&](Vec2 texels) {
      const Vec2 at = glm::mat2(0.8F, 0.6F, -0.6F, 0.8F) * texels / (3.5F * grid_.softness);
      return -std::abs(value_noise(at, 7)) - 0.5F * std::abs(value_noise(Vec2(at.x + at.y, at.y - at.x) * 1.6F, 8));
    };
    const Vec2 sunward = glm::normalize(Vec2(Daylight().to_sun)) * (0.5F * grid_.softness);
    for (size_t i = 0; i < rock.size(); ++i) {
      if (rock[i] == 0) continue;
      const float facing_away = crags(texel_at(i) + sunward) - crags(texel_at(i));
      weights.pixels[i].a =
          to_byte(1 - 0.7F * static_cast<float>(rock[i]) / 255 * smoothstep(-0.06F, 0.25F, facing_away));
    }
  }

 private:
  [[nodiscard]] Vec2 texel_at(size_t index) const {
    return window_.first + glm::ivec2(index % window_.size.x, index / window_.size.x);
  }

  void fill_triangle(const std::array<DVec3, 3>& points, uint8_t kind, TexelPlane& kinds) const {
    std::array<Vec2, 3> corners{};
    for (int i = 0; i < 3; ++i) corners[i] = (Vec2(points[i]) - grid_.origin) / grid_.texel - 0.5F;
    std::ranges::sort(corners, {}, [](Vec2 corner) { return corner.y; });
    const auto crossing = [](Vec2 a, Vec2 b, float y) {
      return b.y > a.y ? glm::mix(a.x, b.x, (y - a.y) / (b.y - a.y)) : a.x;
    };
    const glm::ivec2 first = window_.first;
    const glm::ivec2 end = first + window_.size;
    const int last_row = floor_within(corners[2].y, first.y - 1, end.y - 1);
    for (int y = floor_within(corners[0].y + 1, first.y, end.y); y <= last_row; ++y) {
      const size_t side = static_cast<float>(y) <= corners[1].y ? 0 : 1;
      const auto [left, right] =
          std::minmax({crossing(corners[0], corners[2], y), crossing(corners[side], corners[side + 1], y)});
      const auto texel = [&](float x) {
        return kinds.data() + window_.index({floor_within(x + 1, first.x, end.x), y});
      };
      std::fill(texel(left), std::max(texel(left), texel(right)), kind);
    }
  }

  const CoverGrid& grid_;
  TexelWindow window_;
};

}  // namespace

CoverGrid::CoverGrid(const Ground& ground) : origin(ground.plan().low) {
  constexpr float most_texels = 1500;  // A side.
  const Vec2 extent = ground.plan().size();
  const auto edge = static_cast<float>(ground.usual_edge());
  texel = std::max({extent.x / most_texels, extent.y / most_texels, edge / 8, 1e-6F});
  size = glm::ivec2(extent / texel) + 1;
  softness = std::clamp(0.33F * edge / texel, 1.0F, 3.0F);

  std::array<double, surface_class_count> areas{};
  for (uint32_t i = 0; i < ground.triangle_count(); ++i)
    areas.at(static_cast<size_t>(look_of(ground.code(i)))) += std::abs(ground.area(i));
  for (int kind = 0; kind < surface_class_count; ++kind) kinds.push_back(static_cast<SurfaceClass>(kind));
  std::ranges::stable_sort(kinds, std::greater(), [&](SurfaceClass kind) { return areas[static_cast<size_t>(kind)]; });
}

Extent CoverGrid::reach_of(const Extent& extent) const {
  const TexelWindow window = window_for(*this, extent, work_margin);
  const DVec2 low = DVec2(origin) + DVec2(window.first) * double{texel};
  return Extent{low, low + DVec2(window.size) * double{texel}}.grown(texel);
}

Cover::Cover(const Ground& ground, const CoverGrid& grid, const Extent& extent)
    : origin_(grid.origin), texel_(grid.texel) {
  const TexelWindow window = window_for(grid, extent, 0);
  first_ = window.first;
  size_ = window.size;
  Numbers triangles = ground.triangles_in({grid.reach_of(extent)});
  if (triangles.empty()) triangles.push_back(0);  // Far from the origin, floats are too coarse to find any.
  std::array<bool, surface_class_count> is_near{};
  for (const uint32_t triangle : triangles) is_near.at(static_cast<size_t>(look_of(ground.code(triangle)))) = true;
  if (std::ranges::count(is_near, true) == 1 && !is_near[static_cast<size_t>(SurfaceClass::rock)]) {
    materials_.assign(2, plain_material(look_of(ground.code(triangles[0]))));
    return;
  }

  const CoverPainter wide(grid, window_for(grid, extent, work_margin));
  const TexelPlane kinds = wide.wander(wide.rasterise(ground, triangles));
  std::vector<SurfaceClass> layers;
  std::vector<TexelPlane> shares;
  Numbers seeds;
  for (uint32_t rank = 0; rank < grid.kinds.size(); ++rank) {
    if (!is_near.at(static_cast<size_t>(grid.kinds[rank]))) continue;
    TexelPlane share = wide.share_of(kinds, grid.kinds[rank], window);
    if (std::ranges::none_of(share, std::identity())) continue;
    layers.push_back(grid.kinds[rank]);
    shares.push_back(std::move(share));
    seeds.push_back(rank);
  }
  const CoverPainter painter(grid, window);
  painter.roughen(shares, seeds);

  present_.resize(window.count());
  std::array<Image, 2> images{Image(size_.x, size_.y, {0, 0, 0, 255}),
                              layers.size() > 4 ? Image(size_.x, size_.y, Rgba(0)) : Image()};
  for (int layer = 0; layer < static_cast<int>(layers.size()); ++layer) {
    const auto [image, channel] = Splat::slot_of(layer);
    for (size_t i = 0; i < present_.size(); ++i) {
      if (shares[layer][i] == 0) continue;
      present_[i] |= 1 << layer;
      if (layer > 0) images[image].pixels[i][channel] = shares[layer][i];
    }
    if (layers[layer] == SurfaceClass::rock) painter.shade_crags(shares[layer], images[0]);
  }
  std::array<TextureRef, 2> weights;
  for (size_t i = 0; i < images.size() && images[i].width > 0; ++i) {
    weights[i] = make_texture(
        {.name = "blend map", .image = std::move(images[i]), .wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp});
  }

  Splat splat{.weights = weights[0], .uv_per_unit = 1 / land_repeat};
  for (const SurfaceClass kind : layers) {
    splat.layers.push_back(layer_of(kind));
    if (splat.layers.size() > 4) splat.more_weights = weights[1];
    const auto blend =
        std::make_shared<const Material>(Material{fmt::format("blend of {}", splat.layers.size()), splat});
    materials_.push_back(blend);
    materials_.push_back(kind == SurfaceClass::rock ? blend : plain_material(kind));  // Its shading is in the map.
  }
}

size_t Cover::cheapest_for(const Box& bounds) const {
  if (present_.empty()) return 1;
  const auto texel_near = [&](Vec2 position, int shift) {
    const Vec2 at = texels_to(position) - Vec2(first_ - shift);
    return glm::ivec2(floor_within(at.x, 0, size_.x - 1), floor_within(at.y, 0, size_.y - 1));
  };
  const glm::ivec2 first = texel_near(bounds.min, -1);
  const glm::ivec2 last = texel_near(bounds.max, 1);
  uint8_t present = 0;
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) present |= present_[static_cast<size_t>(y) * size_.x + x];
  }
  const size_t blend = 2 * (std::max<size_t>(std::bit_width(present), 1) - 1);
  return std::popcount(present) <= 1 && materials_[blend + 1] != materials_[blend] ? blend + 1 : blend;
}

}  // namespace orogen::mb
