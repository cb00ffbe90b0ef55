// What a liquid's own stages do to the picture on the whole, for the engine's water to keep.
#pragma once

#include "scene/scene.h"

namespace orogen::water {

// Over the triangles that have this material, and lie within the box if one is given. Lightmaps count as they are
// there, and other textures by their mean.
Liquid::OwnLook measure_own_look(const Region& region, const Material& material, const std::optional<Box>& within = {});

}  // namespace orogen::water
