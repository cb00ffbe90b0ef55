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

}  // namespace orogen
