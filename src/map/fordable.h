// A map of a game in which nobody can wade, so that a river needs crossings.
#pragma once

#include "map/map.h"

namespace orogen {

class Fordable {
 public:
  virtual ~Fordable() = default;

  // With enough fords over the rivers that `before`, an earlier version, did not have to keep the land joined.
  [[nodiscard]] virtual MapRef with_fords(const Map& before) const = 0;
};

}  // namespace orogen
