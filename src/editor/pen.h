// Draws on the ground, for the picture that a lens sees.
#pragma once

#include "editor/toolbox.h"

namespace orogen::editor {

class Pen {
 public:
  Pen(const Ground& on, const Lens& through) : ground(on), lens(through) {}

  // These lie on the ground, and break off where there is none. Places and radii are in the game's units.
  void line(std::span<const DVec2> corners, Rgba color, float width);
  void ring(DVec2 middle, double radius, Rgba color, float width);
  void outline(const Extent& cells, const Motion& motion, Rgba color, float width);
  // A ring, with a tick the way that it faces.
  void footprint(DVec2 middle, double radius, double yaw, Rgba color);
  // A sign that stands for an object.
  void figure(const Vec3& foot, Figure figure);
  void ghost(const Clip& clip, const Motion& motion, double lift);

  const Ground& ground;
  const Lens& lens;
  std::vector<Mark> marks;

 private:
  void through(std::span<const DVec2> places, Rgba color, float width);
};

}  // namespace orogen::editor
