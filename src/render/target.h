// Textures to draw into.
#pragma once

#include "render/gl.h"

namespace orogen {

class Target {
 public:
  enum class Holds { color, depth, both, shadow };
  explicit Target(Holds holds) : holds_(holds) {}

  // Binds it and sets the viewport; another size discards the contents. Throws Error(graphics).
  void bind(glm::ivec2 size);
  // Binds it, with a copy of the same rectangle (x, y, width, height) of `source`, shrunk by `divisor`.
  void copy_from(const Target& source, glm::ivec4 rectangle, int divisor = 1);
  // Top row first.
  [[nodiscard]] Image read() const;

  [[nodiscard]] const GpuTexture& color() const { return color_; }
  [[nodiscard]] const GpuTexture& depth() const { return depth_; }
  [[nodiscard]] GLuint framebuffer() const { return framebuffer_.id(); }
  [[nodiscard]] glm::ivec2 size() const { return size_; }

 private:
  void allocate();

  Holds holds_;
  glm::ivec2 size_{0};
  GlObject<GlKind::framebuffer> framebuffer_;
  GpuTexture color_;
  GpuTexture depth_;
};

// Clears colour and depth of the bound target.
void clear_target(const Vec4& color);

}  // namespace orogen
