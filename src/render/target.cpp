#include "render/target.h"

#include "core/fail.h"
#include "render/textures.h"

namespace orogen {

void Target::bind(glm::ivec2 size) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
  if (std::exchange(size_, size) != size) allocate();
  glViewport(0, 0, size.x, size.y);
}

void Target::allocate() {
  if (holds_ == Holds::color || holds_ == Holds::both) {
    glBindTexture(GL_TEXTURE_2D, color_.object.id());
    set_sampling(GL_TEXTURE_2D, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size_.x, size_.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color_.object.id(), 0);
  } else {
    constexpr GLenum none = GL_NONE;
    glDrawBuffers(1, &none);
    glReadBuffer(none);
  }
  if (holds_ != Holds::color) {
    const bool shadow = holds_ == Holds::shadow;
    glBindTexture(GL_TEXTURE_2D, depth_.object.id());
    set_sampling(GL_TEXTURE_2D, shadow ? GL_LINEAR : GL_NEAREST);
    if (shadow) glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexImage2D(GL_TEXTURE_2D, 0, shadow ? GL_DEPTH_COMPONENT16 : GL_DEPTH_COMPONENT24, size_.x, size_.y, 0,
                 GL_DEPTH_COMPONENT, shadow ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT, nullptr);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_.object.id(), 0);
  }
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    const glm::ivec2 size = std::exchange(size_, glm::ivec2(0));
    fail(ErrorCode::graphics, "the driver cannot make a render target of {}x{} pixels", size.x, size.y);
  }
}

void Target::copy_from(const Target& source, glm::ivec4 rectangle, int divisor) {
  bind((source.size_ + divisor - 1) / divisor);
  const glm::ivec2 low = glm::ivec2(rectangle) / divisor;
  const glm::ivec2 high = (glm::ivec2(rectangle) + glm::ivec2(rectangle.z, rectangle.w) + divisor - 1) / divisor;
  const glm::ivec2 source_high = glm::min(high * divisor, source.size_);
  const bool color = holds_ == Holds::color;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, source.framebuffer());
  glBlitFramebuffer(low.x * divisor, low.y * divisor, source_high.x, source_high.y, low.x, low.y, high.x, high.y,
                    color ? GL_COLOR_BUFFER_BIT : GL_DEPTH_BUFFER_BIT, color && divisor > 1 ? GL_LINEAR : GL_NEAREST);
}

Image Target::read() const {
  Image image(size_.x, size_.y);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.id());
  glReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  for (int y = 0; y < size_.y / 2; ++y)
    std::swap_ranges(&image.at(0, y), &image.at(0, y) + size_.x, &image.at(0, size_.y - 1 - y));
  for (Rgba& pixel : image.pixels) pixel.a = 255;
  return image;
}

void clear_target(const Vec4& color) {
  glDepthMask(GL_TRUE);
  glClearColor(color.r, color.g, color.b, color.a);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

}  // namespace orogen
