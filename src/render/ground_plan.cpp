#include "render/ground_plan.h"

#include <glm/ext/matrix_transform.hpp>

namespace orogen {
namespace {

constexpr float plan_texel_metres = 1.5F;
constexpr int most_plan_texels = 512;  // A side.
constexpr int hollow_reach = 18;       // Texels; as far as hollows.glsl looks.

Box ground_bounds(const Region& region) {
  Box bounds;
  for (const Instance& instance : region.instances) {
    if (instance.role == Role::ground && !instance.model->bounds.empty())
      bounds.add(world_bounds(instance.model->bounds, instance.transform));
  }
  return bounds;
}

// North is up, whatever the game calls north, and depth runs from the top of the box to its bottom.
Viewpoint plan_viewpoint(const Box& box) {
  Viewpoint viewpoint;
  viewpoint.eye = viewpoint.seen_from = box.centre();
  viewpoint.forward = {0, 0, -1};
  viewpoint.left = {-1, 0, 0};
  viewpoint.up = {0, 1, 0};
  viewpoint.orthographic = true;
  viewpoint.clip_from_offset = glm::scale(Mat4(1), Vec3(2, 2, -2) / box.size());
  return viewpoint;
}

}  // namespace

Box GroundPlan::changed_ground(std::span<const RegionRef> regions) {
  const auto same = [](const RegionRef& now, const Drawn& then) { return now == then.region.lock(); };
  if (std::ranges::equal(regions, drawn_, same)) return {};
  Box changed;
  for (size_t i = regions.size(); i < drawn_.size(); ++i) changed.add(drawn_[i].ground);
  drawn_.resize(regions.size());
  for (size_t i = 0; i < regions.size(); ++i) {
    if (same(regions[i], drawn_[i])) continue;
    changed.add(drawn_[i].ground);
    drawn_[i] = {regions[i], ground_bounds(*regions[i])};
    changed.add(drawn_[i].ground);
  }
  return changed;
}

void GroundPlan::update(Painter& painter, Surroundings& surroundings) {
  Box changed = changed_ground(surroundings.regions);
  const Daylight& day = *surroundings.daylight;
  const std::array lighting{day.to_sun, day.sun_light, day.sky_light};
  const bool is_relit = std::exchange(lighting_, lighting) != lighting;
  if (!changed.empty() || is_relit) {
    // A sea may reach far past the map.
    Box all;
    for (const Drawn& region : drawn_) all.add(region.ground);
    const Box& map = surroundings.scene->bounds;
    all.min = glm::max(all.min, Vec3(Vec2(map.min), -infinity));
    all.max = glm::min(all.max, Vec3(Vec2(map.max), infinity));
    const bool still_fits = Vec2(all.min) == Vec2(bounds_.min) && Vec2(all.max) == Vec2(bounds_.max) &&
                            all.min.z > bounds_.min.z && all.max.z < bounds_.max.z;
    if (!still_fits || is_relit) {
      // With room for hills to grow, so that most edits need draw only their own part again.
      const Vec3 room(0, 0, glm::length(all.size()) / 8);
      changed = bounds_ = all.size().x > 0 && all.size().y > 0 ? Box{all.min - room, all.max + room} : Box();
    }
  }
  if (bounds_.empty()) return;
  surroundings.plan = {bounds_, &land_.depth(), &land_.color(), nullptr};
  if (!changed.empty()) draw(painter, surroundings, changed);
  surroundings.plan.openness = &openness_.color();
}

void GroundPlan::draw(Painter& painter, const Surroundings& surroundings, const Box& part) {
  const Vec2 span = bounds_.size();
  const float texel =
      std::max(plan_texel_metres * surroundings.scene->units_per_metre, std::max(span.x, span.y) / most_plan_texels);
  const glm::ivec2 size = glm::clamp(glm::ivec2(span / texel), 1, most_plan_texels);
  const auto texel_of = [&](Vec2 place) {
    return glm::clamp((place - Vec2(bounds_.min)) / span, 0.0F, 1.0F) * Vec2(size);
  };
  const glm::ivec2 low = glm::floor(texel_of(part.min));
  const glm::ivec2 high = glm::max(glm::ivec2(glm::ceil(texel_of(part.max))), low + 1);
  const auto cut_to_part = [&](int margin) {
    glScissor(low.x - margin, low.y - margin, high.x - low.x + 2 * margin, high.y - low.y + 2 * margin);
  };

  const Viewpoint viewpoint = plan_viewpoint(bounds_);
  Surroundings bare = surroundings;
  bare.props = false;
  painter.look(bare, viewpoint.narrowed_to(Vec4(low, high) / Vec4(size, size) * 2.0F - 1.0F));
  painter.cull(list_);
  painter.look(bare, viewpoint);
  land_.bind(size);
  glEnable(GL_SCISSOR_TEST);
  cut_to_part(0);
  clear_target(Vec4(0));
  for (const Draw& draw : list_.draws()) {
    if (is_solid(draw) && !(*draw.material)->liquid) painter.paint(draw);
  }

  if (surroundings.daylight->shades_hollows) {
    const Program& program = painter.programs.get_file("hollows.glsl");
    openness_.bind(size);
    cut_to_part(hollow_reach);
    program.use();
    apply(screen_pass);
    program.set("u_heights", land_.depth());
    program.set("u_texel", Vec4(1.0F / Vec2(size), bounds_.size().z / texel, 0));
    painter.meshes.draw_screen();
  }
  glDisable(GL_SCISSOR_TEST);
}

}  // namespace orogen
