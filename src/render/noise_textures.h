// Seamless procedural textures that the renderer's own effects use.
#pragma once

#include "scene/texture.h"

namespace orogen {

// Density in red.
TextureRef cloud_texture();

}  // namespace orogen
