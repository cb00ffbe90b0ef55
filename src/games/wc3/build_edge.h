// What lies past the map's edge: open sea round an island, and otherwise the cut sides of a block of land.
#pragma once

#include "games/wc3/build_ground.h"
#include "games/wc3/build_water.h"

namespace orogen::wc3 {

// The height of the sea, if most of the edge lies under one and none of it is dry land below that.
std::optional<float> open_sea_level(const Ground& ground);

// How far the cut sides go under the lowest ground.
inline float skirt_depth(GridSize cells) { return std::max(cells.width, cells.height) * cell_size / 40; }

// `reach` is how far the sea goes, in world units.
Region build_edge(const Ground& ground, const GroundBuilder& tiles, const WaterBuilder& water, float lowest,
                  float reach);

}  // namespace orogen::wc3
