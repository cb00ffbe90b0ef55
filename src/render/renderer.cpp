#include "render/renderer.h"

#include "core/fail.h"
#include "render/ground_plan.h"
#include "render/portals.h"
#include "render/shadow_map.h"
#include "render/water/water_pass.h"
#include "scene/water/figure.h"

namespace orogen {
namespace {

bool names_software(const std::string& device) {
  return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "SwiftShader"},
                             [&](const char* name) { return device.find(name) != std::string::npos; });
}

Daylight adjusted(Daylight day, const RenderSettings& settings, const Frame& frame) {
  float reach = frame.reach;
  if (day.fog_eye_height > 0)
    reach *= std::max(frame.scene->bounds.distance_to(frame.camera.eye) / day.fog_eye_height, 1.0F);
  day.fog_start *= reach;
  day.fog_end *= reach;
  if (settings.sun_yaw != 0 || settings.sun_pitch != 0) {
    Camera sun = camera_looking_at(Vec3(0), day.to_sun, 0);
    sun.yaw += settings.sun_yaw;
    sun.pitch = std::clamp(sun.pitch - settings.sun_pitch, -90.0F, -2.0F);
    day.to_sun = sun.forward();
  }
  if (!settings.fog) day.fog_end = infinity;
  if (!settings.lighting) {
    day.sun_light = Vec3(0);
    day.sky_light = day.ground_light = Vec3(1);
  }
  day.casts_shadows &= settings.lighting && settings.shadow_size > 0;
  day.shades_hollows &= settings.lighting;
  return day;
}

// Depth is spent only between the nearest thing and the farthest.
Viewpoint viewpoint_of(const Frame& frame, const Box& loaded) {
  const Camera& camera = frame.camera;
  Box all = loaded;
  if (frame.horizon) all.add(frame.horizon->bounds);
  float far = frame.scene->near_plane * 64;
  for (int i = 0; i < 8 && !all.empty(); ++i) far = std::max(far, glm::distance(all.corner(i), camera.eye) * 1.02F);
  float near = frame.scene->near_plane;
  if (frame.scene->daylight && !loaded.empty()) near = std::max(near, loaded.distance_to(camera.eye) * 0.25F);
  Vec4 window(-1, -1, 1, 1);
  if (frame.piece.z > 0) {
    const Vec2 low = Vec2(frame.piece.x, frame.piece.y) / Vec2(frame.size) * 2.0F - 1.0F;
    const Vec2 high = low + Vec2(frame.piece.z, frame.piece.w) / Vec2(frame.size) * 2.0F;
    window = {low.x, -high.y, high.x, -low.y};
  }
  const float aspect = static_cast<float>(frame.size.x) / static_cast<float>(frame.size.y);
  return {camera, aspect, camera.ortho_width > 0 ? 0 : near, far, window};
}

// A picture taken from afar needs no more than a texel for each pixel.
int shadow_side(const Frame& frame, const RenderSettings& settings) {
  const int most = std::max(settings.shadow_size, 256);
  if (!frame.still) return most;
  const Camera& camera = frame.camera;
  const Box& bounds = frame.scene->bounds;
  const float width = camera.ortho_width > 0
                          ? camera.ortho_width
                          : 2 * std::tan(glm::radians(camera.fov) / 2) * bounds.distance_to(camera.eye);
  const float pixels =
      std::max(bounds.size().x, bounds.size().y) / std::max(width, 1e-3F) * static_cast<float>(frame.size.x);
  return floor_within(pixels, std::min(most, 1024), most);
}

constexpr PassState over_ground{.blend = blend_alpha, .depth_write = false, .depth_offset = true, .sides = Sides::both};

bool is_ground(const Draw& draw) {
  return !draw.is_prop() && is_solid(draw) && !std::holds_alternative<Backdrop>((*draw.material)->shading);
}

bool changes_with_time(const Draw& draw) {
  const Material& material = **draw.material;
  if (const auto* splat = std::get_if<Splat>(&material.shading))
    return std::ranges::any_of(splat->layers, [](const Splat::Layer& layer) { return layer.scroll != Vec2(0); });
  const auto* stages = std::get_if<Stages>(&material.shading);
  if (stages == nullptr) return true;  // A sky.
  const auto moves = [](const CoordMotion& motion) { return motion.kind != CoordMotion::Kind::transform; };
  const auto deforms = [](const Deform& deform) { return deform.kind < Deform::Kind::billboard; };
  return material.liquid || std::ranges::any_of(stages->deforms, deforms) ||
         std::ranges::any_of(stages->stages, [&](const Stage& stage) {
           const auto flickers = [](const Lightmap& lightmap) { return !lightmap.levels.empty(); };
           return (stage.baked_light && std::ranges::any_of(stage.baked_light->lightmaps, flickers)) ||
                  stage.frames.size() > 1 || stage.color.wave || stage.alpha.wave ||
                  std::ranges::any_of(stage.motions, moves);
         });
}

}  // namespace

class Renderer::Passes {
 public:
  explicit Passes(Report& report) : painter(report, software) {}

  // Sets the painter up for a frame's own viewpoint.
  void look(const Frame& frame, const RenderSettings& settings) {
    surroundings_ = {frame.scene,   frame.regions,     frame.horizon, std::nullopt,
                     frame.seconds, settings.entities, frame.reach};
    if (frame.scene->daylight) surroundings_.daylight = adjusted(*frame.scene->daylight, settings, frame);
    stats.drew_shadows = surroundings_.daylight && surroundings_.daylight->casts_shadows &&
                         shadows_.update(painter, surroundings_, std::min(shadow_side(frame, settings), largest));
    if (surroundings_.daylight) plan_.update(painter, surroundings_);
    if (frame.camera.ortho_width == 0)
      surroundings_.focal_pixels = static_cast<float>(frame.size.x) / 2 / std::tan(glm::radians(frame.camera.fov) / 2);
    Box loaded;
    for (const RegionRef& region : frame.regions) {
      Box& bounds = region_bounds[region];
      if (bounds.empty()) bounds = bounds_of(*region);
      loaded.add(bounds);
    }
    painter.look(surroundings_, viewpoint_of(frame, loaded));
  }

  void draw(const Frame& frame, const RenderSettings& settings) {
    painter.calls = 0;
    painter.meshes.begin_frame();
    look(frame, settings);
    // Indoors the aim is the game's own pixels.
    const int usual = frame.scene->daylight && (frame.still || !software) ? 2 : 1;
    const glm::ivec2 size = frame.piece.z > 0 ? glm::ivec2(frame.piece.z, frame.piece.w) : frame.size;
    const int most_samples = std::max(largest / std::max({size.x, size.y, 1}), 1);
    const int samples = std::min(settings.supersample > 0 ? settings.supersample : usual, most_samples);
    world.bind(size * samples);
    clear_target(painter.clear_color());
    painter.cull(list_);
    stats.portals = portals_.draw(painter, list_.draws(), world.size());
    const water::WaterFrame water_frame{settings.water, frame.simulation, frame.submerged, samples};
    draw_world(water_frame, frame.overlay);
    draw_overlays(frame, settings);
    result = water.submerge(world, water_frame);
    if (samples > 1) resolve(size, samples);
    stats.drawn = list_.counts();
    stats.water = water.stats;
    stats.calls = painter.calls;
    stats.programs = painter.programs.size();
    stats.animated = stats.portals > 0 || water.stats.under_water || water.stats.surfaces > 0 ||
                     std::ranges::any_of(list_.draws(), changes_with_time);
  }

  std::string device = device_name();
  bool software = names_software(device);
  int largest = largest_target();
  Painter painter;
  water::WaterPass water{painter};
  Target world{Target::Holds::both};
  const Target* result = &world;
  GpuCache<Region, Box> region_bounds;
  FrameStats stats;

 private:
  void paint_all(std::span<const Draw> draws, float above_sort, float up_to_sort) {
    for (const Draw& draw : draws) {
      if (draw.sort() > above_sort && draw.sort() <= up_to_sort && !water.takes(draw)) painter.paint(draw);
    }
  }

  // One's own body is left to the reflection.
  void draw_actors(const water::Simulation& simulation) {
    actors_->instances.clear();
    for (const water::Actor& actor : simulation.actors()) {
      if (actor.id != 0) water::add_figure(actor, simulation.unit(), actors_->instances);
    }
    for (const water::Projectile& thrown : simulation.projectiles())
      water::add_projectile(thrown, simulation.unit(), actors_->instances);
    const RegionRef region = actors_;
    actor_list_.build({&region, 1}, {painter.viewpoint().clip_from_world(), painter.viewpoint().eye});
    for (const Draw& draw : actor_list_.draws()) painter.paint(draw);
  }

  void draw_ground_overlay(const Overlay& overlay) {
    const Program& program =
        painter.programs.get_file("overlay.glsl", define_if(overlay.kind == Overlay::Kind::slope, "SLOPE") +
                                                      define_if(overlay.kind == Overlay::Kind::height, "HEIGHT"));
    const GpuTexture& picture = painter.textures.get(overlay.picture);
    program.use();
    apply(over_ground);
    program.set("u_picture", picture);
    program.set("u_picture_from_world", overlay.picture_from_world);
    program.set("u_heights", Vec4(overlay.lowest, 1 / (overlay.highest - overlay.lowest), 1 / overlay.contour_step, 0));
    for (const Draw& draw : list_.draws()) {
      if (!is_ground(draw)) continue;
      painter.meshes.draw(draw, program);
      ++painter.calls;
    }
  }

  void draw_world(const water::WaterFrame& frame, const Overlay* overlay) {
    const std::span draws = list_.draws();
    water.begin(frame.settings);
    if (frame.simulation != nullptr) draw_actors(*frame.simulation);
    paint_all(draws, -infinity, sort_opaque);
    painter.paint_background(draws);
    paint_all(draws, sort_opaque, sort_see_through);
    if (overlay != nullptr) {
      // Water would hide what it says of fords and beds.
      draw_ground_overlay(*overlay);
      return;
    }
    water.draw(world, draws, frame);
    paint_all(draws, sort_see_through, infinity);
    water.draw_spray(frame);
  }

  void draw_overlays(const Frame& frame, const RenderSettings& settings) {
    constexpr std::array<Vec4, 3> detail_colors{Vec4(0.1F, 0.9F, 0.2F, 0.4F), Vec4(1, 0.85F, 0.1F, 0.4F),
                                                Vec4(1, 0.15F, 0.1F, 0.4F)};
    for (const Draw& draw : list_.draws()) {
      if (settings.wireframe && (*draw.material)->liquid && !draw.is_prop()) {
        draw_wires(draw, {0.35F, 0.95F, 1, 0.8F});
        continue;
      }
      if (!is_ground(draw)) continue;
      if (settings.show_detail) painter.paint_flat(draw, detail_colors[static_cast<size_t>(draw.detail)], over_ground);
      if (settings.grid) painter.paint_flat(draw, {0.02F, 0.02F, 0.03F, 0.6F}, over_ground, &frame.grid);
      if (settings.wireframe) draw_wires(draw, {1, 1, 1, 0.55F});
    }
  }

  void draw_wires(const Draw& draw, const Vec4& color) {
    if (wires_program_ == nullptr) wires_program_ = &painter.programs.get_file("wires.glsl");
    wires_program_->use();
    apply(over_ground);
    wires_program_->set("u_color", color);
    painter.meshes.draw_edges(draw, *wires_program_);
    ++painter.calls;
  }

  void resolve(glm::ivec2 size, int samples) {
    const Program*& program = resolve_programs_.at(samples);
    if (program == nullptr)
      program = &painter.programs.get_file("resolve.glsl", fmt::format("#define SAMPLES {}\n", samples));
    resolved_.bind(size);
    program->use();
    apply(screen_pass);
    program->set("u_picture", result->color());
    painter.meshes.draw_screen();
    result = &resolved_;
  }

  Surroundings surroundings_;
  DrawList list_;
  DrawList actor_list_;
  std::shared_ptr<Region> actors_ = std::make_shared<Region>();
  ShadowMap shadows_;
  GroundPlan plan_;
  Portals portals_;
  Target resolved_{Target::Holds::color};
  const Program* wires_program_ = nullptr;
  std::array<const Program*, 5> resolve_programs_{};
};

Renderer::Renderer(Report& report) : passes_(std::make_unique<Passes>(report)) {}
Renderer::~Renderer() = default;

void Renderer::draw(const Frame& frame, const RenderSettings& settings) { passes_->draw(frame, settings); }

Image Renderer::read() const {
  Image picture = passes_->result->read();
  check_driver();
  return picture;
}

void Renderer::finish() const { glFinish(); }

void Renderer::present(glm::ivec2 window_size, bool has_frame) const {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  // A browser clears an untouched canvas at the next draw, and Chromium does not count a blit as touching it.
  if (!has_frame || is_webgl) clear_target({0.13F, 0.15F, 0.18F, 1});
  if (!has_frame) return;
  const Target& result = *passes_->result;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, result.framebuffer());
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glBlitFramebuffer(0, 0, result.size().x, result.size().y, 0, 0, window_size.x, window_size.y, GL_COLOR_BUFFER_BIT,
                    result.size() == window_size ? GL_NEAREST : GL_LINEAR);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

bool Renderer::prepare(const Frame& frame, const RenderSettings& settings, const Region& region, Deadline deadline) {
  passes_->look(frame, settings);
  return passes_->painter.prepare(region, deadline);
}

bool Renderer::warm_up(const Frame& frame, const RenderSettings& settings, Deadline deadline) {
  Painter& painter = passes_->painter;
  passes_->look(frame, settings);
  passes_->world.bind(frame.size);
  for (const RegionRef& region : frame.regions) {
    if (!painter.prepare(*region, deadline) || !painter.warm_up(*region, deadline)) return false;
  }
  DrawList everything;
  everything.build(frame.regions, {.clip_from_world = Mat4(0)});
  passes_->water.begin(settings.water);
  passes_->water.draw(passes_->world, everything.draws(), {settings.water}, true);
  return true;
}

bool Renderer::draws_as_water(const MaterialRef& material, const WaterSettings& settings) {
  passes_->water.begin(settings);
  return passes_->water.takes(material);
}

void Renderer::drop_unused() {
  passes_->water.drop_unused();
  passes_->painter.drop_unused();
  passes_->region_bounds.drop_unused();
}

const FrameStats& Renderer::stats() const { return passes_->stats; }
const std::string& Renderer::device() const { return passes_->device; }
int Renderer::largest_piece() const { return passes_->largest; }
bool Renderer::is_software() const { return passes_->software; }

}  // namespace orogen
