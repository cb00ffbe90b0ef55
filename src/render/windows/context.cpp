#include "render/context.h"

#include "core/fail.h"
#include "platform/windows/opengl.h"
#include "render/driver.h"

namespace orogen {

HeadlessContext::HeadlessContext() : context_(platform::create_opengl_context(debugs_driver())) {
  if (context_ == nullptr) {
    fail(ErrorCode::graphics,
         "pictures need OpenGL 3.3, and no graphics driver offers it; install the one from your graphics card's "
         "maker. All that needs no picture works without it");
  }
  make_current();
}

void HeadlessContext::make_current() const { platform::make_opengl_context_current(context_); }

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): other systems need the object.
void HeadlessContext::release() const { platform::make_opengl_context_current(nullptr); }

HeadlessContext::~HeadlessContext() { platform::destroy_opengl_context(context_); }

}  // namespace orogen
