// Between the installed World and the map inside it, for the modules that draw one.
#pragma once

#include "orogen/world.h"
#include "world/open_map.h"

namespace orogen {

struct WorldAccess {
  static const OpenMap& open(const World& world) { return *world.map_; }
  static World of(OpenMap open);
  // Another version of the same map.
  static World next(const World& world, MapRef map);
};

}  // namespace orogen
