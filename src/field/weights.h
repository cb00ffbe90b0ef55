// Weights: fields from 0 to 1 that say where an edit acts.
#pragma once

#include "field/field.h"
#include "field/motion.h"

namespace orogen {

// A smooth edge: 0 outside a shape, and 1 from `fade` inside it. With no fade, the edge itself is inside.
double faded(double distance_inside, double fade);

// A round brush, drawn along the points. `stretch` is the length of one cell of the grid each way, in the unit of
// `radius` and `fade`; it is 1 but where a grid was fitted to a mesh.
FieldRef brush_weight(std::vector<DVec2> path, double radius, double fade, DVec2 stretch = DVec2(1));
FieldRef rectangle_weight(const Extent& rectangle, double fade, DVec2 stretch = DVec2(1));

// The product of the fields, each clamped to 0..1, with no value as 0. A later one is asked only where the product of
// those before it is not 0, so put the cheap and narrow ones first. Of none it is 1.
FieldRef product_weight(std::vector<FieldRef> factors);

// The greatest of the weight's copies, one for each motion.
FieldRef repeated_weight(const FieldRef& weight, std::span<const Motion> copies);
// A value that goes with such a weight: each copy brings its own, and where they overlap they are averaged by their
// weights. So the result is as symmetric as the copies, and has no seam. Points::z stays the site's own.
FieldRef repeated_value(const FieldRef& value, const FieldRef& weight, std::span<const Motion> copies);

// Their heights and site numbers mean nothing elsewhere, and are left behind.
PointList moved_points(const Points& points, const Motion& motion);

// What the field has at a point, the result has where the motion takes that point.
template <class T>
FieldRefOf<T> moved_field(FieldRefOf<T> field, const Motion& motion) {
  if (motion == Motion()) return field;
  Extents support = field->support();
  for (Extent& extent : support) extent = motion(extent);
  const auto fill = [field = std::move(field), back = motion.inverse()](const Points& points, std::span<T> out) {
    field->sample(moved_points(points, back), out);
  };
  return make_field<T>(fill, std::move(support));
}

// The field's values, each put through `change`.
template <class T, class Change, class Result = std::invoke_result_t<Change, const T&>>
FieldRefOf<Result> mapped_field(FieldRefOf<T> field, Change change) {
  return make_field<Result>([field = std::move(field), change](const Points& points, std::span<Result> out) {
    std::ranges::transform(field->values(points), out.begin(), change);
  });
}

}  // namespace orogen
