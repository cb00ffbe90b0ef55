#include "render/water/water_pass.h"

#include "core/fail.h"
#include "render/noise_textures.h"
#include "scene/water/own_look.h"

namespace orogen::water {
namespace {

Vec4 joined(const Vec4& a, const Vec4& b) {
  return {glm::min(Vec2(a), Vec2(b)), std::max(a.z, b.z), std::max(a.w, b.w)};
}

bool has_room(const Batch& batch) { return batch.body != nullptr && batch.body->pool.has_room; }

bool mirrors_shores(const Batch& batch) { return !has_room(batch) || batch.body->pool.is_open; }

bool mirrors_banks(const Painter& painter) {
  return painter.surroundings().plan.heights != nullptr && !painter.viewpoint().orthographic;
}

Sides sides_of(const Batch& batch) {
  return batch.body != nullptr && batch.body->has_two_faces ? Sides::front : (*batch.draw.material)->sides;
}

const VolumeFog* fog_of(const Batch& batch) {
  const auto* stages = std::get_if<Stages>(&(*batch.draw.material)->shading);
  return stages != nullptr && stages->fog ? &*stages->fog : nullptr;
}

// Where the sea's bed fades from sight, so that the map's outline does not show under it; see water.glsl.
void set_open_sea(const Program& program, const Painter& painter) {
  constexpr float widest_corner = 320;  // Metres.
  const SceneInfo& scene = *painter.surroundings().scene;
  const Vec2 half = scene.bounds.size() / 2.0F;
  const float corner = std::max(std::min({half.x, half.y, widest_corner * scene.units_per_metre}), 1e-3F);
  const bool fades = scene.sea_level && !painter.viewpoint().orthographic;
  program.set("u_sea", std::array{Vec4(Vec2(scene.bounds.centre()), half - corner),
                                  Vec4(fades ? 1 / corner : 0, scene.sea_level.value_or(0), 0, 0)});
}

// Indoors the small waves fade out before a step between two mip levels could show.
const TextureRef& near_wave_texture() {
  static const TextureRef texture =
      make_texture({.name = "built-in/waves", .image = wave_texture()->image, .blends_mipmaps = false});
  return texture;
}

GLuint query_result(GLuint query) {
  GLuint result = 0;
  glGetQueryObjectuiv(query, GL_QUERY_RESULT, &result);
  return result;
}

void set_ripples(const Program& program, const Simulation* simulation) {
  std::array<Vec4, 2 * max_impulses> ripples{};
  size_t count = 0;
  for (const Impulse& impulse : simulation != nullptr ? simulation->impulses() : std::span<const Impulse>()) {
    if (impulse.on_own_material) continue;
    ripples[count++] = {impulse.position, impulse.radius};
    ripples[count++] = {impulse.heading, impulse.age / impulse.life, impulse.strength};
  }
  program.set("u_ripples", std::span(ripples).first(count));
  program.set("u_ripple_count", static_cast<float>(count) / 2);
}

void set_lights(const Program& program, const Body& body, Painter& painter) {
  std::array<Vec4, size_t{3} * max_pool_lights> lights{};
  for (size_t i = 0; i < body.lights->lights.size(); ++i) {
    const Light& light = body.lights->lights[i];
    lights[3 * i] = {light.position, 1 / std::max(light.range * light.range, 1.0F)};
    lights[3 * i + 1] = {light.color, 0};
    lights[3 * i + 2] = {light.normal, light.normal == Vec3(0) ? 1 : 0};
  }
  program.set("u_lights", lights);
  program.set("u_light_mask", painter.textures.get(body.lights->mask));
  program.set("u_pool", Vec4(Vec2(body.pool.bounds.min), 1.0F / glm::max(Vec2(body.pool.bounds.size()), 1e-3F)));
}

}  // namespace

void WaterPass::begin(const WaterSettings& settings) {
  active_ = settings.enabled && !failed_;
  stats = {};
  bodies_.configure(settings, painter_.report());
}

void WaterPass::give_up(const Error& error) {
  warn(painter_.report(), "water_failed", "the map's own water is drawn, because {}", error.what());
  failed_ = true;
  active_ = false;
}

bool WaterPass::shows(std::span<const Batch> batches) {
  if (is_webgl) return true;  // Its queries are answered only in a later frame.
  ++stats.occlusion_tests;
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  glBeginQuery(GL_ANY_SAMPLES_PASSED, test_query_.id());
  for (const Batch& batch : batches)
    painter_.paint_flat(batch.draw, Vec4(0), {.depth_write = false, .sides = Sides::both});
  glEndQuery(GL_ANY_SAMPLES_PASSED);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  return query_result(test_query_.id()) != 0;
}

// Water that was drawn a frame ago is taken to be there still, which spares the wait for a test.
bool WaterPass::is_in_sight(std::span<const Batch> batches) {
  return (std::exchange(drawn_query_pending_, false) && query_result(drawn_query_.id()) != 0) || shows(batches);
}

void WaterPass::draw(Target& world, std::span<const Draw> draws, const WaterFrame& frame, bool warming_up) {
  if (!active_) return;
  bodies_.match_overrides(painter_.surroundings(), painter_.report());
  std::span<Batch> batches = bodies_.gather(painter_, draws);
  stats.surfaces = batches.size();
  stats.pools = bodies_.pools;
  stats.rooms_captured = bodies_.rooms_captured;
  if (frame.settings.quality == 3 && frame.settings.actors) {
    const bool none = frame.simulation == nullptr || frame.simulation->actors().empty();
    stats.actor_state = to_string(none ? ActorReflections::no_actors : ActorReflections::out_of_range);
  }
  if (batches.empty()) drawn_query_pending_ = false;
  if (batches.empty() || (frame.settings.quality > 1 && !warming_up && !is_in_sight(batches))) return;

  const Viewpoint viewpoint = painter_.viewpoint();
  const Surroundings& surroundings = painter_.surroundings();
  try {
    // A pool's room is captured when the pool is first seen.
    const auto unseen = std::ranges::remove_if(batches, [&](const Batch& batch) {
      return !warming_up && Bodies::needs_capture(batch, frame.settings) && !shows({&batch, 1});
    });
    batches = batches.first(batches.size() - unseen.size());
    for (Batch& batch : batches) bodies_.make_ready(painter_, batch, frame.settings);
    stats.rooms_captured = bodies_.rooms_captured;
    world.bind(world.size());
    for (const Batch& batch : batches.first(frame.submerged ? 0 : batches.size())) light_bed(batch);
    Inputs inputs = run_extra_passes(world, batches, frame);
    inputs.ripples = warming_up || (frame.simulation != nullptr && !frame.simulation->impulses().empty());
    for (const Batch& batch : batches) program_for(batch, inputs, frame);
    world.bind(world.size());
    drawn_query_pending_ = frame.settings.quality > 1 && !is_webgl;
    if (drawn_query_pending_) glBeginQuery(GL_ANY_SAMPLES_PASSED, drawn_query_.id());
    for (const Batch& batch : batches) draw_surface(batch, inputs, frame, world.size());
    inputs.ripples = false;
    for (const Batch& batch : batches.first(warming_up ? batches.size() : 0))
      draw_surface(batch, inputs, frame, world.size());
    if (drawn_query_pending_) glEndQuery(GL_ANY_SAMPLES_PASSED);
  } catch (const Error& error) {
    give_up(error);
    painter_.look(surroundings, viewpoint);
    world.bind(world.size());
    // Blended liquids are drawn in their turn, now that they are no longer taken.
    for (const Draw& draw : draws) {
      if (draw.sort() <= sort_see_through && bodies_.look_of(*draw.material) != nullptr) painter_.paint(draw);
    }
  }
}

void WaterPass::light_bed(const Batch& batch) {
  constexpr float least_gain = 0.12F;  // Less is not worth a pass.
  const Vec3 gain = glm::min(batch.gain_in_full_light.value_or(batch.look->bed_gain + 1.0F), 4.0F);
  const float most = std::max({gain.r, gain.g, gain.b});
  if ((most < 1 + least_gain && !batch.gain_in_full_light) || batch.draw.is_prop()) return;
  if (bed_program_ == nullptr) bed_program_ = &painter_.programs.get_file("water_bed.glsl");
  // Blending can at most double the picture.
  const int passes = most > 2.2F ? 2 : 1;
  bed_program_->use();
  apply({.blend = {BlendFactor::target_color, BlendFactor::source_color},
         .depth_write = false,
         .sides = sides_of(batch)});
  bed_program_->set("u_gain", Vec4(gain, passes));
  const Stage* light = batch.gain_in_full_light ? lightmap_stage(**batch.draw.material) : nullptr;
  bed_program_->set("u_lightmap", painter_.textures.get(light != nullptr ? light->frames[0] : nullptr));
  for (int pass = 0; pass < passes; ++pass) painter_.meshes.draw(batch.draw, *bed_program_);
  painter_.calls += passes;
}

WaterPass::Inputs WaterPass::run_extra_passes(const Target& world, std::span<const Batch> batches,
                                              const WaterFrame& frame) {
  Inputs inputs;
  if (frame.settings.quality < 2 || batches.empty()) return inputs;
  Vec4 window = empty_window;
  for (const Batch& batch : batches) window = joined(window, painter_.viewpoint().window_of(batch.draw.bounds));
  if (area_of(window) == 0) window = {-1, -1, 1, 1};
  const Vec4 reach = glm::clamp(window + Vec4(-0.1F, -0.1F, 0.1F, 0.1F), -1.0F, 1.0F);  // For refraction's sway.
  const glm::ivec4 corners(glm::round((reach * 0.5F + 0.5F) * Vec4(world.size(), world.size())));
  const glm::ivec4 pixels(corners.x, corners.y, corners.z - corners.x, corners.w - corners.y);

  // The solid world is already drawn, so both are copies and no mesh is submitted again.
  depth_.copy_from(world, pixels);
  inputs.depth = true;
  ++stats.depth_copies;
  if (frame.settings.quality < 3 || frame.submerged) return inputs;
  refraction_.copy_from(world, pixels, 2);
  inputs.refraction = true;
  ++stats.refraction_captures;
  if (!painter_.viewpoint().orthographic) run_mirrors(world.size(), batches, frame, inputs);
  return inputs;
}

void WaterPass::run_mirrors(glm::ivec2 size, std::span<const Batch> batches, const WaterFrame& frame, Inputs& inputs) {
  const Viewpoint& viewpoint = painter_.viewpoint();
  const float unit = unit_of(*painter_.surroundings().scene);
  const bool outdoors = painter_.surroundings().daylight.has_value();
  const Batch* widest = nullptr;
  const Batch* nearest = nullptr;
  Vec4 window = empty_window;
  const auto covered = [&](const Batch& batch) { return area_of(viewpoint.window_of(batch.draw.bounds)); };
  for (const Batch& batch : batches) {
    if (batch.draw.bounds.min.z >= viewpoint.eye.z || (!outdoors && batch.body == nullptr)) continue;
    if (nearest == nullptr ||
        batch.draw.bounds.distance_to(viewpoint.eye) < nearest->draw.bounds.distance_to(viewpoint.eye))
      nearest = &batch;
    if (!mirrors_shores(batch)) continue;
    window = joined(window, viewpoint.window_of(batch.draw.bounds));
    if (widest == nullptr || covered(batch) > covered(*widest)) widest = &batch;
  }
  if (widest != nullptr && area_of(window) > 0) {
    inputs.shore_height = widest->draw.bounds.min.z;
    inputs.shores = &mirrors_.draw_shores(painter_, inputs.shore_height, (size + 1) / 2, window);
    ++stats.shore_reflections;
  }
  if (nearest == nullptr || !frame.settings.actors || frame.simulation == nullptr) return;
  Box water = nearest->body != nullptr ? nearest->body->pool.bounds : nearest->draw.bounds;
  water.max.z = water.min.z;
  for (const Actor& actor : frame.simulation->actors()) {
    if (outdoors && actor.water_height && glm::distance(actor.feet, viewpoint.eye) < 240 * unit)
      water.min.z = water.max.z = *actor.water_height;
  }
  const ReflectedActors chosen = choose_actors(frame.simulation->actors(), water, viewpoint.eye, unit);
  stats.actor_state = to_string(chosen.state);
  stats.reflected_actors = chosen.count;
  if (chosen.count == 0) return;
  inputs.actor_height = water.max.z;
  inputs.actors = &mirrors_.draw_actors(painter_, water.max.z, actor_view_size(size / frame.samples), chosen, unit);
  ++stats.actor_reflections;
}

const Program& WaterPass::program_for(const Batch& batch, const Inputs& inputs, const WaterFrame& frame) {
  const Surroundings& surroundings = painter_.surroundings();
  const std::array<std::pair<bool, const char*>, 15> features{
      {{mirrors_banks(painter_), "BANKS"},
       {fog_of(batch) != nullptr, "VOLUME_FOG"},
       {inputs.depth, "DEPTH"},
       {inputs.refraction, "REFRACTION"},
       {inputs.shores != nullptr && mirrors_shores(batch), "SHORES"},
       {inputs.actors != nullptr, "ACTORS"},
       {has_room(batch), "ROOM"},
       {batch.draw.is_prop(), "INSTANCED"},
       {batch.body != nullptr, "LEVEL"},
       {inputs.ripples, "RIPPLES"},
       {!(*batch.draw.model)->mesh.depths.empty(), "MESH_DEPTHS"},
       {frame.submerged.has_value(), "SUBMERGED"},
       {surroundings.daylight.has_value(), "OUTDOORS"},
       {surroundings.shadow_map != nullptr, "SHADOWS"},
       {is_desktop_gl(), "DUAL_SOURCE"}}};
  const size_t lights = batch.body != nullptr ? batch.body->lights->lights.size() : 0;
  auto key = static_cast<uint32_t>(frame.settings.debug + 8 * lights);
  for (const auto& [on, name] : features) key = key * 2 + (on ? 1 : 0);
  const Program*& program = programs_[key];
  if (program == nullptr) {
    std::string defines = fmt::format("#define DEBUG {}\n#define LIGHTS {}\n", frame.settings.debug, lights);
    for (const auto& [on, name] : features) defines += define_if(on, name);
    program = &painter_.programs.get_file("water.glsl", defines);
  }
  return *program;
}

void WaterPass::draw_surface(const Batch& batch, const Inputs& inputs, const WaterFrame& frame, glm::ivec2 size) {
  const Surroundings& surroundings = painter_.surroundings();
  const WaterSettings& settings = frame.settings;
  const Material& material = **batch.draw.material;
  const Look& look = *batch.look;
  const float unit = unit_of(*surroundings.scene);
  const Program& program = program_for(batch, inputs, frame);
  program.use();
  apply({.blend = blend_multiply,
         .depth_write = frame.submerged.has_value(),
         .sides = surroundings.daylight ? Sides::both : sides_of(batch)});

  brightness_ = surroundings.daylight ? 1 : std::clamp(0.35F + 2.2F * batch.environment->mean_brightness(), 0.0F, 1.0F);
  last_look_ = look;
  const float usual_depth = material.sort <= sort_opaque ? 400 : 56;  // What was opaque may have nothing under it.
  program.set("u_color", Vec4(look.color, brightness_));
  program.set("u_absorption", Vec4(look.absorption * look.murk, usual_depth));
  program.set("u_own_look", std::array{Vec4(look.glow, 0), Vec4(look.tint, 0)});
  set_open_sea(program, painter_);
  if (const VolumeFog* fog = fog_of(batch)) {
    const Vec4 range(fog->clear_distance, 1 / std::max(fog->distance - fog->clear_distance, 1.0F), 0, 0);
    program.set("u_volume_fog", std::array{fog->surface.value_or(Vec4(0, 0, 0, 1e6F)), range, Vec4(fog->color, 1)});
  }
  if (mirrors_banks(painter_)) {
    program.set("u_plan_heights", *surroundings.plan.heights);
    program.set("u_plan_colors", *surroundings.plan.colors);
  }
  program.set("u_look", Vec4(settings.reflection, settings.highlights, settings.roughness, settings.detail));
  program.set("u_scale", Vec4(1.0F / Vec2(size), unit, 1 / unit));
  program.set("u_levels",
              Vec4(inputs.shore_height, inputs.actor_height, settings.contact, look.kind == LiquidKind::ocean));
  program.set("u_waves", painter_.textures.get(surroundings.daylight ? wave_texture() : near_wave_texture()));
  program.set("u_environment", batch.environment->map());
  if (has_room(batch)) {
    const Room& room = batch.body->room;
    program.set("u_room", std::array{Vec4(room.probe, 0), Vec4(room.bounds.min, 0), Vec4(room.bounds.max, 0)});
  }
  if (batch.body != nullptr) set_lights(program, *batch.body, painter_);
  if (inputs.depth) program.set("u_depth", depth_.depth());
  if (inputs.refraction) program.set("u_refraction", refraction_.color());
  if (inputs.shores != nullptr) program.set("u_shores", *inputs.shores);
  if (inputs.actors != nullptr) program.set("u_actors", *inputs.actors);
  if (surroundings.shadow_map != nullptr) program.set("u_shadow_map", *surroundings.shadow_map);
  set_ripples(program, frame.simulation);
  if (is_desktop_gl()) {
    glBlendFunc(GL_ONE, GL_SRC1_COLOR);
  } else {
    // ES cannot blend with two colours, and each channel has a transmittance of its own.
    program.set("u_is_filter", 1.0F);
    painter_.meshes.draw(batch.draw, program);
    program.set("u_is_filter", 0.0F);
    glBlendFunc(GL_ONE, GL_ONE);
  }
  painter_.meshes.draw(batch.draw, program);
  ++painter_.calls;
}

void WaterPass::draw_spray(const WaterFrame& frame) {
  try {
    if (frame.simulation != nullptr && !failed_)
      spray_.draw(painter_, *frame.simulation, !active_, 0.45F + 0.55F * brightness_);
  } catch (const Error& error) {
    give_up(error);
  }
}

const Target* WaterPass::submerge(const Target& world, const WaterFrame& frame) {
  if (!active_ || !frame.submerged) return &world;
  try {
    if (under_program_ == nullptr) under_program_ = &painter_.programs.get_file("water_under.glsl");
    submerged_.bind(world.size());
  } catch (const Error& error) {
    give_up(error);
    return &world;
  }
  const LiquidKind kind = frame.submerged->kind;
  const bool seen = stats.surfaces > 0 && last_look_ && last_look_->kind == kind;
  const Look look = seen ? *last_look_ : look_of(usual_liquid(kind), Profile::usual);
  const float unit = unit_of(*painter_.surroundings().scene);
  under_program_->use();
  apply(screen_pass);
  under_program_->set("u_picture", world.color());
  under_program_->set("u_depth", world.depth());
  under_program_->set("u_color",
                      Vec4(look.color * (painter_.surroundings().daylight ? 1.35F : 0.8F), frame.submerged->height));
  under_program_->set("u_absorption", Vec4(look.absorption / unit, frame.settings.underwater_distortion));
  painter_.meshes.draw_screen();
  stats.under_water = true;
  return &submerged_;
}

}  // namespace orogen::water
