// What a liquid's own stages do to the picture on the whole, for the engine's water to keep.
#pragma once

#include "scene/scene.h"

namespace orogen::water {

// Over the triangles that have this material, and lie within the box if one is given. Lightmaps count as they are
// there, and other textures by their mean.
Liquid::OwnLook measure_own_look(const Region& region, const Material& material, const std::optional<Box>& within = {});

// The stage that multiplies all before it by a lightmap, or null.
const Stage* lightmap_stage(const Material& material);
// The mean of that lightmap, as measure_own_look counts it.
Vec3 mean_light(const Region& region, const Material& material, const Box& within);

// The compiler gives a pool a second surface that faces down, and a material with two sides then draws on both.
bool is_drawn_twice(const Region& region, const Material& material, const Box& within);

}  // namespace orogen::water
