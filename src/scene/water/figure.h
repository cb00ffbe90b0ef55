// A simple walking figure of rounded limbs, for actors.
#pragma once

#include "scene/water/simulation.h"

namespace orogen::water {

// These append props, all of one model, so that they are drawn in one call.
void add_figure(const Actor& actor, float unit, std::vector<Instance>& instances);
void add_projectile(const Projectile& projectile, float unit, std::vector<Instance>& instances);

}  // namespace orogen::water
