// What water mirrors, captured once and kept. The cube is folded into one flat map of the whole sphere, with the
// five-tap blur already applied, so that a pixel of water costs one plain lookup.
#pragma once

#include "render/painter.h"
#include "render/target.h"

namespace orogen::water {

inline constexpr int probe_side = 256;  // Pixels of a cube's face.

// Capturing and filtering change the bound target and the painter's viewpoint.
class Environment {
 public:
  // The static world as seen from a point, at time 0.
  void capture_room(Painter& painter, const Vec3& eye);
  // The open sky, or else the level's own; neutral where there is neither.
  void capture_sky(Painter& painter);
  void use_authored(TextureRef cube);

  // Does nothing when the map is up to date.
  void filter(Painter& painter, float blur);

  [[nodiscard]] bool is_captured() const { return captured_; }
  [[nodiscard]] const GpuTexture& map() const { return map_.color(); }
  [[nodiscard]] Vec3 color_towards(const Vec3& direction) const;
  [[nodiscard]] float mean_brightness() const { return brightness_; }

 private:
  void capture(Painter& painter, const Vec3& eye, int side, const std::function<void()>& paint);

  GpuTexture cube_{GL_TEXTURE_CUBE_MAP};
  TextureRef authored_;
  Target map_{Target::Holds::color};
  Image pixels_;
  float brightness_ = 0;
  float blur_ = -1;
  bool captured_ = false;
};

}  // namespace orogen::water
