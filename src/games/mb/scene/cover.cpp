#include "games/mb/scene/cover.h"

#include <fmt/format.h>

#include <bit>

#include "art/art.h"
#include "core/parallel.h"
#include "games/mb/codes.h"
#include "scene/scene.h"

namespace orogen::mb {
namespace {

constexpr uint8_t uncovered = 255;

// Eight classes in all, which is what a Splat holds.
SurfaceClass look_of(int32_t code) {
  if (code == forest) return SurfaceClass::forest;
  if (code == river || code == bridge) return SurfaceClass::mud;
  return class_of(has_trees(code) ? code - 8 : code);
}

// Half of the faces are smaller than this across.
float typical_edge(const Ground& ground) {
  std::vector<double> areas;
  for (const Triangle& triangle : ground.triangles())
    areas.push_back(std::abs(ground.mesh().area_vector(triangle.corners).z));
  const auto middle = areas.begin() + static_cast<ptrdiff_t>(areas.size() / 2);
  std::ranges::nth_element(areas, middle);
  return static_cast<float>(std::sqrt(*middle));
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

}  // namespace

Cover::Cover(const Ground& ground) {
  constexpr float most_texels = 1500;  // A side.
  const auto [low, high] = ground.mesh().bounds();
  const Vec2 extent(high[0] - low[0], high[1] - low[1]);
  const float edge = typical_edge(ground);
  origin_ = {low[0], low[1]};
  texel_ = std::max({extent.x / most_texels, extent.y / most_texels, edge / 8, 1e-6F});
  size_ = glm::ivec2(extent / texel_) + 1;
  softness_ = std::clamp(0.33F * edge / texel_, 1.0F, 3.0F);

  const Plane kinds = wander(rasterise(ground));
  std::array<size_t, surface_class_count> areas{};
  for (const uint8_t kind : kinds) ++areas.at(kind);
  for (int kind = 0; kind < surface_class_count; ++kind) {
    if (areas[kind] > 0) layers_.push_back(static_cast<SurfaceClass>(kind));
  }
  std::ranges::stable_sort(layers_, std::greater(),
                           [&](SurfaceClass kind) { return areas[static_cast<size_t>(kind)]; });

  std::vector<Plane> shares(layers_.size());
  parallel_for(layers_.size(), [&](size_t layer) { shares[layer] = share_of(kinds, layers_[layer]); });
  parallel_for(size_.y, [&](size_t y) { roughen(shares, static_cast<int>(y)); });
  present_.resize(kinds.size());
  std::array<Image, 2> images{Image(size_.x, size_.y, {0, 0, 0, 255}),
                              layers_.size() > 4 ? Image(size_.x, size_.y, Rgba(0)) : Image()};
  for (int layer = 0; layer < static_cast<int>(layers_.size()); ++layer) {
    const auto [image, channel] = Splat::slot_of(layer);
    for (size_t i = 0; i < kinds.size(); ++i) {
      if (shares[layer][i] == 0) continue;
      present_[i] |= 1 << layer;
      if (layer > 0) images[image].pixels[i][channel] = shares[layer][i];
    }
  }
  if (const size_t rock = std::ranges::find(layers_, SurfaceClass::rock) - layers_.begin(); rock < layers_.size()) {
    parallel_for(size_.y, [&](size_t y) { shade_crags(shares[rock], static_cast<int>(y), images[0]); });
  }
  for (size_t i = 0; i < images.size() && images[i].width > 0; ++i) {
    weights_[i] = make_texture(
        {.name = "blend map", .image = std::move(images[i]), .wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp});
  }
}

Cover::Plane Cover::rasterise(const Ground& ground) const {
  Plane kinds(static_cast<size_t>(size_.x) * size_.y, uncovered);
  for (const Triangle& triangle : ground.triangles()) {
    std::array<Vec2, 3> corners{};
    for (int i = 0; i < 3; ++i)
      corners[i] = (Vec2(ground.mesh().vertices[triangle.corners[i]]) - origin_) / texel_ - 0.5F;
    std::ranges::sort(corners, {}, [](Vec2 corner) { return corner.y; });
    const auto crossing = [](Vec2 a, Vec2 b, float y) {
      return b.y > a.y ? glm::mix(a.x, b.x, (y - a.y) / (b.y - a.y)) : a.x;
    };
    const auto kind = static_cast<uint8_t>(look_of(triangle.code));
    for (int y = floor_within(corners[0].y + 1, 0, size_.y); y <= floor_within(corners[2].y, -1, size_.y - 1); ++y) {
      const size_t side = static_cast<float>(y) <= corners[1].y ? 0 : 1;
      const auto [left, right] =
          std::minmax({crossing(corners[0], corners[2], y), crossing(corners[side], corners[side + 1], y)});
      const auto row = kinds.begin() + static_cast<ptrdiff_t>(y) * size_.x;
      std::fill(row + floor_within(left + 1, 0, size_.x), row + floor_within(right + 1, 0, size_.x), kind);
    }
  }
  // Texels outside the mesh repeat the nearest in their row, or else the row before, so that its edge does not fade.
  auto last = static_cast<uint8_t>(look_of(ground.triangles()[0].code));
  for (int y = 0; y < size_.y; ++y) {
    const std::span<uint8_t> row = std::span(kinds).subspan(static_cast<size_t>(y) * size_.x, size_.x);
    const auto first = std::ranges::find_if(row, [](uint8_t kind) { return kind != uncovered; });
    if (first != row.end()) last = *first;
    for (int x = 0; x < size_.x; ++x) {
      if (first == row.end() && y > 0) last = row.data()[x - size_.x];
      last = row[x] = row[x] == uncovered ? last : row[x];
    }
  }
  return kinds;
}

// Hides the straight edges of the faces.
Cover::Plane Cover::wander(const Plane& kinds) const {
  Plane moved(kinds.size());
  const int reach = static_cast<int>(2 * softness_);
  const auto kind_at = [&](glm::ivec2 at) {
    at = glm::clamp(at, glm::ivec2(0), size_ - 1);
    return kinds[static_cast<size_t>(at.y) * size_.x + at.x];
  };
  parallel_for(size_.y, [&](size_t y) {
    for (glm::ivec2 at(0, y); at.x < size_.x; ++at.x) {
      uint8_t& kind = moved[y * size_.x + at.x];
      kind = kind_at(at);
      const auto differs = [&](int east, int north) { return kind_at(at + glm::ivec2(east, north) * reach) != kind; };
      if (!differs(1, 1) && !differs(-1, 1) && !differs(1, -1) && !differs(-1, -1)) continue;
      const auto noise = [&](uint32_t seed) {
        return value_noise(Vec2(at) / (3 * softness_), seed) + 0.7F * value_noise(Vec2(at) / softness_, seed + 2);
      };
      kind = kind_at(glm::ivec2(Vec2(at) + 0.5F + Vec2(noise(0), noise(1)) * (1.2F * softness_)));
    }
  });
  return moved;
}

Cover::Plane Cover::share_of(const Plane& kinds, SurfaceClass kind) const {
  Plane share(kinds.size());
  std::ranges::transform(kinds, share.begin(),
                         [&](uint8_t found) { return found == static_cast<uint8_t>(kind) ? 255 : 0; });
  const int radius = static_cast<int>(std::lround(softness_));
  return blur_and_turn(blur_and_turn(share, size_, radius), {size_.y, size_.x}, radius);
}

// Where kinds mix, each wins in patches of its own, so that a border is ragged and not a smear.
void Cover::roughen(std::vector<Plane>& shares, int y) const {
  for (int x = 0; x < size_.x; ++x) {
    const size_t i = static_cast<size_t>(y) * size_.x + x;
    if (std::ranges::any_of(shares, [&](const Plane& share) { return share[i] == 255; })) continue;
    std::array<float, Splat::max_layers> strengths{};
    float total = 0;
    for (uint32_t layer = 0; layer < shares.size(); ++layer) {
      if (shares[layer][i] == 0) continue;
      const float strength = static_cast<float>(shares[layer][i]) * (1 + 0.6F * value_noise(Vec2(x, y) * 0.6F, layer));
      total += strengths[layer] = strength * strength;
    }
    for (size_t layer = 0; layer < shares.size(); ++layer) shares[layer][i] = to_byte(strengths[layer] / total);
  }
}

// The mesh's mountains are a few smooth faces. Gullies that the sun misses make rock of them, with no change of shape.
void Cover::shade_crags(const Plane& rock, int y, Image& weights) const {
  const auto crags = [&](Vec2 texels) {
    const Vec2 at = glm::mat2(0.8F, 0.6F, -0.6F, 0.8F) * texels / (3.5F * softness_);
    return -std::abs(value_noise(at, 7)) - 0.5F * std::abs(value_noise(Vec2(at.x + at.y, at.y - at.x) * 1.6F, 8));
  };
  const Vec2 sunward = glm::normalize(Vec2(Daylight().to_sun)) * (0.5F * softness_);
  for (int x = 0; x < size_.x; ++x) {
    const float share = static_cast<float>(rock[static_cast<size_t>(y) * size_.x + x]) / 255;
    if (share == 0) continue;
    const float facing_away = crags(Vec2(x, y) + sunward) - crags(Vec2(x, y));
    weights.at(x, y).a = to_byte(1 - 0.7F * share * smoothstep(-0.06F, 0.25F, facing_away));
  }
}

MaterialRef Cover::material_for(const Box& bounds) {
  const glm::ivec2 first = glm::max(glm::ivec2((Vec2(bounds.min) - origin_) / texel_) - 1, 0);
  const glm::ivec2 last = glm::min(glm::ivec2((Vec2(bounds.max) - origin_) / texel_) + 1, size_ - 1);
  uint8_t present = 0;
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) present |= present_[static_cast<size_t>(y) * size_.x + x];
  }
  const size_t top = std::max<size_t>(std::bit_width(present), 1) - 1;
  const bool alone = std::popcount(present) <= 1 && layers_[top] != SurfaceClass::rock;  // Its shading is in the map.
  MaterialRef& material = materials_.at(2 * top + (alone ? 1 : 0));
  if (material) return material;
  Splat splat{{},
              alone ? make_texture({.name = "plain blend map", .image = Image(1, 1)}) : weights_[0],
              !alone && top >= 4 ? weights_[1] : nullptr};
  for (size_t layer = alone ? top : 0; layer <= top; ++layer) {
    splat.layers.push_back({art::ground_texture(layers_[layer]), layers_[layer] == SurfaceClass::rock ? 2.6F : 1.3F});
  }
  const std::string name = alone ? std::string(to_string(layers_[top])) : fmt::format("blend of {}", top + 1);
  return material = std::make_shared<const Material>(Material{name, std::move(splat)});
}

}  // namespace orogen::mb
