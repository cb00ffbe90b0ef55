// Moving the camera: flying, walking and swimming, and jumping to places.
#pragma once

#include "view/map_view.h"

namespace orogen::viewer {

struct Steering {
  Vec3 way{0};  // Forward, left and up, each from -1 to 1.
  bool slow = false;
};

class Navigator {
 public:
  explicit Navigator(MapView& view) : view_(view) {}

  void reset();
  // Says whether the camera will go on moving with no key held.
  bool step(const Steering& steering, float seconds);
  void turn(Vec2 pixels);
  // Circles around what is in the middle of the picture.
  void orbit(Vec2 pixels);
  // Slides over the ground, as if that were dragged.
  void pan(Vec2 pixels);
  // The wheel: closer or farther.
  void zoom(float notches);
  // Glides to stand over a point of the ground.
  void go_to(const Vec3& ground);
  // Glides to where the point is in the middle of the picture, with `width` of the world around it.
  void look_at(const Vec3& point, float width);
  void visit(const Place& place);
  void visit_next(int steps);
  void toggle_walking();
  void toggle_top();

  [[nodiscard]] bool is_walking() const { return walking_; }
  [[nodiscard]] bool is_swimming() const { return walking_ && swimming_; }
  [[nodiscard]] bool is_top() const { return view_.camera.ortho_width > 0; }

 private:
  [[nodiscard]] float unit() const { return water::unit_of(view_.scene()); }
  [[nodiscard]] float height_over_ground() const;
  [[nodiscard]] float flying_speed() const;
  [[nodiscard]] Vec3 slide(const Vec3& from, Vec3 motion) const;
  bool walk(const Steering& steering, float seconds);
  void leave_top();

  MapView& view_;
  std::optional<Vec3> destination_;
  Camera before_top_;
  float rising_speed_ = 0;
  int place_ = -1;
  bool walking_ = false;
  bool swimming_ = false;
};

}  // namespace orogen::viewer
