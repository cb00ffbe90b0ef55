// What a texture's or tile's name says about the ground.
#pragma once

#include "orogen/terrain.h"

namespace orogen {

// Goes by the words in the file name ("DunMoroghSnow02.blp"), then by those in its folders.
std::optional<SurfaceClass> guess_surface_class(std::string_view name);

}  // namespace orogen
