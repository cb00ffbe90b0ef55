#include "games/q3/scene/substitutes.h"

#include "art/art.h"
#include "core/parallel.h"
#include "games/q3/create/sky_box.h"

namespace orogen::q3 {
namespace {

constexpr std::array<uint32_t, 6> plaster_tones{0xA8A298, 0x90959C, 0xA39480, 0x848E88, 0xB4B1AB, 0x8E8278};

// Panels with fine joints, so that the eye has a scale.
TextureRef paint_plaster(uint32_t tone) {
  constexpr int side = 128;
  const Vec3 color = Vec3(tone >> 16, tone >> 8 & 255, tone & 255) / 255.0F;
  Image image(side, side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const float joint = x == 0 || y == 0 ? 0.78F : x == side / 2 || y == side / 2 ? 0.92F : 1;
      image.at(x, y) = to_rgba({color * joint * (0.98F + 0.04F * hash01(x, y)), 1});
    }
  }
  return make_texture({.name = "built-in/plaster", .image = std::move(image)});
}

// Each texture keeps its tone from map to map.
std::string plaster_for(std::string_view name) {
  uint32_t mixed = 0;
  for (const char c : name) mixed = hash(c, 0, mixed);
  return fmt::format("$plaster{}", mixed % plaster_tones.size());
}

bool lacks(const Shader& shader, ImageUse::Role role, std::optional<int> stage = std::nullopt) {
  return std::ranges::any_of(shader.images, [&](const ImageUse& use) {
    return use.role == role && !use.file && use.stage == stage.value_or(use.stage);
  });
}

ScriptStage liquid_stage(LiquidKind kind) {
  ScriptStage stage{.source = ScriptStage::Source::map, .images = {fmt::format("${}", to_string(kind))}};
  stage.tc_mods = {{TcMod::scale, "scale", {0.5F, 0.5F}}, {TcMod::scroll, "scroll", {0.02F, 0.01F}}};
  if (kind == LiquidKind::lava) return stage;
  stage.source_factor = GlFactor::src_alpha;
  stage.target_factor = GlFactor::one_minus_src_alpha;
  stage.depth_write = false;
  stage.alpha_gen = {AlphaGen::constant, "const", {0.6F}};
  return stage;
}

// A solid surface's own texture becomes plaster. Glows, decals and grilles are nothing without their images.
std::vector<ScriptStage> plastered_stages(const Shader& shader) {
  std::vector<ScriptStage> stages;
  for (int index = 0; index < std::ssize(shader.script.stages); ++index) {
    ScriptStage stage = shader.script.stages[index];
    if (lacks(shader, ImageUse::Role::color, index) || lacks(shader, ImageUse::Role::cube_face, index)) {
      const bool on_lightmap = stages.size() == 1 && stages[0].source == ScriptStage::Source::lightmap &&
                               !stages[0].blends() && stage.source_factor != GlFactor::one;
      if (stage.alpha_func != AlphaFunc::none || (stage.blends() && !on_lightmap)) continue;
      if (stage.source != ScriptStage::Source::material) stage.source = ScriptStage::Source::map;
      stage.images = {plaster_for(shader.name)};
      if (on_lightmap)
        std::tie(stage.source_factor, stage.target_factor) = std::pair(GlFactor::dst_color, GlFactor::zero);
    }
    if (!stages.empty() || !stage.depth_equal) stages.push_back(std::move(stage));
  }
  return stages;
}

Shader with_substitutes(const Level& level, int32_t number) {
  Shader shader = level.shaders[number];
  ShaderScript& script = shader.script;
  const BspShader& compiled = level.bsp.shaders[number];
  const bool is_sky = script.sky || (compiled.surface_flags & surface_sky) != 0;
  const bool lacks_color = lacks(shader, ImageUse::Role::color) || lacks(shader, ImageUse::Role::cube_face);
  const bool lacks_box =
      lacks(shader, ImageUse::Role::sky_side) && std::ranges::all_of(script.stages, &ScriptStage::blends);
  if (script.is_broken() || !(lacks_color || lacks_box)) return shader;
  const bool is_effect = (compiled.contents & contents_solid) == 0 || (compiled.contents & contents_translucent) != 0;
  if (is_sky) {
    script.sky = SkyParms{std::string(substitute_sky)};
    script.stages.clear();
  } else if (const LiquidKind kind = level.liquid_of(number); kind != LiquidKind::none) {
    script.stages = {liquid_stage(kind)};
    script.cull = Cull::none;
  } else {
    script.stages = shader.implicit && is_effect ? std::vector<ScriptStage>() : plastered_stages(shader);
  }
  shader.implicit = shader.implicit && script.stages.size() == 1 && level.liquid_of(number) == LiquidKind::none;
  link_images(shader, level.data, level.rules);
  return shader;
}

}  // namespace

std::vector<Shader> shaders_to_draw(const Level& level) {
  constexpr int64_t fewest_missing = 4;
  const auto used = level.used_shaders();
  const int64_t missing =
      std::ranges::count_if(used, [](const auto& use) { return lacks(*use.first, ImageUse::Role::color); });
  if (missing < fewest_missing || 2 * missing <= std::ssize(used)) return level.shaders;
  std::vector<Shader> shaders(level.shaders.size());
  for (size_t i = 0; i < shaders.size(); ++i) shaders[i] = with_substitutes(level, static_cast<int32_t>(i));
  return shaders;
}

TextureRef substitute_texture(std::string_view name) {
  for (const LiquidKind kind : {LiquidKind::water, LiquidKind::slime, LiquidKind::lava}) {
    if (name.substr(1) == to_string(kind)) return art::liquid_frames(kind, 1)[0];
  }
  if (!name.starts_with("$plaster")) return nullptr;
  static const std::array plasters = [] {
    std::array<TextureRef, plaster_tones.size()> painted;
    std::ranges::transform(plaster_tones, painted.begin(), paint_plaster);
    return painted;
  }();
  return plasters[static_cast<size_t>(name.back() - '0') % plasters.size()];
}

const std::array<TextureRef, 6>& substitute_sky_sides() {
  static const std::array sides = [] {
    std::array<TextureRef, 6> painted;
    parallel_for(6, [&](size_t i) {
      painted[i] = make_texture({.name = fmt::format("built-in/sky_{}", sky_sides[i].suffix),
                                 .image = paint_sky(sky_sides[i]),
                                 .wrap_u = Wrap::clamp,
                                 .wrap_v = Wrap::clamp});
    });
    return painted;
  }();
  return sides;
}

}  // namespace orogen::q3
