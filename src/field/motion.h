// Moving, turning and mirroring the ground plan.
#pragma once

#include "field/extent.h"

namespace orogen {

// point -> x_to * point.x + y_to * point.y + shift
struct Motion {
  DVec2 x_to{1, 0};
  DVec2 y_to{0, 1};
  DVec2 shift{0};

  static Motion shifting(DVec2 by) { return {.shift = by}; }
  // Anticlockwise about the origin. Quarter turns are exact.
  static Motion turning(double degrees);

  [[nodiscard]] DVec2 direction(DVec2 vector) const { return x_to * vector.x + y_to * vector.y; }
  DVec2 operator()(DVec2 point) const { return direction(point) + shift; }
  // The hull of the moved rectangle.
  Extent operator()(const Extent& extent) const;
  // Where something that faced `degrees` faces afterwards, from 0 up to 360.
  [[nodiscard]] double yaw(double degrees) const;

  [[nodiscard]] bool mirrors() const { return cross_2d(x_to, y_to) < 0; }
  [[nodiscard]] Motion inverse() const;
  // This motion, and `next` after it.
  [[nodiscard]] Motion then(const Motion& next) const;
  // The same turn or mirror, but about another point than the origin.
  [[nodiscard]] Motion about(DVec2 middle) const { return {x_to, y_to, middle - direction(middle)}; }

  bool operator==(const Motion&) const = default;
};

// One of the eight ways to lay a square down again, by where the two axes go.
struct Orientation {
  glm::ivec2 x_to{1, 0};
  glm::ivec2 y_to{0, 1};

  [[nodiscard]] bool swaps_axes() const { return x_to.x == 0; }
  [[nodiscard]] bool mirrors() const { return motion().mirrors(); }
  [[nodiscard]] Motion motion() const { return {x_to, y_to}; }
  [[nodiscard]] Orientation inverse() const { return {{x_to.x, y_to.x}, {x_to.y, y_to.y}}; }
  [[nodiscard]] glm::ivec2 direction(glm::ivec2 step) const { return x_to * step.x + y_to * step.y; }
  // Of an array or a grid, afterwards.
  [[nodiscard]] glm::ivec2 size(glm::ivec2 before) const { return glm::abs(direction(before)); }
  // Where an entry goes in an array whose indices run from 0 to `last`, both included.
  [[nodiscard]] glm::ivec2 index(glm::ivec2 at, glm::ivec2 last) const {
    return direction(at) - glm::min(direction(last), 0);
  }

  bool operator==(const Orientation&) const = default;
};

inline constexpr Orientation mirror_x{{-1, 0}, {0, 1}};
inline constexpr Orientation mirror_y{{1, 0}, {0, -1}};
inline constexpr Orientation mirror_diagonal{{0, 1}, {1, 0}};
inline constexpr Orientation quarter_turn{{0, 1}, {-1, 0}};
inline constexpr Orientation half_turn{{-1, 0}, {0, -1}};

}  // namespace orogen
