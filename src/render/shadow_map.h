// The sun's shadows on everything that is loaded. Nothing moves, so they are drawn again only when that or the sun
// changes.
#pragma once

#include "render/painter.h"
#include "render/target.h"

namespace orogen {

class ShadowMap {
 public:
  // Points the surroundings at the map, and says whether it had to be drawn.
  bool update(Painter& painter, Surroundings& surroundings, int side);

 private:
  void draw(Painter& painter, const Surroundings& surroundings, int side);

  Target target_{Target::Holds::shadow};
  DrawList list_;
  std::vector<std::weak_ptr<const Region>> regions_;
  Vec3 to_sun_{0};
  Mat4 shadow_from_world_{1};
  Vec2 texel_{0};
};

}  // namespace orogen
