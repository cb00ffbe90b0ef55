// WebGL2 as OpenGL ES 3.0, with the names that the renderer otherwise gets from epoxy.
#pragma once

#include <GLES3/gl3.h>
// After the header that it adds to.
#include <GLES2/gl2ext.h>
#include <emscripten/html5_webgl.h>

constexpr bool epoxy_is_desktop_gl() { return false; }

inline bool epoxy_has_gl_extension(const char* name) {
  return emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), name);
}

// Only desktop OpenGL has these. No call of one is compiled, since each stands behind is_desktop_gl().
inline constexpr GLenum GL_LINE = 0x1B01;
inline constexpr GLenum GL_FILL = 0x1B02;
inline constexpr GLenum GL_POLYGON_OFFSET_LINE = 0x2A02;
inline constexpr GLenum GL_TEXTURE_CUBE_MAP_SEAMLESS = 0x884F;
inline constexpr GLenum GL_SRC1_COLOR = 0x88F9;
void glDepthRange(double near, double far);
void glPolygonMode(GLenum face, GLenum mode);
void glMultiDrawElements(GLenum mode, const GLsizei* counts, GLenum type, const void* const* offsets, GLsizei draws);
