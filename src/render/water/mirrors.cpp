#include "render/water/mirrors.h"

#include "scene/water/figure.h"

namespace orogen::water {

std::string_view to_string(ActorReflections state) {
  constexpr std::array names{"disabled", "waiting for a model", "out of range", "active", "over budget"};
  return names[static_cast<size_t>(state)];
}

ReflectedActors choose_actors(std::span<const Actor> actors, const Box& water, const Vec3& eye, float unit) {
  constexpr float eye_range = 240;
  constexpr float actor_range = 160;
  ReflectedActors chosen;
  if (actors.empty()) return chosen;
  chosen.state = ActorReflections::out_of_range;
  if (eye.z <= water.max.z || water.distance_to(eye) > eye_range * unit) return chosen;
  size_t near_enough = 0;
  for (const Actor& actor : actors) {
    if (water.distance_to(actor.feet + Vec3(0, 0, body_height / 2 * unit)) > actor_range * unit) continue;
    ++near_enough;
    const Actor* carried = &actor;
    for (const Actor*& kept : chosen.actors) {
      if (carried != nullptr && (kept == nullptr || glm::distance(carried->feet, eye) < glm::distance(kept->feet, eye)))
        std::swap(kept, carried);
    }
  }
  chosen.count = std::min(near_enough, chosen.actors.size());
  if (near_enough > 0)
    chosen.state = near_enough > chosen.count ? ActorReflections::over_budget : ActorReflections::active;
  return chosen;
}

glm::ivec2 actor_view_size(glm::ivec2 picture_size) {
  const float scale = std::min(0.25F, 320.0F / static_cast<float>(std::max(picture_size.x, picture_size.y)));
  return glm::max(glm::ivec2(glm::round(Vec2(picture_size) * scale)), 1);
}

const GpuTexture& Mirrors::draw_shores(Painter& painter, float height, glm::ivec2 size, const Vec4& window) {
  if (clear_program_ == nullptr) clear_program_ = &painter.programs.get_file("water_clear.glsl");
  const Viewpoint main = painter.viewpoint();
  const Viewpoint mirrored = main.mirrored_in(height);
  const Vec4 reach = glm::clamp(window + Vec4(-0.12F, -0.12F, 0.12F, 0.12F), -1.0F, 1.0F);  // For the waves' sway.
  painter.look(painter.surroundings(), mirrored.narrowed_to(reach));
  painter.cull(list_);
  painter.look(painter.surroundings(), mirrored);
  shores_.bind(size);
  clear_target({0, 0, 0, 1});
  const glm::ivec4 pixels((reach * 0.5F + 0.5F) * Vec4(size, size));
  glEnable(GL_SCISSOR_TEST);
  glScissor(pixels.x, pixels.y, pixels.z - pixels.x + 1, pixels.w - pixels.y + 1);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);
  for (const Draw& draw : list_.draws()) {
    if (draw.sort() <= sort_see_through && !(*draw.material)->liquid) painter.paint(draw);
  }
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glDisable(GL_SCISSOR_TEST);
  clear_program_->use();
  apply({.depth_write = false, .sides = Sides::both});
  painter.meshes.draw_screen();
  painter.look(painter.surroundings(), main);
  return shores_.color();
}

const GpuTexture& Mirrors::draw_actors(Painter& painter, float height, glm::ivec2 size, const ReflectedActors& chosen,
                                       float unit) {
  const Viewpoint main = painter.viewpoint();
  const Viewpoint mirrored = main.mirrored_in(height);
  painter.look(painter.surroundings(), mirrored);
  actors_.bind(size);
  clear_target(Vec4(0));
  painter.cull(list_);
  for (const Draw& draw : list_.draws()) {
    const Material& material = **draw.material;
    // Scenery that lies beyond where reflections fade out can hide nothing.
    if (is_solid(draw) && !draw.is_prop() && !material.liquid && !std::holds_alternative<Backdrop>(material.shading) &&
        draw.bounds.distance_to(main.eye) < 480 * unit)
      painter.paint_flat(draw, Vec4(0), {.sides = material.sides});
  }
  figures_->instances.clear();
  for (size_t i = 0; i < chosen.count; ++i) add_figure(*chosen.actors[i], unit, figures_->instances);
  const RegionRef figures = figures_;
  list_.build({&figures, 1}, {mirrored.clip_from_world(), main.eye});
  for (const Draw& draw : list_.draws()) painter.paint(draw);
  painter.look(painter.surroundings(), main);
  return actors_.color();
}

}  // namespace orogen::water
