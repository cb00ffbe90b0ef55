// A ground tile's atlas, from the game: full tiles, and transitions that cover some of a cell's corners.
#pragma once

#include <array>

#include "scene/texture.h"

namespace orogen::wc3 {

// A mask is the sum of these for the corners that a tile covers, in the order of cell_corners.
inline constexpr std::array<int, 4> corner_masks{2, 1, 4, 8};
inline constexpr int full_mask = 15;

// It is four cells tall whatever its pixels, and twice as wide if it has a second block of full tiles.
TextureRef make_tile_atlas(Texture texture);

// The column and row to draw in a cell of the map, whose south-west corner has this variation.
glm::ivec2 atlas_piece(const Texture& atlas, int mask, int variation);

}  // namespace orogen::wc3
