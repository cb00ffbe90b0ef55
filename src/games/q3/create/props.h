// The trees and rocks of a new map. The game has none of its own, so they become part of the world's geometry.
#pragma once

#include "games/q3/create/land.h"
#include "map/map.h"
#include "scene/model.h"

namespace orogen::q3 {

// One tree or rock, in units.
struct Prop {
  // Of its model, which is one unit tall.
  [[nodiscard]] Vec3 placed(const Vec3& point) const { return foot + turned(point) * height; }
  [[nodiscard]] Vec3 turned(const Vec3& direction) const;
  [[nodiscard]] Box bounds() const;
  [[nodiscard]] const TextureRef& texture() const;

  ModelRef model;
  std::string_view look;  // Names its shader and image.
  Vec3 foot{0};
  float height = 1;
  Vec2 heading{1, 0};
  // The upright prism that players and shots hit. Its radius is 0 for what they pass through.
  float solid_radius = 0;
  float solid_height = 0;
  bool is_rock = false;
};

// For Game::new_object_types: `trees`, `rocks`, and each kind by its own name.
std::vector<ObjectType> prop_types(std::string_view name, double cell_size);
// Throws Error(limit) for more than the engine can draw.
std::vector<Prop> props_of(const std::vector<Object>& objects, const Land& land, Report& report);

// What the props keep the sun from, seen along its rays.
class PropShadows {
 public:
  PropShadows(std::span<const Prop> props, const Vec3& to_sun);

  // From 1 in the open down to what leaves let through.
  [[nodiscard]] float sun_share(const Vec3& point) const;

 private:
  // Where the ray through a point meets the height 0.
  [[nodiscard]] Vec2 cast(const Vec3& point) const { return Vec2(point) - slant_ * point.z; }
  void draw(const Prop& prop);

  Vec2 slant_;
  Vec2 origin_{0};
  float texel_ = 1;
  glm::ivec2 size_{0};
  std::vector<float> tops_;  // For each texel, the height at which its ray first meets a prop.
};

}  // namespace orogen::q3
