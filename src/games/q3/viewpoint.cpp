#include "games/q3/viewpoint.h"

#include "games/q3/scene/lighting.h"
#include "games/q3/tree.h"

namespace orogen::q3 {
namespace {

constexpr float spawn_lift = 9;  // The game starts a player this far above the entity.
constexpr float eye_height = 26;

// The player's box, a little smaller so that touching a wall is not being in it.
Trace move_player(const Bsp& bsp, const Vec3& from, const Vec3& to) {
  const Vec3 to_centre(0, 0, 4);
  return trace(bsp, from + to_centre, to + to_centre, contents_solid | contents_player_clip, Vec3(15, 15, 28) - 0.25F);
}

// Depth and light in every part of the picture count. A wall in the face and empty sky do not.
float view_score(const Bsp& bsp, const Lighting& lighting, const Camera& camera) {
  constexpr float reach = 8192;
  constexpr float sky_worth = 250;
  float score = 0;
  for (int row = -1; row <= 1; ++row) {
    for (int column = -3; column <= 3; ++column) {
      const Ray ray = ray_through(camera, 16.0F / 9, Vec2(column / 3.5F, row / 2.5F));
      const Trace hit = trace(bsp, ray.origin, ray.origin + ray.direction * reach, contents_solid);
      const int32_t shader = hit.side != nullptr ? hit.side->shader : -1;
      const bool sky = hit.brush == nullptr || (shader >= 0 && shader < std::ssize(bsp.shaders) &&
                                                (bsp.shaders[shader].surface_flags & surface_sky) != 0);
      score += std::log(8 + (sky ? sky_worth : std::min(hit.fraction * reach, 1500.0F)));
      const Vec3 in_front = ray.origin + ray.direction * std::clamp(hit.fraction * reach - 48, 0.0F, 1500.0F);
      const Vec3 light = lighting.grid_light(in_front, glm::normalize(Vec3(0, 0, 0.5F) - ray.direction));
      score += std::log(std::min(light.r + light.g + light.b, 500.0F));
    }
  }
  return score;
}

}  // namespace

Vec3 standing_origin(const Bsp& bsp, const Entity& spawn) {
  const Vec3 start = spawn.origin() + Vec3(0, 0, spawn_lift);
  const Vec3 drop(0, 0, -96);  // Any further and the floor is probably a patch, which the trace does not see.
  const Trace hit = move_player(bsp, start, start + drop);
  return hit.side != nullptr ? start + drop * hit.fraction + Vec3(0, 0, 0.25F) : spawn.origin();
}

bool spawns_in_solid(const Bsp& bsp, const Entity& spawn) {
  const Vec3 start = spawn.origin() + Vec3(0, 0, spawn_lift);
  return move_player(bsp, start, start).brush != nullptr;
}

Camera choose_viewpoint(const Level& level) {
  constexpr int most_spawns = 24;
  Camera best = overview_camera(level.bsp.models[0].bounds, 45, 35);
  const Lighting lighting(level);
  float best_score = 0;
  int tried = 0;
  for (const Entity& entity : level.entities) {
    if (!entity.is_spawn() || ++tried > most_spawns) continue;
    const Vec3 eye = standing_origin(level.bsp, entity) + Vec3(0, 0, eye_height);
    for (const float turn : {0, 45, -45}) {
      const Camera camera{eye, entity.yaw() + turn, 0, 90};
      const float score = view_score(level.bsp, lighting, camera) - (turn != 0 ? 2 : 0);
      if (score <= best_score) continue;
      best_score = score;
      best = camera;
    }
  }
  return best;
}

}  // namespace orogen::q3
