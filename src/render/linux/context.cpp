#include "render/context.h"

#define EGL_NO_X11
#include <epoxy/egl.h>

#include <array>
#include <string_view>

#include "core/fail.h"
#include "platform/process.h"
#include "render/driver.h"

namespace orogen {
namespace {

bool is_software(EGLDeviceEXT device) {
  const char* extensions = eglQueryDeviceStringEXT(device, EGL_EXTENSIONS);
  return extensions != nullptr && std::string_view(extensions).find("device_software") != std::string_view::npos;
}

}  // namespace

HeadlessContext::HeadlessContext() {
  // epoxy aborts the process when a library that it wants is missing.
  using platform::has_library;
  if (has_library("libEGL.so.1") && (has_library("libOpenGL.so.0") || has_library("libGL.so.1"))) {
    const auto offers = [](const char* extension) { return epoxy_has_egl_extension(EGL_NO_DISPLAY, extension); };
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (offers("EGL_EXT_platform_device")) eglQueryDevicesEXT(devices.size(), devices.data(), &count);
    for (const bool software : {false, true}) {
      if (software && offers("EGL_MESA_platform_surfaceless") &&
          open(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)))
        return;
      for (EGLint i = 0; i < count; ++i) {
        if (is_software(devices[i]) == software &&
            open(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr)))
          return;
      }
    }
  }
  fail(ErrorCode::graphics,
       "pictures need OpenGL 3.3 or OpenGL ES 3.0 through EGL, and no driver offers it; on Debian, install "
       "libegl-mesa0, "
       "libgl1-mesa-dri and libopengl0");
}

bool HeadlessContext::open(void* display) {
  if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return false;
  const EGLint debug = debugs_driver() ? EGL_TRUE : EGL_FALSE;
  const std::array<EGLint, 9> desktop{EGL_CONTEXT_MAJOR_VERSION,
                                      3,
                                      EGL_CONTEXT_MINOR_VERSION,
                                      3,
                                      EGL_CONTEXT_OPENGL_DEBUG,
                                      debug,
                                      EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                      EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                      EGL_NONE};
  const std::array<EGLint, 5> embedded{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_OPENGL_DEBUG, debug, EGL_NONE};
  const auto create = [&](EGLenum api, const EGLint* attributes) {
    api_ = api;
    eglBindAPI(api);
    return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
  };
  EGLContext context = create(EGL_OPENGL_API, desktop.data());
  if (context == EGL_NO_CONTEXT && platform::has_library("libGLESv2.so.2"))
    context = create(EGL_OPENGL_ES_API, embedded.data());
  if (context == EGL_NO_CONTEXT) return false;
  if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE) {
    eglDestroyContext(display, context);
    return false;
  }
  display_ = display;
  context_ = context;
  return true;
}

void HeadlessContext::make_current() const {
  eglBindAPI(api_);
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
}

void HeadlessContext::release() const { eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT); }

// The display stays initialised, since the whole process shares it.
HeadlessContext::~HeadlessContext() {
  release();
  eglDestroyContext(display_, context_);
}

}  // namespace orogen
