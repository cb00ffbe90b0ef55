#include "map/object.h"

namespace orogen {

Object moved(Object object, const Motion& motion) {
  const DVec2 place = motion(object.place());
  object.position = {place.x, place.y, object.position[2]};
  object.yaw = motion.yaw(object.yaw);
  if (std::optional<Bounds>& bounds = object.bounds) {
    const Extent plan = motion(Extent{{bounds->min[0], bounds->min[1]}, {bounds->max[0], bounds->max[1]}});
    bounds = {{plan.low.x, plan.low.y, bounds->min[2]}, {plan.high.x, plan.high.y, bounds->max[2]}};
  }
  return object;
}

}  // namespace orogen
