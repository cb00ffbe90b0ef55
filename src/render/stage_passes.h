// Folds a material's stages into as few passes as give the same picture.
#pragma once

#include "render/pass.h"

namespace orogen {

std::vector<Pass> stage_passes(const Material& material, const Stages& stages, const Variant& variant);

}  // namespace orogen
