#include <map>

#include "games/mb/codes.h"
#include "games/mb/scene/build.h"
#include "games/mb/scene/buildings.h"

namespace orogen::mb {
namespace {

constexpr double longest_bridge = 12;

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

void add_settlements(const Ground& ground, std::span<const Party> parties, Region& region) {
  std::map<std::pair<int, int>, ModelRef> models;
  for (size_t i = 0; i < parties.size(); ++i) {
    const Party& party = parties[i];
    const std::optional<GroundHit> hit = party.rank() > 0 ? ground.at(party.position) : std::nullopt;
    if (!hit) continue;
    const int variation = static_cast<int>(i % 3);
    ModelRef& model = models[{party.rank(), variation}];
    if (!model) model = settlement_model(party.rank(), variation);
    region.instances.push_back(
        {model, placed({party.position, hit->height}, static_cast<float>(party.bearing), Vec3(1)), Role::prop});
  }
}

// One for each patch of the bridge code: where a party stands on it, as the game's bridges do, or else in its middle.
// A patch that no bridge can span is a ford, or sea that a mod made passable.
void add_bridges(const Ground& ground, std::span<const Party> parties, Region& region) {
  const std::vector<int> patches = connected_groups(ground.triangles(), [](int32_t code) { return code == bridge; });
  std::map<int, DVec3> middles;  // Sums of x and y, and their weight.
  for (size_t i = 0; i < patches.size(); ++i) {
    if (patches[i] >= 0) middles[patches[i]] += DVec3(DVec2(ground.mesh().middle(ground.triangles()[i].corners)), 1);
  }
  for (const Party& party : parties) {
    const std::optional<GroundHit> hit =
        party.is_settlement() && party.rank() == 0 ? ground.at(party.position) : std::nullopt;
    if (hit && hit->code == bridge) middles[patches[hit->triangle]] = {party.position, 1};
  }
  const ModelRef model = bridge_model();
  for (const auto& [patch, sum] : middles) {
    const std::optional<GroundHit> hit = ground.at(DVec2(sum) / sum.z);
    const std::optional<Mat4> transform =
        hit && is_wet(hit->code) ? bridge_through(ground, DVec2(sum) / sum.z) : std::nullopt;
    if (transform) region.instances.push_back({model, *transform, Role::prop});
  }
}

}  // namespace orogen::mb
