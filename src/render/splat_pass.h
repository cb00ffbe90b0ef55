// The pass that draws ground whose layers are mixed before they are lit.
#pragma once

#include "render/pass.h"

namespace orogen {

Pass splat_pass(const Material& material, const Splat& splat, const Variant& variant);

}  // namespace orogen
