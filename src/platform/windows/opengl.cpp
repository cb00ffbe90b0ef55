#include "platform/windows/opengl.h"

#include <array>
#include <bit>
#include <future>
#include <thread>

#include "platform/windows/win32.h"

namespace orogen::platform {
namespace {

// From WGL_ARB_create_context.
using CreateContext = HGLRC(WINAPI*)(HDC, HGLRC, const int*);
constexpr int major_version = 0x2091;
constexpr int minor_version = 0x2092;
constexpr int context_flags = 0x2094;
constexpr int profile_mask = 0x9126;
constexpr int debug_flag = 1;
constexpr int core_profile = 1;

struct Surface {
  HDC device = nullptr;
  CreateContext create_context = nullptr;  // Null without a driver: Windows' own OpenGL is 1.1.
};

Surface open_hidden_window() {
  const WNDCLASSW kind{.style = CS_OWNDC,
                       .lpfnWndProc = DefWindowProcW,
                       .hInstance = GetModuleHandleW(nullptr),
                       .lpszClassName = L"OrogenSurface"};
  RegisterClassW(&kind);
  HWND window = CreateWindowW(kind.lpszClassName, L"", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr, kind.hInstance, nullptr);
  if (window == nullptr) return {};
  HDC device = GetDC(window);
  const PIXELFORMATDESCRIPTOR format{.nSize = sizeof format,
                                     .nVersion = 1,
                                     .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
                                     .iPixelType = PFD_TYPE_RGBA,
                                     .cColorBits = 32};
  if (SetPixelFormat(device, ChoosePixelFormat(device, &format), &format) == FALSE) return {};

  // Only a context of the old kind can ask for the function that makes one of the new.
  HGLRC old_kind = wglCreateContext(device);
  if (old_kind == nullptr) return {};
  wglMakeCurrent(device, old_kind);
  const auto create_context = std::bit_cast<CreateContext>(wglGetProcAddress("wglCreateContextAttribsARB"));
  destroy_opengl_context(old_kind);
  return {device, create_context};
}

// All contexts share it. A window ends with its thread, and must answer what is sent to all windows, so it has a
// thread of its own for as long as the process lives.
const Surface& surface() {
  static const Surface shared = [] {
    std::promise<Surface> promise;
    std::future<Surface> opened = promise.get_future();
    std::thread([promise = std::move(promise)]() mutable {
      promise.set_value(open_hidden_window());
      for (MSG message{}; GetMessageW(&message, nullptr, 0, 0) > 0;) DispatchMessageW(&message);
    }).detach();
    return opened.get();
  }();
  return shared;
}

}  // namespace

void* create_opengl_context(bool is_for_debugging) {
  if (surface().create_context == nullptr) return nullptr;
  const int flags = is_for_debugging ? debug_flag : 0;
  const std::array wanted{major_version, 3, minor_version, 3, profile_mask, core_profile, context_flags, flags, 0};
  return surface().create_context(surface().device, nullptr, wanted.data());
}

void make_opengl_context_current(void* context) {
  wglMakeCurrent(context != nullptr ? surface().device : nullptr, static_cast<HGLRC>(context));
}

void destroy_opengl_context(void* context) {
  if (wglGetCurrentContext() == context) wglMakeCurrent(nullptr, nullptr);
  wglDeleteContext(static_cast<HGLRC>(context));
}

}  // namespace orogen::platform
