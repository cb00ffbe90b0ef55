// What a liquid's own stages do to the picture on the whole, for the engine's water to keep.
#pragma once

#include "scene/scene.h"

namespace orogen::water {

// Over the upward triangles that have this material. Lightmaps count as they are there; other textures by their mean.
Liquid::OwnLook measure_own_look(const Region& region, const Material& material);

}  // namespace orogen::water
