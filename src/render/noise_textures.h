// Seamless procedural textures that the renderer's own effects use.
#pragma once

#include "scene/texture.h"

namespace orogen {

// Density in red.
TextureRef cloud_texture();
// Wind-blown water: slopes in red and green, height in blue, and froth in alpha.
TextureRef wave_texture();

}  // namespace orogen
