// The one texture of each kind of tree: foliage with holes in its alpha, and a strip of bark down its right edge.
#pragma once

#include "art/art.h"

namespace orogen::art {

inline constexpr float foliage_width = 0.875F;  // The share of the texture left of the bark.

// A bough for conifers and a frond for palms, both growing downwards from the top; a round spray of leaves or twigs for
// the others.
TextureRef foliage_texture(Tree kind);

}  // namespace orogen::art
