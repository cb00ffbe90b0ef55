#include "render/gl.h"

#include <array>

namespace orogen {
namespace {

GLenum gl_factor(BlendFactor factor) {
  constexpr std::array<GLenum, 8> factors{GL_ZERO,      GL_ONE,
                                          GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR,
                                          GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA,
                                          GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR};
  return factors[static_cast<size_t>(factor)];
}

void enable(GLenum feature, bool on) { on ? glEnable(feature) : glDisable(feature); }

}  // namespace

GLuint create_gl_object(GlKind kind) {
  GLuint id = 0;
  switch (kind) {
    case GlKind::texture: glGenTextures(1, &id); break;
    case GlKind::buffer: glGenBuffers(1, &id); break;
    case GlKind::vertex_array: glGenVertexArrays(1, &id); break;
    case GlKind::framebuffer: glGenFramebuffers(1, &id); break;
    case GlKind::query: glGenQueries(1, &id); break;
    case GlKind::program: id = glCreateProgram(); break;
  }
  return id;
}

void delete_gl_object(GlKind kind, GLuint id) {
  switch (kind) {
    case GlKind::texture: glDeleteTextures(1, &id); break;
    case GlKind::buffer: glDeleteBuffers(1, &id); break;
    case GlKind::vertex_array: glDeleteVertexArrays(1, &id); break;
    case GlKind::framebuffer: glDeleteFramebuffers(1, &id); break;
    case GlKind::query: glDeleteQueries(1, &id); break;
    case GlKind::program: glDeleteProgram(id); break;
  }
}

void apply(const PassState& state) {
  enable(GL_BLEND, !state.blend.replaces());
  glBlendFunc(gl_factor(state.blend.source), gl_factor(state.blend.target));
  enable(GL_DEPTH_TEST, state.depth_test);
  glDepthMask(state.depth_write ? GL_TRUE : GL_FALSE);
  glDepthFunc(state.depth_equal ? GL_EQUAL : GL_LEQUAL);
  enable(GL_POLYGON_OFFSET_FILL, state.depth_offset);
  glPolygonOffset(-1, -2);
  enable(GL_CULL_FACE, state.sides != Sides::both);
  glCullFace(state.sides == Sides::back ? GL_FRONT : GL_BACK);
}

}  // namespace orogen
