// Which ground covers the map, and how much, as blend maps with soft and wandering borders.
#pragma once

#include "games/mb/ground.h"
#include "scene/material.h"

namespace orogen::mb {

class Cover {
 public:
  explicit Cover(const Ground& ground);

  // Into the blend maps.
  [[nodiscard]] Vec2 uv(Vec2 position) const { return (position - origin_) / texel_ / Vec2(size_); }
  // The cheapest material that draws everything within these bounds.
  MaterialRef material_for(const Box& bounds);

 private:
  using Plane = std::vector<uint8_t>;  // One value for each texel, from the south-west.

  [[nodiscard]] Plane rasterise(const Ground& ground) const;
  [[nodiscard]] Plane wander(const Plane& kinds) const;
  [[nodiscard]] Plane share_of(const Plane& kinds, SurfaceClass kind) const;
  void roughen(std::vector<Plane>& shares, int y) const;
  void shade_crags(const Plane& rock, int y, Image& weights) const;

  Vec2 origin_{0};
  float texel_ = 1;
  glm::ivec2 size_{1};
  float softness_ = 1;                // Texels.
  std::vector<SurfaceClass> layers_;  // The commonest first.
  Plane present_;                     // A bit for each layer that shows.
  std::array<TextureRef, 2> weights_;
  std::array<MaterialRef, 2 * Splat::max_layers> materials_;
};

}  // namespace orogen::mb
