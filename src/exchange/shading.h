// What a material does to a pixel, worked out without a GPU: at time 0, with no light and no viewer.
#pragma once

#include <array>
#include <cstring>
#include <deque>
#include <map>
#include <span>

#include "scene/model.h"

namespace orogen {

// Bilinear, from one mip level of a texture.
class Lookup {
 public:
  Lookup() = default;  // White.
  Lookup(const Texture& texture, const Image& level);

  [[nodiscard]] Vec4 at(Vec2 uv) const {
    if (pixels_ == nullptr) return Vec4(1);
    const TexelPair x = across_.around(uv.x);
    const TexelPair y = down_.around(uv.y);
    const auto along = [&](int row) { return mix(texel(x.first, row), texel(x.second, row), x.share); };
    const uint64_t bits = mix(along(y.first), along(y.second), y.share);
    return Vec4(glm::ivec4(bits & 255, bits >> 32 & 255, bits >> 16 & 255, bits >> 48)) * (1.0F / 255);
  }

 private:
  static constexpr uint64_t low_bytes = 0x00FF00FF00FF00FF;

  struct TexelPair {
    int first;
    int second;
    uint64_t share;  // Of the second, in 256ths.
  };

  struct Axis {
    Axis() = default;
    Axis(int texels, int atlas_cells, Wrap wrap);

    [[nodiscard]] TexelPair around(float coordinate) const {
      constexpr float far = 1e6F;
      const auto place = static_cast<int64_t>((std::abs(coordinate) < far ? coordinate : 0) * scale) + 128;
      const uint64_t share = place & 255;
      const int64_t second = place >> 8;
      if (repeats) {
        const auto wrapped =
            static_cast<int>((size & (size - 1)) == 0 ? second & (size - 1) : (second % size + size) % size);
        return {(wrapped == 0 ? size : wrapped) - 1, wrapped, share};
      }
      const int cell = std::min(static_cast<int>(saturate(coordinate) * static_cast<float>(cells)), cells - 1);
      const int64_t low = cells == 1 ? 0 : cell * size / cells;
      const int64_t high = cells == 1 ? size - 1 : std::max<int64_t>((cell + 1) * size / cells - 1, low);
      return {static_cast<int>(std::clamp(second - 1, low, high)), static_cast<int>(std::clamp(second, low, high)),
              share};
    }

    int size = 1;
    int cells = 1;
    bool repeats = false;
    float scale = 0;
  };

  // Red, blue, green and alpha in 16 bits each, so that one multiplication serves them all.
  [[nodiscard]] uint64_t texel(int column, int row) const {
    uint32_t bits = 0;
    std::memcpy(&bits, pixels_ + static_cast<size_t>(row) * across_.size + column, sizeof(bits));
    return (bits | uint64_t{bits} << 24) & low_bytes;
  }
  static uint64_t mix(uint64_t a, uint64_t b, uint64_t share) {
    return (a * (256 - share) + b * share + 0x0080008000800080) >> 8 & low_bytes;
  }

  const Rgba* pixels_ = nullptr;
  Axis across_;
  Axis down_;
};

// Makes mip levels as they are asked for. The textures must outlive it, and it the lookups.
class MipLevels {
 public:
  // `step` is the root of the area in UV that one sample stands for.
  Lookup lookup(const TextureRef& texture, float step);

 private:
  std::map<const Texture*, std::deque<Image>> smaller_;
};

// Its lightmap, if that is all that the stage draws.
TextureRef lightmap_in(const Stage& stage);
// The lightmap that lights the material in any way, or null.
TextureRef lightmap_of(const Material& material);
// Whether its texture lies still on the surface, whoever looks at it.
bool is_painted_on(const Stage& stage);

Vec2 stage_uv(const Stage& stage, const Mesh& mesh, uint32_t vertex);
// The part of a stage's colour that every vertex shares, and the rest, for a vertex of this colour.
Vec4 steady_tint(const Stage& stage);
Vec4 vertex_tint(const Stage& stage, Rgba color);
// As in shaders/stage.glsl: the covered share along a cell's top and along its bottom, and the way down it; and the
// texel that those make of one with a threshold.
Vec3 fringe_shares(const Fringe& fringe, Vec2 uv, uint8_t corners);
Vec4 fringed(const Fringe& fringe, const Vec4& texel, const Vec3& shares);
// The frame's colour after the stage has drawn `color` over it.
Vec3 drawn_over(const Stage& stage, const Vec4& color, const Vec3& frame);

}  // namespace orogen
