// A sky shader's box and cloud layers, as a model around the eye.
#pragma once

#include "games/q3/scene/textures.h"
#include "scene/model.h"

namespace orogen::q3 {

// Where a direction meets a layer of cloud that curves around a small planet, in radians.
Vec2 cloud_coordinates(const Vec3& direction, float cloud_height);

ModelRef build_sky(const Shader& shader, Stages clouds, float cloud_height, Textures& textures);

}  // namespace orogen::q3
