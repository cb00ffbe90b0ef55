#include "viewer/thumbnails.h"

#include "orogen/error.h"
#include "render/gl.h"

namespace orogen::viewer {
namespace {

void upload(GLuint& texture, const Image& image) {
  // The renderer remembers what it has bound.
  GLint bound = 0;
  glGetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
  if (texture == 0) glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    glTexParameteri(GL_TEXTURE_2D, filter, GL_LINEAR);
  for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               image.pixels.data());
  glBindTexture(GL_TEXTURE_2D, bound);
}

}  // namespace

Thumbnails::~Thumbnails() {
  for (const auto& [key, entry] : entries_) glDeleteTextures(1, &entry.texture);
}

ImTextureID Thumbnails::get(const std::string& key, const std::function<Image(Report&)>& make, uint64_t version) {
  Entry& entry = entries_[key];
  if (!entry.is_pending && entry.version != version) {
    entry.is_pending = true;
    entry.version = version;
    jobs.add(editor::Jobs::Kind::edits, key, [&entry, make](Report& report) {
      report.on_warning = nullptr;
      Image image(1, 1, {0, 0, 0, 0});
      try {
        image = make(report);
      } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a picture that cannot be made stays blank.
      }
      return [&entry, image = std::move(image)] {
        upload(entry.texture, image);
        entry.is_pending = false;
      };
    });
  }
  return reinterpret_cast<ImTextureID>(static_cast<uintptr_t>(entry.texture));  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace orogen::viewer
