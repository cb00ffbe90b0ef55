// A camera with its projection worked out.
#pragma once

#include "scene/camera.h"

namespace orogen {

struct Viewpoint {
  Viewpoint() = default;
  // `window` is the part of the picture to draw: left, bottom, right and top, in -1..1.
  Viewpoint(const Camera& camera, float aspect, float near_plane, float far_plane, const Vec4& window = {-1, -1, 1, 1});

  [[nodiscard]] Mat4 clip_from_world() const;
  // The view of what level water at this height mirrors, with all that lies under it cut away.
  [[nodiscard]] Viewpoint mirrored_in(float height) const;
  // The view of what a rigid motion makes of all that lies behind a plane, which the eye must be in front of.
  [[nodiscard]] Viewpoint through(const Vec4& plane, const Mat4& remote_from_world) const;
  // The part of the picture that a box can cover, given as `window` is. It may have no area.
  [[nodiscard]] Vec4 window_of(const Box& box) const;
  // Narrowed to a part of its own picture, given as `window` is.
  [[nodiscard]] Viewpoint narrowed_to(const Vec4& window) const;

  Mat4 clip_from_offset{1};  // Takes a position less the eye's.
  Vec3 eye{0};
  Vec3 forward{1, 0, 0};
  Vec3 left{0, 1, 0};
  Vec3 up{0, 0, 1};
  Vec3 seen_from{0};  // Where visibility is judged from; a mirrored eye is inside the ground.
  float near = 1;
  float far = 2;
  bool orthographic = false;
  bool mirrored = false;  // Triangles wind the other way.
};

inline constexpr Vec4 empty_window(1, 1, -1, -1);
inline float area_of(const Vec4& window) {
  return std::max(window.z - window.x, 0.0F) * std::max(window.w - window.y, 0.0F);
}

}  // namespace orogen
