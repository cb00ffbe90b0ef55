// The loaded ground as seen from straight above: its heights, its colours, and how open each place is to the sky.
// Hollows are shaded by it, and water finds in it the banks that it mirrors.
#pragma once

#include "render/painter.h"
#include "render/target.h"

namespace orogen {

class GroundPlan {
 public:
  // Draws what has changed, and points the surroundings at the plan.
  void update(Painter& painter, Surroundings& surroundings);

 private:
  struct Drawn {
    std::weak_ptr<const Region> region;
    Box ground;
  };

  // Takes note of the regions, and returns the ground of those that came or went.
  Box changed_ground(std::span<const RegionRef> regions);
  void draw(Painter& painter, const Surroundings& surroundings, const Box& part);

  Target land_{Target::Holds::both};
  Target openness_{Target::Holds::color};
  DrawList list_;
  std::vector<Drawn> drawn_;
  Box bounds_;
  std::array<Vec3, 3> lighting_{};
};

}  // namespace orogen
