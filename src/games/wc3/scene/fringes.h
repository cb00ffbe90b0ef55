// Built-in tiles, and the ragged edge with which one ends over another.
#pragma once

#include "art/look.h"
#include "scene/material.h"

namespace orogen::wc3 {

inline constexpr int tile_span = 4;  // The cells that one copy of a built-in tile covers, each way.

Fringe fringe_of(const art::Look& look);
// The look's painting, with the thresholds of its fringe in the alpha.
TextureRef fringed_texture(const art::Look& look);

// The coordinates of a point of the map, in cells.
inline Vec2 tile_uv(Vec2 point) { return Vec2(point.x, -point.y) / float{tile_span}; }
// The vertex alpha that tells a fringe of the corners in this mask; see corner_masks.
uint8_t fringe_corners(int mask);

}  // namespace orogen::wc3
