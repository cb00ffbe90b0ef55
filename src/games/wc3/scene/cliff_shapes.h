// Built-in cliffs and ramp flanks. A cell is a floor with one slab for each layer above it; a slab is a wall that winds
// between the cell's high and low corners, under a cap of ground. Where a wall crosses a cell's edge depends on that
// edge alone, so neighbours meet exactly.
#pragma once

#include "games/wc3/scene/build_ground.h"

namespace orogen::wc3 {

// Stone for a built-in wall, under a vertex colour from half_bright.
MaterialRef wall_material(const art::Look& look);
// The coordinates in it of a point on a wall that runs along X, or else along Y.
Vec2 wall_uv(const Vec3& position, bool along_x);

void add_cliff_shape(Batch& batch, const Ground& ground, const GroundBuilder& tiles, glm::ivec2 cell,
                     const MaterialRef& wall);

// The ground's outline between two neighbouring corners, both included.
std::vector<Vec3> edge_outline(const Ground& ground, glm::ivec2 from, glm::ivec2 to);

}  // namespace orogen::wc3
