// Paints layered ground, as seen from straight above and unlit, into one texture.
#pragma once

#include "exchange/shading.h"

namespace orogen {

// Whether the material mixes layers across the ground or picks from an atlas, so that only baking can carry it.
bool needs_baking(const Material& material);

struct BakePart {
  const Mesh* mesh;
  const Part* part;
  Mat4 transform;
};

struct BakedGround {
  Image image;
  Box area;

  // The outer texels' middles lie on the area's edge, so that two neighbours show the same colour there.
  [[nodiscard]] Vec2 uv(Vec2 position) const;
};

// `longest_side` is in pixels; the result is smaller where the art has no such detail.
BakedGround bake_ground(std::vector<BakePart> parts, const Box& area, int longest_side);

}  // namespace orogen
