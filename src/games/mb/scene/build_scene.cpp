#include "games/mb/codes.h"
#include "games/mb/scene/build.h"

namespace orogen::mb {
namespace {

// Over the settlements, else the play area, else all the land.
Camera first_view(const Ground& ground, const SceneInfo& info, const Module& module, bool island) {
  Box area;
  for (const Place& place : info.places) area.add(place.position);
  if (info.places.size() < 8 && module.play_area) {
    area.add(glm::clamp(Vec3(module.play_area->x0, module.play_area->y0, 0), info.bounds.min, info.bounds.max));
    area.add(glm::clamp(Vec3(module.play_area->x1, module.play_area->y1, 0), info.bounds.min, info.bounds.max));
  }
  if (!area.empty() && area.size().x > info.bounds.size().x / 10) return overview_camera(area, 90, 42);
  std::vector<Vec3> points;
  for (const Triangle& triangle : ground.triangles()) {
    if (!island || !is_sea(triangle.code)) points.emplace_back(ground.mesh().vertices[triangle.corners[0]]);
  }
  if (island && points.size() > 50) return framing_camera(points, 90, 24);
  for (int i = 0; i < 4; ++i) points.emplace_back(Vec2(info.bounds.corner(i)), cut_bottom(info.bounds));
  return framing_camera(points, 90, 42);
}

}  // namespace

SceneRef build_scene(const Ground& ground, const Module& module, std::string name) {
  Waters waters = shape_waters(ground);
  Region region{{{build_land(ground, waters)}}};
  const std::vector<RimEdge> rim = std::move(waters.rim);
  const OpenSea sea = waters.surface.indices.empty() ? OpenSea() : open_sea();
  if (ModelRef water = build_water(std::move(waters), sea)) region.instances.push_back({std::move(water)});
  add_trees(ground, module.parties, region);
  add_settlements(ground, module.parties, region);
  add_bridges(ground, module.parties, region);

  SceneInfo info{std::move(name)};
  for (const Instance& instance : region.instances) {
    if (instance.role == Role::ground) info.bounds.add(instance.model->bounds);
  }
  for (const Party& party : module.parties) {
    const std::optional<GroundHit> hit = party.rank() > 0 ? ground.at(party.position) : std::nullopt;
    if (hit) info.places.push_back({party.name, {party.position, hit->height}, 90, party.rank()});
  }
  info.units_per_metre = units_per_metre;
  info.is_miniature = true;
  info.near_plane = 0.2F;
  info.default_camera = first_view(ground, info, module, island_sea_level(rim).has_value());
  Daylight& day = info.daylight.emplace();
  day.fog_start = 0.4F * glm::length(info.bounds.size());
  day.fog_end = 7 * day.fog_start + 1;
  add_surround(rim, info, sea, region);
  return make_scene(std::move(info), std::move(region));
}

}  // namespace orogen::mb
