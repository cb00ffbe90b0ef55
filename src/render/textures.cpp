#include "render/textures.h"

#include <bit>

namespace orogen {
namespace {

struct TextureLayout {
  TextureLayout(const Texture& texture, int largest)
      : columns(texture.cube ? 1 : texture.columns),
        rows(texture.cube ? 6 : texture.rows),
        width(std::max(texture.image.width / columns, 1)),
        height(std::max(texture.image.height / rows, 1)),
        levels(texture.mipmaps ? static_cast<int>(std::bit_width<unsigned>(std::max(width, height))) : 1) {
    while (std::max(width, height) >> skipped > largest) ++skipped;
    levels = std::max(levels, skipped + 1);
  }

  int columns;
  int rows;
  int width;  // Of one cell.
  int height;
  int levels;
  int skipped = 0;  // The first levels, which are larger than the driver takes.
};

}  // namespace

void set_sampling(GLenum target, GLenum min_filter, Wrap wrap_u, Wrap wrap_v) {
  glTexParameteri(target, GL_TEXTURE_MIN_FILTER, static_cast<GLint>(min_filter));
  glTexParameteri(target, GL_TEXTURE_MAG_FILTER, min_filter == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
  glTexParameteri(target, GL_TEXTURE_WRAP_S, wrap_u == Wrap::repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE);
  glTexParameteri(target, GL_TEXTURE_WRAP_T, wrap_v == Wrap::repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE);
}

TextureCache::TextureCache(bool anisotropic)
    : white_(make_texture({.name = "built-in/white", .image = Image(1, 1, Rgba(255))})),
      anisotropic_(anisotropic && epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic")) {}

const GpuTexture& TextureCache::get(const TextureRef& texture) {
  if (!texture || texture->image.pixels.empty()) return get(white_);
  Upload& upload = uploads_[texture];
  while (!upload.whole) advance(*texture, upload);
  return upload.texture;
}

bool TextureCache::upload(const TextureRef& texture, Deadline deadline) {
  if (!texture || texture->image.pixels.empty()) return true;
  Upload& upload = uploads_[texture];
  while (!upload.whole && Deadline::clock::now() < deadline) advance(*texture, upload);
  return upload.whole;
}

// Every level exists before any is filled, or a driver would move the pixels once for each new level.
void TextureCache::allocate(const Texture& texture, Upload& upload) const {
  const TextureLayout layout(texture, largest_);
  const GLenum target = texture.cube ? GL_TEXTURE_CUBE_MAP : texture.is_atlas() ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
  upload.texture.target = target;
  glBindTexture(target, upload.texture.object.id());
  const bool wraps = target == GL_TEXTURE_2D;
  const GLenum between_levels = texture.blends_mipmaps ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST;
  set_sampling(target, texture.mipmaps ? between_levels : GL_LINEAR, wraps ? texture.wrap_u : Wrap::clamp,
               wraps ? texture.wrap_v : Wrap::clamp);
  glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, layout.levels - layout.skipped - 1);
  if (anisotropic_ && texture.mipmaps) glTexParameterf(target, GL_TEXTURE_MAX_ANISOTROPY_EXT, 8);
  for (int level = 0; level < layout.levels - layout.skipped; ++level) {
    const int width = std::max(layout.width >> (level + layout.skipped), 1);
    const int height = std::max(layout.height >> (level + layout.skipped), 1);
    if (target == GL_TEXTURE_2D_ARRAY) {
      glTexImage3D(target, level, GL_RGBA8, width, height, layout.columns * layout.rows, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                   nullptr);
      continue;
    }
    for (int face = 0; face < layout.rows; ++face) {
      glTexImage2D(texture.cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : target, level, GL_RGBA8, width, height, 0,
                   GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    }
  }
}

void TextureCache::advance(const Texture& texture, Upload& upload) const {
  const TextureLayout layout(texture, largest_);
  const int layers = layout.columns * layout.rows;
  if (upload.layer == 0 && upload.level == 0) allocate(texture, upload);
  if (upload.level > 0) {
    upload.pixels = half_size(upload.pixels.pixels.empty() ? texture.image : upload.pixels);
  } else if (layers > 1) {
    upload.pixels = cropped(texture.image, upload.layer % layout.columns * layout.width,
                            upload.layer / layout.columns * layout.height, layout.width, layout.height);
  }
  const Image& image = upload.pixels.pixels.empty() ? texture.image : upload.pixels;
  const GLenum target = upload.texture.target;
  glBindTexture(target, upload.texture.object.id());
  const int level = upload.level - layout.skipped;
  if (level >= 0 && target == GL_TEXTURE_2D_ARRAY) {
    glTexSubImage3D(target, level, 0, 0, upload.layer, image.width, image.height, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                    image.pixels.data());
  } else if (level >= 0) {
    glTexSubImage2D(texture.cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + upload.layer : target, level, 0, 0, image.width,
                    image.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  }
  if (++upload.level < layout.levels) return;
  upload.level = 0;
  upload.pixels = {};
  upload.whole = ++upload.layer == layers;
}

}  // namespace orogen
