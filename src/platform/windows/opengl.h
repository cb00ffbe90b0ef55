// OpenGL contexts that draw into no visible window. A context is an HGLRC; this header needs no <windows.h>.
#pragma once

namespace orogen::platform {

// Of OpenGL 3.3 core. Null where no driver offers that.
void* create_opengl_context(bool is_for_debugging);
// On this thread. Null releases the one that is current.
void make_opengl_context_current(void* context);
void destroy_opengl_context(void* context);

}  // namespace orogen::platform
