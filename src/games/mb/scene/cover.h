// Which ground covers the map, and how much, as blend maps with soft and wandering borders.
#pragma once

#include "games/mb/ground.h"
#include "scene/material.h"

namespace orogen::mb {

inline constexpr float land_repeat = 11;  // The units that UV set 0 of the land takes to grow by 1.

// The texels of a whole map. Each tile works out its own part of them, and parts that overlap agree.
struct CoverGrid {
  explicit CoverGrid(const Ground& ground);

  // The faces that decide a Cover of this extent lie in this one.
  [[nodiscard]] Extent reach_of(const Extent& extent) const;

  Vec2 origin{0};
  float texel = 1;
  glm::ivec2 size{1};
  float softness = 1;               // Texels.
  std::vector<SurfaceClass> kinds;  // All there are, the commonest first.
};

class Cover {
 public:
  Cover(const Ground& ground, const CoverGrid& grid, const Extent& extent);

  // Into the blend maps.
  [[nodiscard]] Vec2 uv(Vec2 position) const { return (texels_to(position) - Vec2(first_)) / Vec2(size_); }
  // The number of the cheapest material that draws everything within these bounds.
  [[nodiscard]] size_t cheapest_for(const Box& bounds) const;
  [[nodiscard]] const MaterialRef& material(size_t number) const { return materials_.at(number); }

 private:
  [[nodiscard]] Vec2 texels_to(Vec2 position) const { return (position - origin_) / texel_; }

  Vec2 origin_;
  float texel_;
  glm::ivec2 first_{0};  // Of the grid's texels.
  glm::ivec2 size_{1};
  std::vector<uint8_t> present_;  // For each texel, a bit for each layer that shows. Empty if there is one layer.
  // For each layer, its blend with those before it, and then itself alone.
  std::vector<MaterialRef> materials_;
};

}  // namespace orogen::mb
