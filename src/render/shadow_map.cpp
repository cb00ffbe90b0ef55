#include "render/shadow_map.h"

#include <glm/ext/matrix_transform.hpp>

namespace orogen {

bool ShadowMap::update(Painter& painter, Surroundings& surroundings, int side) {
  const auto same = [](const RegionRef& now, const auto& then) { return now == then.lock(); };
  const bool stale =
      target_.size().x != side || to_sun_ != surroundings.daylight->to_sun ||
      !std::equal(surroundings.regions.begin(), surroundings.regions.end(), regions_.begin(), regions_.end(), same);
  if (stale) {
    to_sun_ = surroundings.daylight->to_sun;
    regions_.assign(surroundings.regions.begin(), surroundings.regions.end());
    draw(painter, surroundings, side);
  }
  surroundings.shadow_map = &target_.depth();
  surroundings.shadow_from_world = shadow_from_world_;
  surroundings.shadow_texel = texel_;
  return stale;
}

void ShadowMap::draw(Painter& painter, const Surroundings& surroundings, int side) {
  // A sea or plain may reach far past the map, but casts nothing there.
  Box bounds;
  for (const RegionRef& region : surroundings.regions) bounds.add(bounds_of(*region));
  const Box map = surroundings.scene->bounds.grown(glm::length(surroundings.scene->bounds.size()) * 0.04F);
  bounds = bounds.empty() ? map : Box{glm::max(bounds.min, map.min), glm::min(bounds.max, map.max)};

  const float radius = std::max(glm::length(bounds.size()) / 2, 1e-3F);
  Camera sun = camera_looking_at(bounds.centre() + to_sun_ * radius, bounds.centre(), 0);
  const Vec2 extent(glm::dot(bounds.size(), glm::abs(sun.left())), glm::dot(bounds.size(), glm::abs(sun.up())));
  sun.ortho_width = std::max(extent.x, 1e-3F);
  const Viewpoint viewpoint(sun, sun.ortho_width / std::max(extent.y, 1e-3F), 0, 2 * radius);
  shadow_from_world_ = glm::scale(glm::translate(Mat4(1), Vec3(0.5F)), Vec3(0.5F)) * viewpoint.clip_from_world();
  texel_ = Vec2(std::max(extent.x, extent.y), 1) / static_cast<float>(side);

  target_.bind(glm::ivec2(side));
  clear_target(Vec4(0));
  painter.look(surroundings, viewpoint);
  painter.cull(list_);
  for (const Draw& draw : list_.draws()) {
    if (!(*draw.material)->liquid && draw.sort() <= sort_see_through) painter.paint_depth(draw);
  }
}

}  // namespace orogen
