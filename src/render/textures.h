// Textures on the GPU. An atlas becomes an array with a layer for each cell.
#pragma once

#include <chrono>

#include "render/driver.h"
#include "render/gpu_cache.h"

namespace orogen {

using Deadline = std::chrono::steady_clock::time_point;

class TextureCache {
 public:
  // Anisotropic filtering is for real GPUs: in software it costs five times as much.
  explicit TextureCache(bool anisotropic);

  // Uploads what is missing. Null gives white.
  const GpuTexture& get(const TextureRef& texture);
  // Uploads a piece at a time until the deadline, and says whether the texture is whole.
  bool upload(const TextureRef& texture, Deadline deadline);
  void drop_unused() { uploads_.drop_unused(); }

 private:
  struct Upload {
    GpuTexture texture;
    int layer = 0;
    int level = 0;
    Image pixels;  // Of `level`, unless that is the texture's own image.
    bool whole = false;
  };
  void allocate(const Texture& texture, Upload& upload) const;
  void advance(const Texture& texture, Upload& upload) const;

  GpuCache<Texture, Upload> uploads_;
  TextureRef white_;
  int largest_ = largest_target();  // Pixels a side.
  bool anisotropic_;
};

// Sets the filters and wrapping of the texture that is bound to `target`.
void set_sampling(GLenum target, GLenum min_filter, Wrap wrap_u = Wrap::clamp, Wrap wrap_v = Wrap::clamp);

}  // namespace orogen
