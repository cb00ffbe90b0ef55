#include "render/driver.h"

#include "core/fail.h"
#include "core/output.h"
#include "platform/console.h"

namespace orogen {
namespace {

// The output is synchronous, so a complaint comes on the thread whose call caused it.
std::string& first_complaint() {
  thread_local std::string complaint;
  return complaint;
}

#ifndef __EMSCRIPTEN__  // WebGL complains in the browser's console.
void GLAPIENTRY note_complaint(GLenum /*source*/, GLenum type, GLuint /*id*/, GLenum /*severity*/, GLsizei length,
                               const GLchar* message, const void* /*user*/) {
  const bool is_advice = type == GL_DEBUG_TYPE_PERFORMANCE || type == GL_DEBUG_TYPE_OTHER;
  if (!is_advice && first_complaint().empty()) first_complaint().assign(message, length);
}
#endif

std::optional<std::string> debug_folder() { return platform::environment_variable("OROGEN_GL_DEBUG"); }

}  // namespace

std::string device_name() {
  constexpr GLenum unmasked_renderer = 0x9246;  // Otherwise a browser names itself.
  const bool is_masked = is_webgl && epoxy_has_gl_extension("WEBGL_debug_renderer_info");
  return reinterpret_cast<const char*>(glGetString(is_masked ? unmasked_renderer : GL_RENDERER));
}

int largest_target() {
  GLint texture = 0;
  std::array<GLint, 2> viewport{};
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &texture);
  glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport.data());
  return std::min({texture, viewport[0], viewport[1]});
}

void set_depth_range(float near, float far) { is_desktop_gl() ? glDepthRange(near, far) : glDepthRangef(near, far); }

bool debugs_driver() { return debug_folder().has_value(); }

void listen_to_driver() {
  if (!debugs_driver()) return;
  if (!epoxy_has_gl_extension("GL_KHR_debug"))
    fail(ErrorCode::graphics, "OROGEN_GL_DEBUG is set, but the driver has no debug output");
#ifndef __EMSCRIPTEN__
  glEnable(GL_DEBUG_OUTPUT);
  glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
  glDebugMessageCallback(note_complaint, nullptr);
#endif
}

void keep_shader_source(std::string_view source, GLenum stage) {
  const std::optional<std::string> folder = debug_folder();
  if (!folder) return;
  const char* extension = stage == GL_VERTEX_SHADER ? "vert" : "frag";
  write_file(Path(*folder) / fmt::format("{:016x}.{}", std::hash<std::string_view>()(source), extension), source);
}

void check_driver() {
  const GLenum error = glGetError();
  const std::string complaint = std::exchange(first_complaint(), {});
  if (error == GL_OUT_OF_MEMORY)
    fail(ErrorCode::graphics, "the graphics driver is out of memory; try a smaller picture, or r_shadow_size 1024");
  if (!complaint.empty()) fail(ErrorCode::graphics, "the graphics driver says: {}", complaint);
  if (error != GL_NO_ERROR) fail(ErrorCode::graphics, "the graphics driver refused a call, with error {:#06x}", error);
}

}  // namespace orogen
