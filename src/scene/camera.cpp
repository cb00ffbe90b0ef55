#include "scene/camera.h"

#include <glm/ext/matrix_clip_space.hpp>

namespace orogen {

Vec3 Camera::forward() const {
  const double y = glm::radians<double>(yaw);
  const double p = glm::radians<double>(pitch);
  return DVec3(std::cos(p) * std::cos(y), std::cos(p) * std::sin(y), -std::sin(p));
}

Vec3 Camera::left() const {
  const double y = glm::radians<double>(yaw);
  return DVec3(-std::sin(y), std::cos(y), 0);
}

Camera camera_looking_at(const Vec3& eye, const Vec3& target, float fov) {
  const Vec3 way = target - eye;
  return {eye, glm::degrees(std::atan2(way.y, way.x)), glm::degrees(std::atan2(-way.z, glm::length(Vec2(way)))), fov};
}

Camera overview_camera(const Box& bounds, float yaw, float pitch) {
  Camera camera{.yaw = yaw, .pitch = pitch, .fov = 55};
  const float across = std::tan(glm::radians(camera.fov) / 2);
  float distance = 0;
  for (int i = 0; i < 8; ++i) {
    const Vec3 offset = bounds.corner(i) - bounds.centre();
    const float needed = std::max(std::abs(glm::dot(offset, camera.left())) / across,
                                  std::abs(glm::dot(offset, camera.up())) / (across * 9 / 16));
    distance = std::max(distance, needed - glm::dot(offset, camera.forward()));
  }
  // The box's corners are mostly air, so the picture may cut them.
  camera.eye = bounds.centre() - camera.forward() * std::max(distance * 0.8F, 1.0F);
  return camera;
}

Camera framing_camera(std::span<const Vec3> points, float yaw, float pitch) {
  Camera camera{.yaw = yaw, .pitch = pitch, .fov = 55};
  constexpr float filled = 0.94F;  // Of the picture.
  const Vec2 spread = std::tan(glm::radians(camera.fov) / 2) * filled * Vec2(1, 9.0F / 16);
  const glm::mat3 axes(camera.left(), camera.up(), camera.forward());
  // Each of the view's four side planes is moved in until it touches a point; the eye is where opposite ones meet.
  Vec2 high(-infinity);
  Vec2 low(infinity);
  for (const Vec3& point : points) {
    const Vec3 seen = point * axes;
    high = glm::max(high, Vec2(seen) - spread * seen.z);
    low = glm::min(low, Vec2(seen) + spread * seen.z);
  }
  const Vec2 depths = (low - high) / (2.0F * spread);
  camera.eye = axes * Vec3((low + high) / 2.0F, std::min(depths.x, depths.y));
  return camera;
}

Camera top_camera(const Box& bounds, float north_yaw, float aspect) {
  Camera camera{.eye = bounds.centre(), .yaw = north_yaw, .pitch = 90};
  camera.ortho_width = std::max({glm::dot(bounds.size(), glm::abs(camera.left())),
                                 glm::dot(bounds.size(), glm::abs(camera.up())) * aspect, 1.0F});
  camera.eye.z = bounds.max.z + camera.ortho_width * 0.05F;
  return camera;
}

Mat4 view_matrix(const Camera& camera) {
  const glm::mat3 rotation = glm::transpose(glm::mat3(-camera.left(), camera.up(), -camera.forward()));
  Mat4 view(rotation);
  view[3] = Vec4(rotation * -camera.eye, 1);
  return view;
}

Mat4 projection_matrix(const Camera& camera, float aspect, float near, float far) {
  if (camera.ortho_width > 0) {
    const float half = camera.ortho_width / 2;
    return glm::ortho(-half, half, -half / aspect, half / aspect, near, far);
  }
  const float half = near * std::tan(glm::radians(camera.fov) / 2);
  return glm::frustum(-half, half, -half / aspect, half / aspect, near, far);
}

Ray ray_through(const Camera& camera, float aspect, Vec2 point) {
  const Vec3 aside = camera.up() * (point.y / aspect) - camera.left() * point.x;
  if (camera.ortho_width > 0) return {camera.eye + aside * (camera.ortho_width / 2), camera.forward()};
  return {camera.eye, glm::normalize(camera.forward() + aside * std::tan(glm::radians(camera.fov) / 2))};
}

Frustum::Frustum(const Mat4& clip_from_world) {
  const Mat4 rows = glm::transpose(clip_from_world);
  for (int i = 0; i < 6; ++i) planes_[i] = i % 2 == 0 ? rows[3] + rows[i / 2] : rows[3] - rows[i / 2];
}

bool Frustum::touches(const Box& box) const {
  return std::ranges::all_of(planes_, [&](const Vec4& plane) {
    const Vec3 farthest(plane.x > 0 ? box.max.x : box.min.x, plane.y > 0 ? box.max.y : box.min.y,
                        plane.z > 0 ? box.max.z : box.min.z);
    return glm::dot(Vec3(plane), farthest) + plane.w >= 0;
  });
}

}  // namespace orogen
