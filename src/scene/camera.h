// Where a picture is taken from, in the world's own axes with Z up.
#pragma once

#include <array>
#include <span>

#include "core/math.h"

namespace orogen {

struct Camera {
  Vec3 eye{0};
  float yaw = 0;          // Degrees; 0 looks along +X and 90 along +Y.
  float pitch = 0;        // Degrees; positive looks down.
  float fov = 75;         // Degrees, horizontal.
  float ortho_width = 0;  // World units across the picture; above 0, the projection is orthographic.

  [[nodiscard]] Vec3 forward() const;
  [[nodiscard]] Vec3 left() const;
  [[nodiscard]] Vec3 up() const { return glm::cross(forward(), left()); }
  bool operator==(const Camera&) const = default;
};

Camera camera_looking_at(const Vec3& eye, const Vec3& target, float fov);
// Looks down on all of `bounds` at an angle, for a 16:9 picture.
Camera overview_camera(const Box& bounds, float yaw, float pitch);
// The same, as close as it can be with all of these points in the picture.
Camera framing_camera(std::span<const Vec3> points, float yaw, float pitch);
// Orthographic, straight down on all of `bounds`, with `north_yaw` at the top. `aspect` is width over height.
Camera top_camera(const Box& bounds, float north_yaw, float aspect);

Mat4 view_matrix(const Camera& camera);
Mat4 projection_matrix(const Camera& camera, float aspect, float near, float far);

struct Ray {
  Vec3 origin{0};
  Vec3 direction{0, 0, -1};  // Unit length.
};
// Through a point of the picture, given in -1..1 with y up.
Ray ray_through(const Camera& camera, float aspect, Vec2 point);

class Frustum {
 public:
  explicit Frustum(const Mat4& clip_from_world);
  // May say yes for a box that is just outside a corner.
  [[nodiscard]] bool touches(const Box& box) const;

 private:
  std::array<Vec4, 6> planes_{};
};

}  // namespace orogen
