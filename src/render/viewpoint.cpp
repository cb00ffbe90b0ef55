#include "render/viewpoint.h"

#include <glm/ext/matrix_transform.hpp>

namespace orogen {

Viewpoint::Viewpoint(const Camera& camera, float aspect, float near_plane, float far_plane, const Vec4& window)
    : clip_from_offset(projection_matrix(camera, aspect, near_plane, far_plane) * Mat4(glm::mat3(view_matrix(camera)))),
      eye(camera.eye),
      forward(camera.forward()),
      left(camera.left()),
      up(camera.up()),
      seen_from(camera.eye),
      near(near_plane),
      far(far_plane),
      orthographic(camera.ortho_width > 0) {
  *this = narrowed_to(window);
}

Mat4 Viewpoint::clip_from_world() const { return glm::translate(clip_from_offset, -eye); }

Viewpoint Viewpoint::narrowed_to(const Vec4& window) const {
  const Vec2 low(window.x, window.y);
  const Vec2 high(window.z, window.w);
  Viewpoint result = *this;
  result.clip_from_offset =
      glm::translate(glm::scale(Mat4(1), Vec3(2.0F / (high - low), 1)), Vec3((low + high) * -0.5F, 0)) *
      clip_from_offset;
  return result;
}

Viewpoint Viewpoint::mirrored_in(float height) const {
  const Mat4 mirror = glm::scale(glm::translate(Mat4(1), {0, 0, 2 * height}), {1, 1, -1});
  return through({0, 0, 1, -height}, mirror);
}

Viewpoint Viewpoint::through(const Vec4& plane, const Mat4& remote_from_world) const {
  const glm::mat3 turn(remote_from_world);
  Viewpoint result = *this;
  result.eye = remote_from_world * Vec4(eye, 1);
  result.forward = turn * forward;
  result.left = turn * left;
  result.up = turn * up;
  result.mirrored = mirrored != (glm::determinant(turn) < 0);
  // The near plane is laid on the given one, which clips with no help from the shaders. Depth then runs from there,
  // at -1, to 1 at most: no point lies deeper behind the plane than it is far from the eye.
  Mat4 rows = glm::transpose(clip_from_offset);
  const float longest_ray = 4;  // In depths; enough for a field of view of 150 degrees.
  rows[2] = -Vec4(Vec3(plane), glm::dot(plane, Vec4(eye, 1))) * (2 / longest_ray) - rows[3];
  result.clip_from_offset = glm::transpose(rows) * Mat4(glm::transpose(turn));
  return result;
}

Vec4 Viewpoint::window_of(const Box& box) const {
  std::array<Vec4, 8> corners{};
  for (int i = 0; i < 8; ++i) corners[i] = clip_from_offset * Vec4(box.corner(i) - eye, 1);
  const float nearest = orthographic ? 0 : near;
  Box seen;
  for (int i = 0; i < 8; ++i) {
    const Vec4& a = corners[i];
    if (a.w < nearest) continue;
    seen.add(Vec3(a) / a.w);
    for (const int axis : {1, 2, 4}) {
      const Vec4& b = corners[i ^ axis];
      if (b.w < nearest) seen.add(Vec3(glm::mix(a, b, (a.w - nearest) / (a.w - b.w))) / nearest);
    }
  }
  return seen.empty() ? empty_window : glm::clamp(Vec4(Vec2(seen.min), Vec2(seen.max)), -1.0F, 1.0F);
}

}  // namespace orogen
