// How six images lie on a cube around the eye.
#pragma once

#include <array>
#include <string_view>

#include "core/math.h"

namespace orogen::q3 {

struct CubeSide {
  std::string_view suffix;
  Vec3 centre;
  Vec3 right;
  Vec3 down;

  // `uv` runs from (0, 0) at the image's top left to (1, 1).
  [[nodiscard]] Vec3 direction(Vec2 uv) const { return centre + right * (2 * uv.x - 1) + down * (2 * uv.y - 1); }
  [[nodiscard]] Vec2 uv(const Vec3& point) const {
    return Vec2(glm::dot(point, right), glm::dot(point, down)) / 2.0F + 0.5F;
  }
};
using CubeSides = std::array<CubeSide, 6>;  // +X, -X, +Y, -Y, +Z, -Z

inline const CubeSides sky_sides{{{"rt", {1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
                                  {"lf", {-1, 0, 0}, {0, 1, 0}, {0, 0, -1}},
                                  {"bk", {0, 1, 0}, {1, 0, 0}, {0, 0, -1}},
                                  {"ft", {0, -1, 0}, {-1, 0, 0}, {0, 0, -1}},
                                  {"up", {0, 0, 1}, {0, -1, 0}, {1, 0, 0}},
                                  {"dn", {0, 0, -1}, {0, -1, 0}, {-1, 0, 0}}}};

// OpenGL's own layout, which QFusion also reads.
inline const CubeSides axis_sides{{{"px", {1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
                                   {"nx", {-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
                                   {"py", {0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
                                   {"ny", {0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
                                   {"pz", {0, 0, 1}, {1, 0, 0}, {0, -1, 0}},
                                   {"nz", {0, 0, -1}, {-1, 0, 0}, {0, -1, 0}}}};

// The layout of a set of six, from the name of its first image.
inline const CubeSides& sides_named(std::string_view first) { return first.ends_with("px") ? axis_sides : sky_sides; }

}  // namespace orogen::q3
