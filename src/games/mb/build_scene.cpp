#include "games/mb/build.h"

namespace orogen::mb {
namespace {

// Where the game is played: around the settlements, else the play area, else everywhere.
Box area_of_interest(const SceneInfo& info, const Module& module) {
  Box area;
  for (const Place& place : info.places) area.add(place.position);
  if (info.places.size() < 8 && module.play_area) {
    area.add(glm::clamp(Vec3(module.play_area->x0, module.play_area->y0, 0), info.bounds.min, info.bounds.max));
    area.add(glm::clamp(Vec3(module.play_area->x1, module.play_area->y1, 0), info.bounds.min, info.bounds.max));
  }
  return area.empty() || area.size().x < info.bounds.size().x / 10 ? info.bounds : area;
}

}  // namespace

SceneRef build_scene(const Ground& ground, const Module& module, std::string name) {
  Waters waters = shape_waters(ground);
  Region region{{{build_land(ground, waters)}}};
  if (ModelRef water = build_water(std::move(waters))) region.instances.push_back({std::move(water)});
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
  info.near_plane = 0.2F;
  info.default_camera = overview_camera(area_of_interest(info, module), 90, 42);
  Daylight& day = info.daylight.emplace();
  day.fog_start = 0.4F * glm::length(info.bounds.size());
  day.fog_end = 7 * day.fog_start + 1;
  return make_scene(std::move(info), std::move(region));
}

}  // namespace orogen::mb
