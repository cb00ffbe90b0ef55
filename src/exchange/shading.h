// What a material does to a pixel, worked out without a GPU: at time 0, with no light and no viewer.
#pragma once

#include <deque>
#include <map>

#include "scene/model.h"

namespace orogen {

// Bilinear, from one mip level of a texture.
class Lookup {
 public:
  Lookup() = default;  // White.
  Lookup(const Texture& texture, const Image& level) : texture_(&texture), image_(&level) {}

  [[nodiscard]] Vec4 at(Vec2 uv) const;

 private:
  const Texture* texture_ = nullptr;
  const Image* image_ = nullptr;
};

// Makes mip levels as they are asked for. The textures must outlive it, and it the lookups.
class MipLevels {
 public:
  // `step` is the distance in UV between two samples.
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
// The frame's colour after the stage has drawn `color` over it.
Vec3 drawn_over(const Stage& stage, const Vec4& color, const Vec3& frame);

}  // namespace orogen
