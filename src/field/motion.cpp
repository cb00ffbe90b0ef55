#include "field/motion.h"

namespace orogen {
namespace {

constexpr double degrees_per_radian = 180 / std::numbers::pi;

double within_one_turn(double degrees) {
  const double rest = std::fmod(degrees, 360);
  return rest < 0 ? std::fmod(rest + 360, 360) : rest + 0.0;
}

}  // namespace

Motion Motion::turning(double degrees) {
  const double radians = within_one_turn(degrees) / degrees_per_radian;
  DVec2 along(std::cos(radians), std::sin(radians));
  if (std::fmod(degrees, 90) == 0) along = glm::round(along) + 0.0;
  return {along, {0 - along.y, along.x}};
}

Extent Motion::operator()(const Extent& extent) const {
  if (extent.empty()) return extent;
  if (!std::isfinite(extent.size().x + extent.size().y)) return Extent::everywhere();
  Extent hull;
  for (const double x : {extent.low.x, extent.high.x}) {
    for (const double y : {extent.low.y, extent.high.y}) hull.add((*this)(DVec2(x, y)));
  }
  return hull;
}

double Motion::yaw(double degrees) const {
  // Rounded, so that a quarter turn adds exactly 90.
  const double x_faces = std::round(std::atan2(x_to.y, x_to.x) * degrees_per_radian * 1e9) / 1e9;
  return within_one_turn(mirrors() ? x_faces - degrees : x_faces + degrees);
}

Motion Motion::inverse() const {
  const double area = cross_2d(x_to, y_to);
  Motion back{DVec2(y_to.y, -x_to.y) / area, DVec2(-y_to.x, x_to.x) / area};
  back.shift = -back.direction(shift);
  return back;
}

Motion Motion::then(const Motion& next) const { return {next.direction(x_to), next.direction(y_to), next(shift)}; }

}  // namespace orogen
