// Owners of OpenGL objects, and the fixed-function state of a pass.
#pragma once

#ifdef __EMSCRIPTEN__
#include "render/web/opengl.h"
#else
#include <epoxy/gl.h>
#endif

#include <utility>

#include "scene/material.h"

namespace orogen {

enum class GlKind { texture, buffer, vertex_array, framebuffer, query, program };

GLuint create_gl_object(GlKind kind);
void delete_gl_object(GlKind kind, GLuint id);

template <GlKind Kind>
class GlObject {
 public:
  GlObject() : id_(create_gl_object(Kind)) {}
  GlObject(GlObject&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
  GlObject& operator=(GlObject&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~GlObject() {
    if (id_ != 0) delete_gl_object(Kind, id_);
  }
  [[nodiscard]] GLuint id() const { return id_; }

 private:
  GLuint id_;
};

struct GpuTexture {
  GLenum target = GL_TEXTURE_2D;
  GlObject<GlKind::texture> object;
};

struct PassState {
  Blend blend;
  bool depth_test = true;
  bool depth_write = true;
  bool depth_equal = false;
  bool depth_offset = false;
  Sides sides = Sides::front;
};
void apply(const PassState& state);
inline constexpr PassState screen_pass{.depth_test = false, .depth_write = false, .sides = Sides::both};

// OpenGL takes offsets into a buffer as pointers.
inline const void* buffer_offset(size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace orogen
