// The sky around a new map: sun, clouds and far mountains.
#pragma once

#include "games/q3/cube.h"
#include "image/image.h"

namespace orogen::q3 {

Image paint_sky(const CubeSide& side);

}  // namespace orogen::q3
