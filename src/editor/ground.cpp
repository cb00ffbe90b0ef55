#include "editor/ground.h"

#include "api/access.h"

namespace orogen::editor {

Lens::Lens(const Camera& camera, Vec2 size)
    : camera_(camera), size_(size), axes_(-camera.left(), -camera.up(), camera.forward()) {}

Ray Lens::ray(Vec2 pixel) const {
  return ray_through(camera_, size_.x / size_.y, (pixel / size_ * 2.0F - 1.0F) * Vec2(1, -1));
}

float Lens::pixels_per_unit(const Vec3& point) const {
  if (camera_.ortho_width > 0) return size_.x / camera_.ortho_width;
  return size_.x / (2 * std::tan(glm::radians(camera_.fov) / 2) * glm::dot(point - camera_.eye, axes_[2]));
}

std::optional<Vec2> Lens::pixel_of(const Vec3& point) const {
  constexpr float farthest = 20'000;  // Pixels. Beside the eye, they go to infinity.
  const float scale = pixels_per_unit(point);
  const Vec2 offset = Vec2((point - camera_.eye) * axes_) * scale;
  return scale > 0 && glm::length(offset) < farthest ? std::optional(size_ / 2.0F + offset) : std::nullopt;
}

Ground::Ground(const History& history)
    : open_(WorldAccess::open(history.world())),
      frame_(map().frame()),
      symmetry_(static_cast<Symmetry>(std::ranges::find(symmetry_names, history.symmetry()) - symmetry_names.begin())),
      copies_(copies_in_world(symmetry_, map())),
      heights_(map().field(Layer::height, report())) {}

double Ground::height(DVec2 place) const { return heights_->at(frame_.to_cell(place)) * cell(); }

std::vector<double> Ground::heights(std::span<const DVec2> places) const {
  PointList points;
  for (const DVec2 place : places) points.add(frame_.to_cell(place));
  std::vector<double> values = heights_->values(points);
  for (double& value : values) value *= cell();
  return values;
}

std::optional<DVec3> Ground::hit(const Ray& ray) const {
  constexpr int most_strides = 400;
  constexpr double farthest = 600;  // Cells of the map that are crossed; a continent's far tiles would have to be read.
  const DVec3 way(ray.direction);
  const double level_share = glm::length(DVec2(way));
  const auto point_at = [&](double distance) { return DVec3(ray.origin) + way * distance; };
  const auto clearance = [&](double distance) { return point_at(distance).z - height(point_at(distance)); };
  const Extent plan = frame_.motion()(Extent::of(map().cells()));

  double over = 0;  // The farthest distance that is known not to be under the ground.
  double distance = 0;
  double crossed = 0;
  for (int stride = 0; stride < most_strides && crossed < farthest * cell(); ++stride) {
    const double above = clearance(distance);
    if (above <= 0) {
      for (int half = 0; half < 24; ++half) {
        const double middle = (over + distance) / 2;
        (clearance(middle) <= 0 ? distance : over) = middle;
      }
      return DVec3(DVec2(point_at(distance)), height(point_at(distance)));
    }
    const DVec2 place = point_at(distance);
    const double outside = glm::distance(place, glm::clamp(place, plan.low, plan.high));
    if (!has_value(above) && level_share < 1e-6) break;
    // Ground seldom rises faster than this.
    const double length = has_value(above) ? above / (std::abs(way.z) + 2 * level_share) : outside;
    over = distance;
    distance += std::max(length, cell() / 2);
    if (outside == 0) crossed += (distance - over) * level_share;
  }
  return std::nullopt;
}

std::string Ground::typed(DVec2 place) const {
  const int decimals = floor_within(std::ceil(2 - std::log10(cell())), 0, 6);
  return fmt::format("{:.{}f},{:.{}f}", place.x, decimals, place.y, decimals);
}

std::string typed_number(double value) { return fmt::format("{}", std::round(value * 1000) / 1000 + 0.0); }

}  // namespace orogen::editor
