// A script's stages and deforms in the scene's terms.
#pragma once

#include "games/q3/scene/build_material.h"

namespace orogen::q3 {

Stages build_stages(const Shader& shader, const Setting& setting, const Rules& rules, Textures& textures);

}  // namespace orogen::q3
