#include "exchange/shading.h"

#include <cstring>

namespace orogen {
namespace {

template <class T>
T steady_part(const Channel<T>& channel) {
  using Kind = typename Channel<T>::Kind;
  // A pulse is caught at its middle, and a highlight at its usual faintness.
  const float wave = channel.wave ? saturate(channel.wave->base + 0.25F * std::abs(channel.wave->amplitude)) : 1;
  return channel.scale * wave * (channel.kind == Kind::specular ? 0.1F : channel.kind == Kind::distance ? 0.5F : 1.0F);
}

template <class T>
T vertex_part(const Channel<T>& channel, const T& value) {
  using Kind = typename Channel<T>::Kind;
  return channel.kind == Kind::vertex ? value : channel.kind == Kind::one_minus_vertex ? T(1) - value : T(1);
}

Vec3 blend_weight(BlendFactor factor, const Vec4& source, const Vec3& target) {
  switch (factor) {
    case BlendFactor::zero: return Vec3(0);
    case BlendFactor::one: return Vec3(1);
    case BlendFactor::source_color: return source;
    case BlendFactor::one_minus_source_color: return 1.0F - Vec3(source);
    case BlendFactor::source_alpha: return Vec3(source.a);
    case BlendFactor::one_minus_source_alpha: return Vec3(1 - source.a);
    case BlendFactor::target_color: return target;
    default: return 1.0F - target;
  }
}

bool passes(const AlphaTest& test, float alpha) {
  switch (test.kind) {
    case AlphaTest::Kind::greater: return alpha > test.threshold;
    case AlphaTest::Kind::less: return alpha < test.threshold;
    case AlphaTest::Kind::at_least: return alpha >= test.threshold;
    default: return true;
  }
}

struct TexelPair {
  int first;
  int second;
  float share;  // Of the second.
};

TexelPair texels_around(float coordinate, int size, int cells, Wrap wrap) {
  constexpr float far = 1e6F;
  coordinate = std::abs(coordinate) < far ? coordinate : 0;
  const bool repeats = wrap == Wrap::repeat && cells == 1;
  const auto whole = static_cast<float>(static_cast<int>(coordinate) - (coordinate < 0 ? 1 : 0));
  coordinate = repeats ? coordinate - whole : saturate(coordinate);
  const float place = coordinate * static_cast<float>(size) + 0.5F;
  const int second = static_cast<int>(place);
  const float share = place - static_cast<float>(second);
  if (repeats) return {second == 0 ? size - 1 : second - 1, second == size ? 0 : second, share};
  const int cell = std::min(static_cast<int>(coordinate * static_cast<float>(cells)), cells - 1);
  const int low = cells == 1 ? 0 : cell * size / cells;
  const int high = cells == 1 ? size - 1 : std::max((cell + 1) * size / cells - 1, low);
  return {std::clamp(second - 1, low, high), std::clamp(second, low, high), share};
}

}  // namespace

Vec4 Lookup::at(Vec2 uv) const {
  if (image_ == nullptr) return Vec4(1);
  const TexelPair x = texels_around(uv.x, image_->width, texture_->columns, texture_->wrap_u);
  const TexelPair y = texels_around(uv.y, image_->height, texture_->rows, texture_->wrap_v);
  // Two channels at a time, in 8.8 fixed point.
  const auto mix = [](uint32_t a, uint32_t b, float share) {
    const auto t = static_cast<uint32_t>(share * 256);
    const auto pair = [&](int shift) { return ((a >> shift & 0xFF00FFU) * (256 - t) + (b >> shift & 0xFF00FFU) * t + 0x800080U) & 0xFF00FF00U; };
    return pair(0) >> 8 | pair(8);
  };
  const auto texel = [&](int column, int row) {
    uint32_t bits = 0;
    std::memcpy(&bits, &image_->at(column, row), sizeof(bits));
    return bits;
  };
  const auto along = [&](int row) { return mix(texel(x.first, row), texel(x.second, row), x.share); };
  const uint32_t bits = mix(along(y.first), along(y.second), y.share);
  return Vec4(glm::ivec4(bits & 255, bits >> 8 & 255, bits >> 16 & 255, bits >> 24)) * (1.0F / 255);
}

Lookup MipLevels::lookup(const TextureRef& texture, float step) {
  if (!texture || texture->image.pixels.empty()) return {};
  const Image* image = &texture->image;
  const auto is_too_fine = [&] {
    return step * static_cast<float>(std::max(image->width, image->height)) > 1.5F && image->width >= 2 * texture->columns &&
           image->height >= 2 * texture->rows;
  };
  std::deque<Image>& levels = smaller_[texture.get()];
  for (size_t level = 0; is_too_fine(); ++level) {
    if (level == levels.size()) levels.push_back(half_size(*image));
    image = &levels[level];
  }
  return {*texture, *image};
}

TextureRef lightmap_in(const Stage& stage) {
  if (stage.baked_light && stage.frames.empty() && !stage.baked_light->lightmaps.empty()) return stage.baked_light->lightmaps[0].colors;
  const bool on_second_set = stage.coords.kind == CoordSource::Kind::uv_set && stage.coords.uv_set == 1;
  return on_second_set && !stage.sunlit ? frame_at(stage, 0) : nullptr;
}

TextureRef lightmap_of(const Material& material) {
  const auto* stages = std::get_if<Stages>(&material.shading);
  for (size_t i = 0; stages != nullptr && i < stages->stages.size(); ++i) {
    const Stage& stage = stages->stages[i];
    if (stage.baked_light && !stage.baked_light->lightmaps.empty()) return stage.baked_light->lightmaps[0].colors;
    if (TextureRef found = lightmap_in(stage)) return found;
  }
  return nullptr;
}

bool is_painted_on(const Stage& stage) {
  return !stage.frames.empty() && !stage.frames[0]->cube && !lightmap_in(stage) &&
         (stage.coords.kind == CoordSource::Kind::uv_set || stage.coords.kind == CoordSource::Kind::planar);
}

Vec2 stage_uv(const Stage& stage, const Mesh& mesh, uint32_t vertex) {
  Vec2 uv(0);
  if (stage.coords.kind == CoordSource::Kind::planar) {
    uv = {glm::dot(mesh.positions[vertex], stage.coords.s_axis), glm::dot(mesh.positions[vertex], stage.coords.t_axis)};
  } else if (stage.coords.uv_set < std::ssize(mesh.uv_sets) && !mesh.uv_sets[stage.coords.uv_set].empty()) {
    uv = mesh.uv_sets[stage.coords.uv_set][vertex];
  }
  for (const CoordMotion& motion : stage.motions) {
    if (motion.kind == CoordMotion::Kind::transform) uv = motion_matrix(motion, 0) * Vec3(uv, 1);
  }
  return uv;
}

Vec4 steady_tint(const Stage& stage) { return {steady_part(stage.color), steady_part(stage.alpha)}; }

Vec4 vertex_tint(const Stage& stage, Rgba color) {
  return {vertex_part(stage.color, Vec3(to_color(color))), vertex_part(stage.alpha, to_color(color).a)};
}

Vec3 drawn_over(const Stage& stage, const Vec4& color, const Vec3& frame) {
  if (!passes(stage.alpha_test, color.a)) return frame;
  return glm::clamp(Vec3(color) * blend_weight(stage.blend.source, color, frame) + frame * blend_weight(stage.blend.target, color, frame), 0.0F, 1.0F);
}

}  // namespace orogen
