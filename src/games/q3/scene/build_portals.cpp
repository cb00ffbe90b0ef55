#include "games/q3/scene/build_portals.h"

#include <glm/gtc/matrix_transform.hpp>

#include "core/text.h"

namespace orogen::q3 {
namespace {

constexpr float portal_entity_reach = 64;  // From the surface's plane.
constexpr int slow_rotate_flag = 1;
constexpr int fast_rotate_flag = 2;
constexpr int no_sway_flag = 4;

// An icosahedron whose edges are each cut into four.
std::vector<Vec3> protocol_directions() {
  constexpr float short_side = 0.5257311F;
  constexpr float long_side = 0.8506508F;
  std::vector<Vec3> corners;
  for (const float a : {-short_side, short_side}) {
    for (const float b : {-long_side, long_side}) corners.insert(corners.end(), {{a, 0, b}, {b, a, 0}, {0, b, a}});
  }
  std::vector<Vec3> directions;
  const auto add_face = [&](const Vec3& a, const Vec3& b, const Vec3& c) {
    if (std::min({glm::dot(a, b), glm::dot(b, c), glm::dot(c, a)}) < 0) return;
    for (int i = 0; i <= 4; ++i) {
      for (int j = 0; i + j <= 4; ++j) {
        const Vec3 exact = glm::normalize(glm::mat3(a, b, c) * Vec3(i, j, 4 - i - j));
        directions.push_back(glm::round(exact * 1e5F) / 1e5F);  // Equal parts must be equal; see across().
      }
    }
  };
  for (size_t a = 0; a < corners.size(); ++a) {
    for (size_t b = 0; b < a; ++b) {
      for (size_t c = 0; c < b; ++c) add_face(corners[a], corners[b], corners[c]);
    }
  }
  return directions;
}

// The engine's choice of a second axis. It is arbitrary, and mappers undo it with the camera's `roll`.
Vec3 across(const Vec3& direction) {
  int least = 0;
  for (int axis = 1; axis < 3; ++axis) {
    if (std::abs(direction[axis]) < std::abs(direction[least])) least = axis;
  }
  Vec3 axis(0);
  axis[least] = 1;
  return glm::normalize(axis - direction * direction[least]);
}

const Entity* target_of(const Entity& entity, std::span<const Entity> entities) {
  const std::string_view name = entity.text("target");
  const auto is_named = [&](const Entity& other) { return equals_ignoring_case(other.text("targetname"), name); };
  const auto found = name.empty() ? entities.end() : std::ranges::find_if(entities, is_named);
  return found != entities.end() ? &*found : nullptr;
}

Vec3 direction_of(const Entity& camera, std::span<const Entity> entities) {
  if (const Entity* aim = target_of(camera, entities)) return normalize_or(aim->origin() - camera.origin(), {1, 0, 0});
  const float pitch = camera.vector("angles").x;
  if (pitch == 0 && (camera.yaw() == -1 || camera.yaw() == -2)) return {0, 0, camera.yaw() == -1 ? 1 : -1};
  return Camera{.yaw = camera.yaw(), .pitch = pitch}.forward();
}

Portal mirror_in(const Vec4& plane, const Vec3& entity) {
  const Vec3 normal(plane);
  Portal portal{.motion = Mat4(glm::mat3(1) - 2.0F * glm::outerProduct(normal, normal)), .seen_from = entity};
  portal.motion[3] = Vec4(-2 * plane.w * normal, 1);
  return portal;
}

Portal view_from(const Entity& camera, std::span<const Entity> entities, const Vec4& plane, const Vec3& entity) {
  const Vec3 normal(plane);
  const Vec3 ahead = glm::normalize(transmitted_direction(direction_of(camera, entities)));
  const glm::mat3 surface_axes(normal, across(normal), glm::cross(normal, across(normal)));
  const glm::mat3 camera_axes(-ahead, across(ahead), glm::cross(-ahead, across(ahead)));
  Portal portal{.seen_from = camera.origin(), .hub = entity - normal * glm::dot(plane, Vec4(entity, 1))};
  portal.motion = glm::translate(
      glm::translate(Mat4(1), camera.origin()) * Mat4(camera_axes * glm::transpose(surface_axes)), -portal.hub);

  const int flags = floor_within(camera.number("spawnflags"), 0, 255);
  const bool moves = (flags & no_sway_flag) == 0;
  if (moves && (flags & (slow_rotate_flag | fast_rotate_flag)) != 0) {
    portal.spin = (flags & slow_rotate_flag) != 0 ? 25 : 75;
  } else {
    portal.roll =
        std::trunc(std::fmod(camera.number("roll"), 360.0F) / 360 * 256) / 256 * 360;  // It is sent as a byte.
    portal.sway = moves ? 4 : 0;
  }
  return portal;
}

}  // namespace

Vec3 transmitted_direction(const Vec3& direction) {
  static const std::vector<Vec3> directions = protocol_directions();
  return std::ranges::max(directions, {}, [&](const Vec3& one) { return glm::dot(one, direction); });
}

std::optional<Portal> portal_for(std::span<const Entity> entities, const Box& bounds, const Vec4& plane) {
  const Entity* nearest = nullptr;
  for (const Entity& entity : entities) {
    if (entity.class_name() != "misc_portal_surface") continue;
    if (!(std::abs(glm::dot(plane, Vec4(entity.origin(), 1))) <= portal_entity_reach)) continue;
    if (nearest == nullptr || bounds.distance_to(entity.origin()) < bounds.distance_to(nearest->origin()))
      nearest = &entity;
  }
  if (nearest == nullptr) return std::nullopt;
  const Entity* camera = target_of(*nearest, entities);
  if (camera == nullptr && !nearest->text("target").empty()) return std::nullopt;
  Portal portal =
      camera != nullptr ? view_from(*camera, entities, plane, nearest->origin()) : mirror_in(plane, nearest->origin());
  portal.bounds = bounds;
  portal.plane = plane;
  return portal;
}

}  // namespace orogen::q3
