// Questions that a map's tree and brushes answer.
#pragma once

#include "games/q3/formats/bsp.h"

namespace orogen::q3 {

// Null for a map with no tree.
const Leaf* leaf_at(const Bsp& bsp, const Vec3& point);

// The part of a segment that lies inside a brush, as fractions of it; it misses when enter > leave.
struct Crossing {
  float enter = 0;
  float leave = 1;
  const BrushSide* side = nullptr;  // Where it enters; null when it starts inside.
};
// `half_size` is that of a box that is moved along the segment.
Crossing cross_brush(const Bsp& bsp, const Brush& brush, const Vec3& from, const Vec3& to,
                     const Vec3& half_size = Vec3(0));

struct Trace {
  float fraction = 1;
  const Brush* brush = nullptr;     // What was hit, if anything.
  const BrushSide* side = nullptr;  // Null when the box was in it from the start.
};
// Moves a box through the world's brushes with any of these contents. Patches are not in its way.
Trace trace(const Bsp& bsp, const Vec3& from, const Vec3& to, uint32_t contents, const Vec3& half_size = Vec3(0));

}  // namespace orogen::q3
