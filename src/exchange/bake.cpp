#include "exchange/bake.h"

#include "core/parallel.h"

namespace orogen {
namespace {

constexpr float shadow_brightness = 0.58F;
constexpr int band_rows = 64;

// A value that is given at a triangle's corners.
template <class T>
struct Varying {
  std::array<T, 3> corners{};

  [[nodiscard]] T at(Vec2 shares) const {
    return corners[0] + (corners[1] - corners[0]) * shares.x + (corners[2] - corners[0]) * shares.y;
  }
};

template <class Function>
auto varying(std::span<const uint32_t> corners, const Function& value_of) {
  return Varying<decltype(value_of(corners[0]))>{{value_of(corners[0]), value_of(corners[1]), value_of(corners[2])}};
}

// How far the coordinates move for each unit of ground.
float uv_rate(const Varying<Vec2>& uv, const Varying<Vec2>& ground) {
  const auto area = [](const Varying<Vec2>& v) {
    return std::abs(glm::determinant(glm::mat2(v.corners[1] - v.corners[0], v.corners[2] - v.corners[0])));
  };
  return area(ground) > 0 ? std::sqrt(area(uv) / area(ground)) : 0;
}

std::span<const uint32_t> triangle_of(const BakePart& part, uint32_t first) {
  return std::span(part.mesh->indices).subspan(part.part->indices.first + first, 3);
}

Varying<Vec2> ground_under(const BakePart& part, std::span<const uint32_t> corners) {
  return varying(corners, [&](uint32_t i) { return Vec2(part.transform * Vec4(part.mesh->positions[i], 1)); });
}

// One part's material, ready for the pixels of one triangle after another.
class Brush {
 public:
  // `pixel` is in units of ground. A part's art has one scale, so its largest triangle chooses the mip levels.
  Brush(const BakePart& part, float pixel, MipLevels& levels)
      : part_(part), splat_(std::get_if<Splat>(&part.part->material->shading)) {
    if (splat_ != nullptr) {
      weights_ = {levels.lookup(splat_->weights, 0), levels.lookup(splat_->more_weights, 0)};
      coats_.resize(std::min(splat_->layers.size(), splat_->more_weights ? Splat::max_layers : 4));
    } else {
      for (const Stage& stage : std::get<Stages>(part.part->material->shading).stages) coats_.push_back({&stage});
    }
    const std::span<const uint32_t> sample = largest_triangle();
    dip(sample);
    for (size_t i = 0; i < coats_.size(); ++i) {
      Coat& coat = coats_[i];
      if (coat.stage != nullptr && !is_painted_on(*coat.stage)) continue;
      const TextureRef& texture = splat_ != nullptr ? splat_->layers[i].texture : coat.stage->frames[0];
      const float rate = uv_rate(coat.uv, ground_under(part, sample));
      coat.lookup = levels.lookup(texture, rate * pixel);
      if (texture) texels_per_unit = std::max(texels_per_unit, rate * static_cast<float>(texture->image.width));
    }
  }

  void dip(std::span<const uint32_t> corners) {
    const Mesh& mesh = *part_.mesh;
    const auto color = [&](uint32_t i) {
      return mesh.colors.empty() ? (splat_ != nullptr ? Splat::vertex_color(Vec3(1)) : Rgba(255)) : mesh.colors[i];
    };
    const auto uv = [&](size_t set, uint32_t i) { return set < mesh.uv_sets.size() ? mesh.uv_sets[set][i] : Vec2(0); };
    for (size_t layer = 0; layer < coats_.size(); ++layer) {
      Coat& coat = coats_[layer];
      if (splat_ != nullptr) {
        coat.uv = varying(corners, [&](uint32_t i) { return uv(0, i) * splat_->layers[layer].scale; });
      } else {
        coat.uv = varying(corners, [&](uint32_t i) { return stage_uv(*coat.stage, mesh, i); });
        coat.tint =
            varying(corners, [&](uint32_t i) { return steady_tint(*coat.stage) * vertex_tint(*coat.stage, color(i)); });
        if (const std::optional<Fringe>& fringe = coat.stage->fringe) {
          coat.covered = varying(
              corners, [&](uint32_t i) { return fringe_shares(*fringe, stage_uv(*coat.stage, mesh, i), color(i).a); });
        }
      }
    }
    if (splat_ == nullptr) return;
    weight_uv_ = varying(corners, [&](uint32_t i) { return uv(1, i); });
    tint_ = varying(corners, [&](uint32_t i) { return Vec3(color(i)) / Splat::neutral; });
  }

  [[nodiscard, gnu::flatten]] Vec3 paint(Vec2 shares, Vec3 below) const {
    if (splat_ != nullptr) return mix_layers(shares);
    for (const Coat& coat : coats_) {
      Vec4 texel = coat.lookup.at(coat.uv.at(shares));
      if (const std::optional<Fringe>& fringe = coat.stage->fringe)
        texel = fringed(*fringe, texel, coat.covered.at(shares));
      below = drawn_over(*coat.stage, texel * coat.tint.at(shares), below);
    }
    return below;
  }

  [[nodiscard]] const BakePart& part() const { return part_; }
  float texels_per_unit = 0;

 private:
  struct Coat {
    const Stage* stage = nullptr;
    Lookup lookup;
    Varying<Vec2> uv;
    Varying<Vec4> tint;
    Varying<Vec3> covered;  // For a fringe.
  };

  [[nodiscard]] std::span<const uint32_t> largest_triangle() const {
    const Varying<Vec2> unit{{Vec2(0), Vec2(1, 0), Vec2(0, 1)}};
    std::pair<float, uint32_t> largest{0, 0};
    for (uint32_t first = 0; first < std::min(part_.part->indices.count, 96U); first += 3) {
      largest = std::max(largest, {uv_rate(ground_under(part_, triangle_of(part_, first)), unit), first});
    }
    return triangle_of(part_, largest.second);
  }

  [[nodiscard]] Vec3 mix_layers(Vec2 shares) const {
    const Vec4 first = splat_->weights ? weights_[0].at(weight_uv_.at(shares)) : Vec4(0, 0, 0, 1);
    const Vec4 more = coats_.size() > 4 ? weights_[1].at(weight_uv_.at(shares)) : Vec4(0);
    Vec3 mixed(0);
    float rest = 1;
    for (int layer = static_cast<int>(coats_.size()) - 1; layer >= 0; --layer) {
      const auto [image, channel] = Splat::slot_of(layer);
      const float weight = layer == 0 ? rest : (image == 0 ? first : more)[channel];
      if (weight > 0) mixed += Vec3(coats_[layer].lookup.at(coats_[layer].uv.at(shares))) * weight;
      rest -= weight;
    }
    return mixed * tint_.at(shares) * glm::mix(shadow_brightness, 1.0F, first.a);
  }

  BakePart part_;
  const Splat* splat_;
  std::vector<Coat> coats_;
  std::array<Lookup, 2> weights_;
  Varying<Vec2> weight_uv_;
  Varying<Vec3> tint_;
};

// Rows top..bottom - 1 of the picture.
void paint_band(Brush brush, BakedGround& baked, int top, int bottom) {
  constexpr float slack = 1e-3F;
  const Vec2 size(baked.image.width, baked.image.height);
  for (uint32_t first = 0; first < brush.part().part->indices.count; first += 3) {
    const std::span<const uint32_t> corners = triangle_of(brush.part(), first);
    std::array<Vec2, 3> at = ground_under(brush.part(), corners).corners;
    for (Vec2& corner : at) corner = baked.uv(corner) * size - 0.5F;
    const Vec2 low = glm::min(at[0], glm::min(at[1], at[2])) + 0.99F;
    const Vec2 high = glm::max(at[0], glm::max(at[1], at[2])) + 0.01F;
    const glm::mat2 sides(at[1] - at[0], at[2] - at[0]);
    if (high.y < static_cast<float>(top) || low.y >= static_cast<float>(bottom) ||
        !(std::abs(glm::determinant(sides)) > 1e-6F))
      continue;
    brush.dip(corners);
    const glm::mat2 to_shares = glm::inverse(sides);
    for (int y = floor_within(low.y, top, bottom); y <= floor_within(high.y, top - 1, bottom - 1); ++y) {
      const int last = floor_within(high.x, -1, baked.image.width - 1);
      for (int x = floor_within(low.x, 0, baked.image.width); x <= last; ++x) {
        const Vec2 shares = to_shares * (Vec2(x, y) - at[0]);
        if (shares.x < -slack || shares.y < -slack || shares.x + shares.y > 1 + slack) continue;
        // Kept inside, for an atlas, where a step outside would land in another cell.
        const Vec2 inside = glm::max(shares, 0.0F);
        Rgba& pixel = baked.image.at(x, y);
        pixel = to_rgba({brush.paint(inside / std::max(inside.x + inside.y, 1.0F), to_color(pixel)), 1});
      }
    }
  }
}

// Texels that no triangle covers repeat a neighbour, so that filtering draws no dark rim around holes.
void spread_into_gaps(Image& image) {
  const auto spread = [&](int x, int y, int from_x, int from_y, int reach) {
    const Rgba from = image.at(from_x, from_y);
    if (image.at(x, y).a == 0 && from.a > 255 - reach) image.at(x, y) = {from.r, from.g, from.b, from.a - 1};
  };
  for (const int reach : {3, 255}) {
    for (int y = 0; y < image.height; ++y) {
      for (int x = 1; x < image.width; ++x) spread(x, y, x - 1, y, reach);
      for (int x = image.width - 1; x-- > 0;) spread(x, y, x + 1, y, reach);
    }
    for (int step = 1; step < image.height; ++step) {
      for (int x = 0; x < image.width; ++x) {
        spread(x, step, x, step - 1, reach);
        spread(x, image.height - 1 - step, x, image.height - step, reach);
      }
    }
  }
}

}  // namespace

bool needs_baking(const Material& material) {
  const auto* stages = std::get_if<Stages>(&material.shading);
  if (stages == nullptr) return std::holds_alternative<Splat>(material.shading);
  const auto is_layered = [&](const Stage& stage) {
    const bool fades_in = stage.blend == blend_alpha && stage.alpha.kind == AlphaSource::Kind::vertex &&
                          stages->stages[0].blend.replaces();
    return is_painted_on(stage) && (stage.frames[0]->is_atlas() || stage.fringe || fades_in);
  };
  return !material.liquid && std::ranges::any_of(stages->stages, is_layered);
}

Vec2 BakedGround::uv(Vec2 position) const {
  const Vec2 size(image.width, image.height);
  const Vec2 share = Vec2(position.x - area.min.x, area.max.y - position.y) / glm::max(Vec2(area.size()), 1e-9F);
  return (share * (size - 1.0F) + 0.5F) / size;
}

BakedGround bake_ground(std::vector<BakePart> parts, const Box& area, int longest_side) {
  std::ranges::stable_sort(
      parts, {}, [](const BakePart& part) { return std::pair(part.part->material->sort, part.part->material->order); });
  const Vec2 extent = glm::max(Vec2(area.size()), 1e-6F);
  MipLevels levels;
  float finest = 0;
  for (const BakePart& part : parts) finest = std::max(finest, Brush(part, 0, levels).texels_per_unit);
  const float longest = std::max(extent.x, extent.y);
  const float pixel = longest / static_cast<float>(floor_within(finest * longest, 64, longest_side));
  BakedGround baked{Image(floor_within(extent.x / pixel + 0.5, 2, longest_side),
                          floor_within(extent.y / pixel + 0.5, 2, longest_side), Rgba(0)),
                    area};

  std::vector<Brush> brushes;
  brushes.reserve(parts.size());
  for (const BakePart& part : parts) brushes.emplace_back(part, pixel, levels);
  parallel_for((baked.image.height + band_rows - 1) / band_rows, [&](size_t band) {
    const int top = static_cast<int>(band) * band_rows;
    for (const Brush& brush : brushes) {
      const Box bounds = brush.part().part->bounds.transformed(brush.part().transform);
      const Vec2 rows = Vec2(baked.uv(bounds.max).y, baked.uv(bounds.min).y) * static_cast<float>(baked.image.height);
      if (rows.y >= static_cast<float>(top) && rows.x <= static_cast<float>(top + band_rows)) {
        paint_band(brush, baked, top, std::min(top + band_rows, baked.image.height));
      }
    }
  });
  if (std::ranges::any_of(baked.image.pixels, [](Rgba texel) { return texel.a == 0; })) spread_into_gaps(baked.image);
  return baked;
}

}  // namespace orogen
