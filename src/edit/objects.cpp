#include "edit/objects.h"

namespace orogen {

bool takes_new_objects(const Map& map, Report& report) {
  try {
    std::ignore = map.object_types("", report);
    return true;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::unsupported) throw;
    return false;
  }
}

PointList cells_of(std::span<const Object> objects, const GridFrame& frame) {
  PointList cells;
  for (const Object& object : objects) cells.add(frame.to_cell(object.place()));
  return cells;
}

std::vector<double> ground_under(std::span<const Object> objects, const Map& map, Report& report) {
  const GridFrame frame = map.frame();
  std::vector<double> heights = map.field(Layer::height, report)->values(cells_of(objects, frame));
  for (double& height : heights) height *= frame.cell_size;
  return heights;
}

std::vector<Object> objects_under(const FieldOf<double>& weight, const Map& map, Report& report) {
  constexpr double farthest = 1e9;  // Cells. A damaged file may place an object anywhere, and at NaN.
  const GridFrame frame = map.frame();
  std::vector<Object> near = map.objects_in(hull_of(weight.support()), report);
  std::erase_if(near, [&](const Object& object) { return !(glm::length(frame.to_cell(object.place())) < farthest); });
  const std::vector<double> weights = weight.values(cells_of(near, frame));
  std::vector<Object> under;
  for (size_t i = 0; i < near.size(); ++i) {
    if (weights[i] >= half_weight) under.push_back(std::move(near[i]));
  }
  return under;
}

void set_height(Object& object, double height) {
  if (object.bounds) {
    object.bounds->min[2] += height - object.position[2];
    object.bounds->max[2] += height - object.position[2];
  }
  object.position[2] = height;
}

}  // namespace orogen
