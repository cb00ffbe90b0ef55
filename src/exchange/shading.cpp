#include "exchange/shading.h"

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

}  // namespace

Lookup::Axis::Axis(int texels, int atlas_cells, Wrap wrap)
    : size(texels),
      cells(atlas_cells),
      repeats(wrap == Wrap::repeat && atlas_cells == 1),
      scale(256.0F * static_cast<float>(texels)) {}

Lookup::Lookup(const Texture& texture, const Image& level)
    : pixels_(level.pixels.data()),
      across_(level.width, texture.columns, texture.wrap_u),
      down_(level.height, texture.rows, texture.wrap_v) {}

Lookup MipLevels::lookup(const TextureRef& texture, float step) {
  if (!texture || texture->image.pixels.empty()) return {};
  const Image* image = &texture->image;
  const auto is_too_fine = [&] {
    // By area, as the step is. By its longer side, a tall atlas would be blurred.
    const float side = std::sqrt(static_cast<float>(image->width) * static_cast<float>(image->height));
    return step * side > 1.5F && image->width >= 2 * texture->columns && image->height >= 2 * texture->rows;
  };
  std::deque<Image>& levels = smaller_[texture.get()];
  for (size_t level = 0; is_too_fine(); ++level) {
    if (level == levels.size()) levels.push_back(half_size(*image));
    image = &levels[level];
  }
  return {*texture, *image};
}

TextureRef lightmap_in(const Stage& stage) {
  if (stage.baked_light && stage.frames.empty() && !stage.baked_light->lightmaps.empty())
    return stage.baked_light->lightmaps[0].colors;
  const TextureRef& texture = frame_at(stage, 0);
  return texture && texture->holds_light ? texture : nullptr;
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

Vec3 fringe_shares(const Fringe& fringe, Vec2 uv, uint8_t corners) {
  const Vec2 place = glm::fract(uv * static_cast<float>(fringe.cells));
  const auto along = [&](uint8_t left, uint8_t right) {
    return glm::mix((corners & left) != 0 ? 1.0F : 0.0F, (corners & right) != 0 ? 1.0F : 0.0F, place.x);
  };
  return {along(Fringe::top_left, Fringe::top_right), along(Fringe::bottom_left, Fringe::bottom_right), place.y};
}

Vec4 fringed(const Fringe& fringe, const Vec4& texel, const Vec3& shares) {
  const float alpha = saturate((glm::mix(shares.x, shares.y, shares.z) - texel.a) / (2 * fringe.softness) + 0.5F);
  return {Vec3(texel) * (1 - (1 - alpha) * fringe.shadow), alpha};
}

Vec3 drawn_over(const Stage& stage, const Vec4& color, const Vec3& frame) {
  if (!passes(stage.alpha_test, color.a)) return frame;
  return glm::clamp(Vec3(color) * blend_weight(stage.blend.source, color, frame) +
                        frame * blend_weight(stage.blend.target, color, frame),
                    0.0F, 1.0F);
}

}  // namespace orogen
