#include "games/q3/scene/build_material.h"

#include "games/q3/scene/build_sky.h"
#include "games/q3/scene/build_stages.h"

namespace orogen::q3 {
namespace {

constexpr float sort_sky = 2;
constexpr float sort_fog = 7;

float sort_of(const ShaderScript& script, const Rules& rules) {
  if (script.sky) return sort_sky;
  if (script.stages.empty()) return sort_fog;
  if (script.sort) return *script.sort;
  if (script.polygon_offset) return sort_decal;
  if (!rules.qfusion) {
    const ScriptStage& first = script.stages[0];
    return !first.blends() ? sort_opaque : first.depth_write ? sort_see_through : sort_blended;
  }
  const auto solid = std::ranges::find_if_not(script.stages, &ScriptStage::blends);
  if (solid != script.stages.end())
    return solid->source == ScriptStage::Source::distortion ? sort_blended : sort_opaque;
  return std::ranges::any_of(script.stages, &ScriptStage::depth_write) ? sort_see_through : sort_blended;
}

std::optional<Liquid> liquid_mark(const Shader& shader, uint32_t contents, const Stages& stages) {
  Liquid liquid{liquid_kind(shader.script, contents)};
  if (liquid.kind == LiquidKind::none) return std::nullopt;
  liquid.keeps_own_look = liquid.kind == LiquidKind::lava;
  if (liquid.kind == LiquidKind::slime) liquid.color = {0.10F, 0.24F, 0.04F};
  for (const Stage& stage : stages.stages) {
    if (!stage.frames.empty() && stage.frames[0]->cube) liquid.environment = stage.frames[0];
  }
  return liquid;
}

}  // namespace

Material build_material(const Shader& shader, const Setting& setting, const Rules& rules, Textures& textures) {
  const ShaderScript& script = shader.script;
  Material material{.name = shader.name};
  Stages stages;
  if (shader.stand_in) {
    stages.stages = {Stage{.frames = {stand_in_texture()}}};
  } else {
    stages = build_stages(shader, setting, rules, textures);
    material.sort = sort_of(script, rules);
    material.sides = script.cull == Cull::none ? Sides::both : script.cull == Cull::back ? Sides::back : Sides::front;
    material.depth_offset = script.polygon_offset;
  }
  stages.fog = setting.fog;
  if (stages.fog) {
    const bool is_fog = script.has_parm("fog") || (rules.qfusion && script.fog);

    stages.fog->cover = material.sort <= sort_opaque ? VolumeFog::Cover::at_equal_depth
                        : is_fog                     ? VolumeFog::Cover::everywhere
                                                     : VolumeFog::Cover::none;
  }
  if (script.sky && !shader.stand_in) {
    // Sky is behind everything, so fog on it needs no depth.
    if (stages.fog) stages.fog->cover = VolumeFog::Cover::under_surface;
    material.shading = Backdrop{
        build_sky(shader, std::move(stages), setting.cloud_height.value_or(script.sky->cloud_height), textures)};
    return material;
  }
  material.liquid = liquid_mark(shader, setting.contents, stages);
  material.shading = std::move(stages);
  return material;
}

Material preview_material(const Shader& shader, const Vfs& data, const Rules& rules, Report& report) {
  Textures textures(data, rules);
  const TextureRef white = make_texture({.name = "$lightmap",
                                         .image = Image(1, 1, Rgba(255)),
                                         .wrap_u = Wrap::clamp,
                                         .wrap_v = Wrap::clamp,
                                         .mipmaps = false});
  Material material = build_material(shader, {.lightmaps = {{white}}}, rules, textures);
  textures.decode(report);
  color_liquid(material);
  return material;
}

void color_liquid(Material& material) {
  if (!material.liquid) return;
  Vec3 sum(0);
  for (const Stage& stage : std::get<Stages>(material.shading).stages) {
    if (stage.frames.empty() || stage.coords.uv_set != 0 || stage.frames[0] == stand_in_texture()) continue;
    sum += Vec3(mean_color(stage.frames[0]->image)) * stage.color.scale;
  }
  const float peak = std::max({sum.r, sum.g, sum.b});
  if (peak < 0.02F) return;
  // Grey ripples say little of the liquid's colour, so the more saturated the art, the more it counts.
  const float saturation = 1 - std::min({sum.r, sum.g, sum.b}) / peak;
  const float brightness = material.liquid->kind == LiquidKind::lava ? 0.9F : 0.28F;
  material.liquid->color =
      glm::mix(material.liquid->color, sum / peak * brightness, saturate(0.3F + 2.5F * saturation));
}

}  // namespace orogen::q3
