#include "editor/selection.h"

#include "edit/step.h"

namespace orogen::editor {
namespace {

std::vector<Object> without_twins(const Ground& ground, std::span<const Object> objects) {
  constexpr double same_spot = 0.05;  // Cells, as the steps have it.
  std::vector<Object> kept;
  for (const Object& object : objects) {
    const auto has_as_twin = [&](const Motion& copy) {
      const DVec2 place = copy(object.place());
      return std::ranges::any_of(kept, [&](const Object& earlier) {
        const DVec2 apart = glm::abs(earlier.place() - place) / ground.cell();
        return std::max(apart.x, apart.y) <= same_spot && earlier.name == object.name;
      });
    };
    if (std::ranges::none_of(std::span(ground.copies()).subspan(1), has_as_twin)) kept.push_back(object);
  }
  return kept;
}

}  // namespace

std::optional<Object> object_at(const Ground& ground, const Lens& lens, Vec2 pixel) {
  constexpr double reach = 24;  // Cells behind an object, where the ray through its top may land.
  const std::optional<DVec3> hit = ground.hit(lens.ray(pixel));
  if (!hit) return std::nullopt;
  std::optional<Object> nearest;
  float least = infinity;
  for (Object& object : ground.map().objects_in(Extent::around(ground.frame().to_cell(*hit), reach), ground.report())) {
    const Vec3 foot = foot_of(object);
    const auto width = static_cast<float>(std::max(object.radius, 0.6) * ground.cell());
    const std::optional<Vec2> low = lens.pixel_of(foot);
    const double height = std::max<double>(2 * ground.cell(), object.bounds ? object.bounds->max[2] - foot.z : 0);
    const std::optional<Vec2> high = lens.pixel_of(foot + Vec3(0, 0, height));
    if (!low || !high) continue;
    const Vec2 upright = *high - *low;
    const float share = saturate(glm::dot(pixel - *low, upright) / std::max(glm::dot(upright, upright), 1.0F));
    const float distance = glm::distance(pixel, *low + upright * share);
    // A town is also held by its name, which stands under it.
    const float least_pixels = lens.size().y / (object.kind == ObjectKind::party ? 32 : 60);
    if (distance > std::max(width * lens.pixels_per_unit(foot), least_pixels) || distance >= least) continue;
    least = distance;
    nearest = std::move(object);
  }
  return nearest;
}

std::vector<Object> objects_between(const Ground& ground, const Lens& lens, Vec2 from, Vec2 to) {
  constexpr double reach = 512;  // Cells, which keeps a continent's far tiles unread.
  const Extent box{glm::min(from, to), glm::max(from, to)};
  Extent searched;
  int corners_on_ground = 0;
  for (const Vec2 corner : {from, to, Vec2(from.x, to.y), Vec2(to.x, from.y)}) {
    const std::optional<DVec3> hit = ground.hit(lens.ray(corner));
    if (hit) searched.add(ground.frame().to_cell(*hit));
    corners_on_ground += hit ? 1 : 0;
  }
  searched = corners_on_ground == 4 ? searched.grown(32)
                                    : Extent::around(ground.frame().to_cell(Vec2(lens.camera().eye)), reach);
  std::vector<Object> objects = ground.map().objects_in(searched, ground.report());
  std::erase_if(objects, [&](const Object& object) {
    const std::optional<Vec2> pixel = lens.pixel_of(foot_of(object));
    return !pixel || !box.contains(*pixel);
  });
  return objects;
}

std::vector<Object> objects_called(const Ground& ground, std::span<const std::string> ids) {
  std::vector<Object> objects;
  for (const std::string& id : ids) {
    if (std::optional<Object> object = ground.map().find_object(id, ground.report()))
      objects.push_back(std::move(*object));
  }
  return objects;
}

std::string shifting_steps(const Ground& ground, std::span<const Object> objects, DVec2 by) {
  std::string steps;
  for (const Object& object : without_twins(ground, objects))
    steps += fmt::format("move {} to={}\n", quoted_for_step(object.id), ground.typed(object.place() + by));
  return steps;
}

std::string turning_steps(const Ground& ground, std::span<const Object> objects, double degrees) {
  const std::vector<Object> own = without_twins(ground, objects);
  DVec2 middle(0);
  for (const Object& object : own) middle += object.place() / static_cast<double>(own.size());
  const Motion turn = Motion::turning(degrees).about(middle);
  std::string steps;
  for (const Object& object : own) {
    const std::string to = own.size() > 1 ? " to=" + ground.typed(turn(object.place())) : "";
    steps += fmt::format("move {}{} yaw={}\n", quoted_for_step(object.id), to, typed_number(turn.yaw(object.yaw)));
  }
  return steps;
}

std::string scaling_steps(const Ground& ground, std::span<const Object> objects, double factor) {
  std::string steps;
  for (const Object& object : without_twins(ground, objects)) {
    steps += fmt::format("move {} scale={}\n", quoted_for_step(object.id),
                         typed_number(std::clamp(object.scale * factor, 0.05, 50.0)));
  }
  return steps;
}

std::string removing_steps(const Ground& ground, std::span<const Object> objects) {
  std::string steps;
  for (const Object& object : without_twins(ground, objects))
    steps += fmt::format("remove {}\n", quoted_for_step(object.id));
  return steps;
}

}  // namespace orogen::editor
