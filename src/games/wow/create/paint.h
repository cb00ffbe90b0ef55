// Turns a surface at each vertex into a chunk's texture layers and blend maps.
#pragma once

#include "games/wow/formats/adt.h"

namespace orogen::wow {

// The texture at each of a chunk's corners and one more all round, row by row from the north-west.
inline constexpr int paint_side = chunk_cells + 3;
using PaintGrid = std::array<uint32_t, paint_side * paint_side>;

// Borders wander a little, alike on both sides of a chunk's edge. `place` counts chunks from the map's corner.
// Returns false if the chunk needed more than the four layers that the game draws.
bool paint_chunk(const PaintGrid& textures, glm::ivec2 place, Paint& paint);

}  // namespace orogen::wow
