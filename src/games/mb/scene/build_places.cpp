#include <map>

#include "core/once.h"
#include "games/mb/codes.h"
#include "games/mb/scene/build.h"
#include "games/mb/scene/buildings.h"

namespace orogen::mb {
namespace {

// The first dry ground in a direction.
std::optional<DVec3> bank_towards(const Ground& ground, DVec2 from, DVec2 direction) {
  constexpr int steps = 48;
  for (int step = 1; step <= steps; ++step) {
    const DVec2 point = from + direction * (longest_bridge * step / steps);
    const std::optional<GroundHit> hit = ground.at(point);
    if (hit && !is_wet(hit->code)) return DVec3(point, hit->height);
  }
  return std::nullopt;
}

// Over the shortest way from bank to bank.
std::optional<Mat4> bridge_through(const Ground& ground, DVec2 middle) {
  constexpr int directions = 24;
  std::optional<Mat4> best;
  double shortest = longest_bridge;
  for (int i = 0; i < directions; ++i) {
    const float angle = pi * i / directions;
    const DVec2 direction(std::cos(angle), std::sin(angle));
    const std::optional<DVec3> ahead = bank_towards(ground, middle, direction);
    const std::optional<DVec3> behind = bank_towards(ground, middle, -direction);
    if (!ahead || !behind || glm::distance(*ahead, *behind) >= shortest) continue;
    shortest = glm::distance(*ahead, *behind);
    best = placed((*ahead + *behind) / 2.0, angle, {shortest / 2 + 0.5, 1, 1});
    (*best)[0].z = static_cast<float>(ahead->z - behind->z) / 2;
  }
  return best;
}

}  // namespace

void add_settlements(const Ground& ground, const Numbers& triangles, std::span<const Party> parties, Region& region) {
  static Once<std::pair<int, int>, ModelRef> models;
  for (const Party& party : parties) {
    const std::optional<GroundHit> hit = party.rank() > 0 ? ground.at(party.position) : std::nullopt;
    if (!hit || !std::ranges::binary_search(triangles, hit->triangle)) continue;
    const int variation = static_cast<int>(party.number % 3);
    const ModelRef& model =
        models.get({party.rank(), variation}, [&] { return settlement_model(party.rank(), variation); });
    const auto bearing = static_cast<float>(glm::radians(party.yaw));
    region.instances.push_back({model, placed({party.position, hit->height}, bearing, Vec3(1)), Role::prop});
  }
}

// Where a party stands on the patch, as the game's bridges do, or else in its middle.
std::vector<DVec2> find_crossings(const Ground& ground, const Numbers& bridges, std::span<const Party> parties) {
  std::vector<Triangle> triangles;
  for (const uint32_t triangle : bridges) triangles.push_back({ground.corners(triangle), bridge});
  const std::vector<int> patches = connected_groups(triangles, is_wet);
  std::map<int, DVec3> middles;  // Sums of x and y, and their weight.
  for (size_t i = 0; i < patches.size(); ++i) middles[patches[i]] += DVec3(DVec2(ground.middle(bridges[i])), 1);
  for (const Party& party : parties) {
    const std::optional<GroundHit> hit =
        party.is_settlement() && party.rank() == 0 ? ground.at(party.position) : std::nullopt;
    if (!hit || hit->code != bridge) continue;
    middles[patches[std::ranges::lower_bound(bridges, hit->triangle) - bridges.begin()]] = {party.position, 1};
  }
  std::vector<DVec2> crossings;
  crossings.reserve(middles.size());
  for (const auto& [patch, sum] : middles) crossings.push_back(DVec2(sum) / sum.z);
  return crossings;
}

// A patch that no bridge can span is a ford, or sea that a mod made passable.
void add_bridge(const Ground& ground, DVec2 crossing, Region& region) {
  static const ModelRef model = bridge_model();
  const std::optional<GroundHit> hit = ground.at(crossing);
  if (!hit || !is_wet(hit->code)) return;
  if (const std::optional<Mat4> transform = bridge_through(ground, crossing))
    region.instances.push_back({model, *transform, Role::prop});
}

}  // namespace orogen::mb
