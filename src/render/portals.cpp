#include "render/portals.h"

namespace orogen {
namespace {

constexpr size_t most_portal_views = 3;  // Each costs up to a frame.

bool is_seen(const Portal& portal, std::span<const Draw> draws, const Viewpoint& viewpoint) {
  const auto shows_it = [&](const Draw& draw) {
    const Box near = draw.bounds.grown(1);
    return *draw.material == portal.material && glm::all(glm::lessThanEqual(near.min, portal.bounds.min)) &&
           glm::all(glm::lessThanEqual(portal.bounds.max, near.max));
  };
  return glm::dot(portal.plane, Vec4(viewpoint.eye, 1)) > 0 &&
         portal.bounds.distance_to(viewpoint.eye) < portal.range && area_of(viewpoint.window_of(portal.bounds)) > 0 &&
         std::ranges::any_of(draws, shows_it);
}

}  // namespace

size_t Portals::draw(Painter& painter, std::span<const Draw> draws, glm::ivec2 target_size) {
  const Viewpoint& viewpoint = painter.viewpoint();
  if (viewpoint.orthographic || !painter.surroundings().entities) return 0;
  seen_.clear();
  for (const RegionRef& region : painter.surroundings().regions) {
    for (const Portal& portal : region->portals) {
      if (is_seen(portal, draws, viewpoint)) seen_.push_back(&portal);
    }
  }
  const auto nearness = [&](const Portal* portal) {
    return std::pair(portal->bounds.distance_to(viewpoint.eye), portal);
  };
  std::ranges::sort(seen_, {}, nearness);
  seen_.resize(std::min(seen_.size(), most_portal_views));
  // Where two overlap, the nearer is the one that shows.
  std::ranges::reverse(seen_);
  for (const Portal* portal : seen_) draw_view(painter, *portal, target_size);
  return seen_.size();
}

void Portals::draw_view(Painter& painter, const Portal& portal, glm::ivec2 target_size) {
  const Viewpoint main = painter.viewpoint();
  const Surroundings& surroundings = painter.surroundings();
  const Vec4 window = main.window_of(portal.bounds);
  Viewpoint remote = main.through(portal.plane, portal.remote_from_world(surroundings.seconds));
  remote.seen_from = portal.seen_from;
  painter.look(surroundings, remote.narrowed_to(window));
  painter.cull(list_);
  painter.look(surroundings, remote);

  const glm::ivec4 pixels((window * 0.5F + 0.5F) * Vec4(target_size, target_size));
  glEnable(GL_SCISSOR_TEST);
  glScissor(pixels.x, pixels.y, pixels.z - pixels.x + 1, pixels.w - pixels.y + 1);
  clear_target(painter.clear_color());
  for (const bool solid : {true, false}) {
    for (const Draw& draw : list_.draws()) {
      if (is_solid(draw) == solid) painter.paint(draw);
    }
    if (solid) painter.paint_background(list_.draws());
  }
  glDepthMask(GL_TRUE);
  glClear(GL_DEPTH_BUFFER_BIT);
  glDisable(GL_SCISSOR_TEST);
  painter.look(surroundings, main);
}

}  // namespace orogen
