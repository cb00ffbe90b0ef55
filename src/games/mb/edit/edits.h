// An edit of each layer of the mesh.
#pragma once

#include "games/mb/edit/sites.h"
#include "map/edit.h"
#include "orogen/report.h"

namespace orogen::mb {

// Throws Error(unsupported) for a layer that a mesh does not have.
void apply_edit(Ground& ground, const Grid& grid, const Edit& edit, Report& report);

// The part of apply_edit for Layer::liquid.
void edit_liquid(Ground& ground, const Grid& grid, const Edit& edit, Report& report);

inline constexpr double highest_edit = 1e6;  // Game units.

// Within the limit and to six decimals. One that comes out as it was keeps all the decimals that it has.
void store_height(Ground& ground, uint32_t vertex, double height);

}  // namespace orogen::mb
