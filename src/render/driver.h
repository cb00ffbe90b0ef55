// What differs from one OpenGL driver to the next: the dialect, the limits, and how mistakes are reported.
#pragma once

#include <string_view>

#include "render/gl.h"

namespace orogen {

// Desktop OpenGL 3.3, or else OpenGL ES 3.0.
inline bool is_desktop_gl() { return epoxy_is_desktop_gl(); }

#ifdef __EMSCRIPTEN__
inline constexpr bool is_webgl = true;
#else
inline constexpr bool is_webgl = false;
#endif

// The name of the card, or of the software that stands in for one.
std::string device_name();

// Pixels a side that the current context allows for both a texture and a viewport.
int largest_target();

void set_depth_range(float near, float far);

// Whether OROGEN_GL_DEBUG is set. It names a folder for the source of every shader, and makes each complaint of the
// driver's debug output an error.
bool debugs_driver();
void listen_to_driver();
void keep_shader_source(std::string_view source, GLenum stage);

// Throws Error(graphics) if a call has failed since the last time. It waits for the driver, so it is for stills.
void check_driver();

}  // namespace orogen
