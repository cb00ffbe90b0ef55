#include "exchange/flatten.h"

#include "image/jpeg.h"
#include "image/png.h"

namespace orogen {
namespace {

bool lie_alike(const Stage& a, const Stage& b) {
  const Mesh probe{.positions = {{1, 2, 3}}, .uv_sets = {{{0.25F, 0.75F}}, {{0.5F, 0.125F}}}};
  return stage_uv(a, probe, 0) == stage_uv(b, probe, 0);
}

// A stage as one texture's texels see it. One that lies otherwise, such as a reflection, counts as its mean colour.
struct Wash {
  const Stage* stage;
  Lookup lookup;
  Vec4 tint;
};

std::vector<Wash> washes_of(const Stages& stages, const Stage& leader, float step, MipLevels& levels) {
  std::vector<Wash> washes;
  for (const Stage& stage : stages.stages) {
    Wash& wash = washes.emplace_back(Wash{&stage, {}, steady_tint(stage)});
    if (&stage == &leader && stage.color.kind == ColorSource::Kind::vertex) wash.tint = {1, 1, 1, wash.tint.a};
    // Lamps that are added to the sun's light are no part of the surface's own colour.
    if (leader.sunlit && stage.blend == blend_add && stage.color.kind == ColorSource::Kind::vertex) wash.tint = Vec4(0);
    if (stage.frames.empty() || lightmap_in(stage)) continue;
    if (is_painted_on(stage) && lie_alike(stage, leader)) {
      wash.lookup = levels.lookup(stage.frames[0], step);
    } else {
      wash.tint *= mean_color(stage.frames[0]->image);
    }
  }
  return washes;
}

// What the stages leave over black and over white tells their colour and how much shows through. Light that is
// added, which no mesh format has, becomes a veil as dense as it is bright.
Rgba flat_texel(std::span<const Wash> washes, Vec2 uv) {
  Vec3 over_black(0);
  Vec3 over_white(1);
  bool has_depth = false;
  for (const Wash& wash : washes) {
    if (wash.stage->depth_equal && !has_depth) continue;
    const Vec4 color = glm::min(wash.lookup.at(uv) * wash.tint, 1.0F);
    over_black = drawn_over(*wash.stage, color, over_black);
    over_white = drawn_over(*wash.stage, color, over_white);
    has_depth = has_depth || (wash.stage->depth_write && over_white - over_black != Vec3(1));
  }
  const float alpha =
      std::max({1 - glm::dot(over_white - over_black, Vec3(1.0F / 3)), over_black.r, over_black.g, over_black.b});
  return to_rgba({alpha > 0.002F ? over_black / alpha : Vec3(washes.front().lookup.at(uv)), alpha});
}

FlatMaterial flat_coat(const Material& material) {
  const auto& stages = std::get<Stages>(material.shading);
  const Stage& leader = leading_stage(stages);
  const Texture* texture = is_painted_on(leader) ? leader.frames[0].get() : nullptr;
  Image image(texture != nullptr ? std::max(texture->image.width, 1) : 1,
              texture != nullptr ? std::max(texture->image.height, 1) : 1);
  MipLevels levels;
  const float step = 1 / std::sqrt(static_cast<float>(image.pixels.size()));
  const std::vector<Wash> washes = washes_of(stages, leader, step, levels);
  bool has_gaps = false;
  bool has_veil = leader.alpha.kind == AlphaSource::Kind::vertex && !stages.stages[0].blend.replaces();
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const int alpha = (image.at(x, y) = flat_texel(washes, (Vec2(x, y) + 0.5F) / Vec2(image.width, image.height))).a;
      has_gaps = has_gaps || alpha < 255;
      has_veil = has_veil || (alpha < 255 && !stages.stages[0].blend.replaces());
    }
  }
  using Alpha = FlatMaterial::Alpha;
  return {material.name,
          encoded_image(image, material.name, has_gaps, texture == nullptr || texture->wrap_u == Wrap::repeat),
          nullptr,
          has_veil   ? Alpha::blended
          : has_gaps ? Alpha::cut_out
                     : Alpha::opaque,
          material.sides == Sides::both,
          material.liquid && !material.liquid->keeps_own_look};
}

}  // namespace

EncodedImageRef encoded_image(const Image& image, std::string name, bool with_alpha, bool repeats) {
  const bool is_png = with_alpha || image.pixels.size() <= 256 * 256;
  return std::make_shared<const EncodedImage>(
      EncodedImage{std::move(name), is_png ? encode_png(image, with_alpha) : encode_jpeg(image, 92), is_png, repeats});
}

const Stage& leading_stage(const Stages& stages) {
  const auto standing = [](const Stage& stage) {
    const bool moves = std::ranges::any_of(
        stage.motions, [](const CoordMotion& motion) { return motion.kind != CoordMotion::Kind::transform; });
    return std::tuple(is_painted_on(stage), !lightmap_in(stage), !moves, stage.blend != blend_add);
  };
  return *std::ranges::max_element(stages.stages, {}, standing);
}

FlatMaterialRef Flattener::flatten(const MaterialRef& material) {
  std::vector<const Texture*> textures;
  for (const Stage& stage : std::get<Stages>(material->shading).stages) {
    textures.push_back(lightmap_in(stage) ? nullptr : frame_at(stage, 0).get());
  }
  const std::lock_guard lock(mutex_);
  Coat& coat = coats_[{material->name, textures}];
  if (!coat.source) coat = {material, flat_coat(*material)};
  const TextureRef light = lightmap_of(*material);
  FlatMaterialRef& lit = coat.by_lightmap[light];
  if (!lit) {
    FlatMaterial flat = coat.flat;
    flat.lightmap = lightmap(light);
    lit = std::make_shared<const FlatMaterial>(std::move(flat));
  }
  return lit;
}

EncodedImageRef Flattener::lightmap(const TextureRef& texture) {
  if (!texture) return nullptr;
  const std::lock_guard lock(mutex_);
  EncodedImageRef& image = lightmaps_[texture];
  if (!image)
    image =
        std::make_shared<const EncodedImage>(EncodedImage{"lightmap", encode_png(texture->image, false), true, false});
  return image;
}

}  // namespace orogen
