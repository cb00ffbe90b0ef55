// The classic look of outdoor water, which a map draws when the engine's water is off.
#pragma once

#include "scene/material.h"

namespace orogen {

// Tinted and faded by its vertices, lit by the sun, and blended over the bed.
inline void make_clear_water(Stage& stage, float sparkle) {
  stage.color.kind = ColorSource::Kind::vertex;
  stage.alpha.kind = AlphaSource::Kind::vertex;
  stage.blend = blend_alpha;
  stage.depth_write = false;
  stage.sunlit = true;
  stage.sparkle = sparkle;
}

}  // namespace orogen
