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
  const Vec3 flip(1, 1, -1);
  Viewpoint result = *this;
  result.eye.z = 2 * height - eye.z;
  result.forward *= flip;
  result.left *= flip;
  result.up *= flip;
  result.mirrored = !mirrored;
  // The near plane is laid on the water, which clips with no help from the shaders. Depth then runs from the water,
  // at -1, to 1 at most: no point lies higher over the water than it is far from the eye.
  Mat4 rows = glm::transpose(glm::scale(clip_from_offset, flip));
  const float longest_ray = 4;  // In depths; enough for a field of view of 150 degrees.
  rows[2] = Vec4(0, 0, 1, result.eye.z - height) * (2 / longest_ray) - rows[3];
  result.clip_from_offset = glm::transpose(rows);
  return result;
}

}  // namespace orogen
