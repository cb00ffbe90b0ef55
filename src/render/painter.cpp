#include "render/painter.h"

#include <glm/ext/matrix_transform.hpp>

#include "core/fail.h"
#include "render/driver.h"
#include "render/noise_textures.h"
#include "render/splat_pass.h"
#include "render/stage_passes.h"
#include "render/target.h"

namespace orogen {
namespace {

// The Frame block of shaders/frame.glsl.
struct FrameUniforms {
  Mat4 clip_from_offset;
  Mat4 offset_from_clip;
  Mat4 shadow_from_world;
  Vec4 eye, forward, left, up;
  Vec4 to_sun, sun_light, sky_light, ground_light, zenith_color, fog_color;
  Vec4 fog;
  Vec4 shadow;
  Vec4 plan, plan_depth;
};

std::vector<Pass> plan_passes(const Material& material, const Variant& variant) {
  if (const auto* stages = std::get_if<Stages>(&material.shading)) return stage_passes(material, *stages, variant);
  if (const auto* splat = std::get_if<Splat>(&material.shading)) return {splat_pass(material, *splat, variant)};
  return {};
}

// The first texture alone, for a material whose own program the driver refuses.
Pass fallback_pass(const Material& material, const Variant& variant, const Pass& failed) {
  Pass pass{.source = variant.defines() + "#include \"fallback.glsl\"\n", .state = {.sides = material.sides}};
  for (const Pass::Sampler& sampler : failed.samplers) {
    const TextureRef& texture = *sampler.texture;
    if (pass.samplers.empty() && texture && !texture->cube && !texture->is_atlas())
      pass.samplers.push_back({"u_texture", &texture});
  }
  static const TextureRef white;
  if (pass.samplers.empty()) pass.samplers.push_back({"u_texture", &white});
  return pass;
}

}  // namespace

Painter::Painter(Report& report, bool software) : textures(!software), report_(report) {
  listen_to_driver();
  meshes.is_software = software;
  if (is_desktop_gl()) glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
  glDisable(GL_DITHER);
}

void Painter::look(const Surroundings& surroundings, const Viewpoint& viewpoint) {
  surroundings_ = &surroundings;
  viewpoint_ = viewpoint;
  const Daylight day = surroundings.daylight.value_or(Daylight());
  const float fog_rate = viewpoint.orthographic ? 0 : 1 / std::max(day.fog_end - day.fog_start, 1e-3F);
  const Box plan = surroundings.plan.bounds.empty() ? Box{Vec3(0), Vec3(1)} : surroundings.plan.bounds;
  const FrameUniforms uniforms{
      viewpoint.clip_from_offset,
      Mat4(glm::inverse(glm::dmat4(viewpoint.clip_from_offset))),
      surroundings.shadow_from_world,
      {viewpoint.eye, viewpoint.orthographic ? 1 : 0},
      {viewpoint.forward, 0},
      {viewpoint.left, 0},
      {viewpoint.up, 0},
      {day.to_sun, 0},
      {day.sun_light, 0},
      {day.sky_light, 0},
      {day.ground_light, 0},
      {day.zenith_color, day.cloud_cover},
      {day.fog_color, 0},
      {day.fog_start, fog_rate, std::fmod(surroundings.seconds, 10000), surroundings.scene->units_per_metre},
      {surroundings.shadow_texel, 0, 0},
      {Vec2(plan.min), 1.0F / Vec2(plan.size())},
      {plan.max.z, plan.size().z, surroundings.plan.openness != nullptr ? 1 : 0, 0}};
  glBindBufferBase(GL_UNIFORM_BUFFER, 0, frame_uniforms_.id());
  glBufferData(GL_UNIFORM_BUFFER, sizeof uniforms, &uniforms, GL_STREAM_DRAW);
  glFrontFace(viewpoint.mirrored ? GL_CW : GL_CCW);
}

void Painter::cull(DrawList& list) const {
  const SceneInfo& scene = *surroundings_->scene;
  Culling culling{viewpoint_.clip_from_world(), viewpoint_.seen_from};
  culling.entities = surroundings_->entities;
  culling.props = surroundings_->props;
  if (!viewpoint_.orthographic) {
    culling.focal_pixels = surroundings_->focal_pixels;
    culling.detail = {scene.detail.fine_distance, scene.detail.shaded_distance * surroundings_->reach};
    culling.visibility = scene.visibility.get();
  }
  list.build(surroundings_->regions, culling);
}

Vec4 Painter::clear_color() const {
  if (!surroundings_->daylight) return {0, 0, 0, 1};
  return viewpoint_.orthographic ? Vec4(0.08F, 0.09F, 0.11F, 1) : Vec4(surroundings_->daylight->fog_color, 1);
}

Variant Painter::variant_for(bool instanced) const {
  const std::optional<Daylight>& day = surroundings_->daylight;
  return {.instanced = instanced,
          .outdoors = day.has_value(),
          .shadows = surroundings_->shadow_map != nullptr,
          .hollows = day && day->shades_hollows};
}

std::vector<Pass>& Painter::passes_of(const MaterialRef& material, const Variant& variant) {
  Passes& known = materials_[material];
  for (auto& [key, passes] : known) {
    if (key == variant) return passes;
  }
  std::vector<Pass> passes = plan_passes(*material, variant);
  for (Pass& pass : passes) {
    try {
      pass.program = &programs.get(std::exchange(pass.source, {}));
    } catch (const Error& error) {
      warn(report_, "shader_failed", "{} is drawn with a plain texture, because {}", material->name, error.what());
      passes = {fallback_pass(*material, variant, pass)};
      passes[0].program = &programs.get(passes[0].source);
      break;
    }
  }
  return known.emplace_back(variant, std::move(passes)).second;
}

void Painter::paint_passes(const Draw& draw, const Variant& variant) {
  const auto* stages = std::get_if<Stages>(&(*draw.material)->shading);
  const double seconds = std::min<double>(surroundings_->seconds, stages != nullptr ? stages->time_limit : infinity);
  for (Pass& pass : passes_of(*draw.material, variant)) {
    const Program& program = *pass.program;
    program.use();
    apply(pass.state);
    for (const Pass::Motion& motion : pass.motions) motion.update(seconds, &pass.parameters[motion.slot]);
    program.set("u_parameters", pass.parameters);
    for (const Pass::Sampler& sampler : pass.samplers) {
      program.set(sampler.name,
                  textures.get(sampler.animated != nullptr ? frame_at(*sampler.animated, seconds) : *sampler.texture));
    }
    if (variant.shadows) program.set("u_shadow_map", *surroundings_->shadow_map);
    if (variant.hollows) {
      const GpuTexture* openness = surroundings_->plan.openness;
      program.set("u_openness", openness != nullptr ? *openness : textures.get(nullptr));
    }
    meshes.draw(draw, program, stages != nullptr ? 1 : Splat::neutral / 255);
    ++calls;
  }
}

void Painter::paint(const Draw& draw) {
  if (draw.detail == Detail::silhouette && surroundings_->daylight) {
    paint_flat(draw, Vec4(surroundings_->daylight->fog_color, 1), {});
  } else {
    paint_passes(draw, variant_for(draw.is_prop()));
  }
}

void Painter::paint_depth(const Draw& draw) { paint_passes(draw, {.instanced = draw.is_prop(), .depth_only = true}); }

void Painter::paint_flat(const Draw& draw, const Vec4& color, const PassState& state, const Vec4* grid) {
  const Program*& program = flat_programs_[(draw.is_prop() ? 1 : 0) + (grid != nullptr ? 2 : 0)];
  if (program == nullptr)
    program =
        &programs.get_file("flat.glsl", define_if(draw.is_prop(), "INSTANCED") + define_if(grid != nullptr, "GRID"));
  program->use();
  apply(state);
  program->set("u_color", color);
  if (grid != nullptr) program->set("u_grid", *grid);
  meshes.draw(draw, *program);
  ++calls;
}

void Painter::paint_sky() {
  // A ray is where the planes of one x and one y in clip space meet; depth, which a mirror bends, plays no part.
  const glm::mat3 rows = glm::transpose(glm::mat3(viewpoint_.clip_from_offset));
  const glm::mat3 rays = glm::inverse(glm::transpose(glm::mat3(rows[0], rows[1], viewpoint_.forward)));
  const bool looks_up = rays[2].z + std::abs(rays[0].z) + std::abs(rays[1].z) > 0;
  const Program*& program = sky_programs_[looks_up ? 1 : 0];
  if (program == nullptr) program = &programs.get_file("sky.glsl", define_if(looks_up, "ABOVE_HORIZON"));
  program->use();
  apply({.depth_write = false, .sides = Sides::both});
  program->set("u_rays", std::array{Vec4(rays[2], 0), Vec4(rays[0], 0), Vec4(rays[1], 0)});
  program->set("u_abyss", surroundings_->scene->streaming_tile_size > 0 ? 0.0F : 1.0F);
  if (looks_up) program->set("u_clouds", textures.get(cloud_texture()));
  meshes.draw_screen();
  ++calls;
}

void Painter::paint_whole(const Instance& instance, const Vec4* flat_color) {
  const Instance* const pointer = &instance;
  const Frustum frustum(viewpoint_.clip_from_world() * instance.transform);
  for (const Part& part : instance.model->parts) {
    if (!frustum.touches(part.bounds)) continue;
    const Draw draw{&instance.model, &part.material, {&part.indices, 1}, {&pointer, 1}};
    if (flat_color != nullptr) {
      paint_flat(draw, *flat_color, {.depth_write = false, .sides = Sides::both});
    } else {
      paint_passes(draw, {});
    }
  }
}

// Drawing these last, at the far plane, gives the picture that drawing them first would, and shades no hidden pixel.
void Painter::paint_background(std::span<const Draw> draws) {
  if (viewpoint_.orthographic) return;
  if (surroundings_->daylight) paint_sky();
  set_depth_range(1, 1);
  const Model* painted = nullptr;
  for (const Draw& draw : draws) {
    const auto* backdrop = std::get_if<Backdrop>(&(*draw.material)->shading);
    if (backdrop == nullptr || !backdrop->model || backdrop->model.get() == painted) continue;
    painted = backdrop->model.get();
    const float radius = glm::length(glm::max(glm::abs(painted->bounds.min), glm::abs(painted->bounds.max)));
    paint_whole({backdrop->model, glm::scale(glm::translate(Mat4(1), viewpoint_.eye), Vec3(viewpoint_.far / radius))},
                nullptr);
  }
  if (surroundings_->horizon && surroundings_->daylight) {
    const Vec4 fog(surroundings_->daylight->fog_color, 1);
    paint_whole({surroundings_->horizon}, &fog);
  }
  set_depth_range(0, 1);
}

void Painter::paint_capture(DrawList& list) {
  cull(list);
  clear_target(clear_color());
  for (const bool solid : {true, false}) {
    for (const Draw& draw : list.draws()) {
      const auto& liquid = (*draw.material)->liquid;
      if (is_solid(draw) == solid && (!liquid || liquid->kind == LiquidKind::lava)) paint(draw);
    }
    if (solid) paint_background(list.draws());
  }
}

bool Painter::prepare(const Region& region, Deadline deadline) {
  const Model* last = nullptr;
  for (const Instance& instance : region.instances) {
    if (instance.model.get() == std::exchange(last, instance.model.get())) continue;
    if (Deadline::clock::now() >= deadline) return false;
    meshes.upload(instance.model);
    if (instance.model->distant) meshes.upload(instance.model->distant);
    for (const Part& part : instance.model->parts) {
      for (const Pass& pass : passes_of(part.material, variant_for(instance.role == Role::prop))) {
        for (const Pass::Sampler& sampler : pass.samplers) {
          const auto frames =
              sampler.animated != nullptr ? std::span(sampler.animated->frames) : std::span(sampler.texture, 1);
          if (!std::ranges::all_of(frames, [&](const TextureRef& frame) { return textures.upload(frame, deadline); }))
            return false;
        }
      }
      if (Deadline::clock::now() >= deadline) return false;
    }
  }
  return true;
}

bool Painter::warm_up(const Region& region, Deadline deadline) {
  for (const Instance& instance : region.instances) {
    const Instance* const pointer = &instance;
    for (const Part& part : instance.model->parts) {
      if (Deadline::clock::now() >= deadline) return false;
      if (std::exchange(warmed_[part.material], true)) continue;
      const IndexRange triangle{part.indices.first, 3};
      const Draw draw{&instance.model, &part.material, {&triangle, 1}, {&pointer, 1}};
      paint(draw);
      if (const auto* backdrop = std::get_if<Backdrop>(&part.material->shading); backdrop != nullptr && backdrop->model)
        warm_up({{Instance{backdrop->model}}}, Deadline::max());
    }
  }
  return true;
}

void Painter::drop_unused() {
  materials_.drop_unused();
  warmed_.drop_unused();
  meshes.drop_unused();
  textures.drop_unused();
}

}  // namespace orogen
