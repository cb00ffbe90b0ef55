// Built-in paving of straight stones. It ends in straight kerbs, and lies over all natural ground so that they show.
#pragma once

#include "art/look.h"
#include "scene/texture.h"

namespace orogen::wc3 {

inline bool has_kerbs(const art::Look& look) {
  return look.pattern >= art::Pattern::bricks && look.pattern <= art::Pattern::marble;
}

// It has each partial mask for each place in the tile's span. `cell_pixels` is 128, or that halved one or more times.
TextureRef kerb_atlas(const art::Look& look, int cell_pixels);
// The column and row to draw in a cell of the map.
glm::ivec2 kerb_piece(int mask, glm::ivec2 cell);

}  // namespace orogen::wc3
