// Colours laid over the ground to show what it is like, rather than how it looks.
#pragma once

#include <array>
#include <string_view>

#include "scene/texture.h"

namespace orogen {

inline constexpr std::array<std::string_view, 5> overlay_names{"none", "pathing", "slope", "height", "flow"};

struct Overlay {
  enum class Kind { none, pathing, slope, height, flow };  // As overlay_names.

  // Slope and height are read off the ground's triangles. The picture lies over those, and is all of the others.
  Kind kind = Kind::none;
  TextureRef picture;
  std::array<Vec4, 2> picture_from_world{};  // The rows that give its u and v.
  float lowest = 0;                          // Heights, in the scene's units.
  float highest = 1;
  float contour_step = 1;
};

}  // namespace orogen
