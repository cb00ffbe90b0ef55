// Going over the cells and vertices of a grid.
#pragma once

#include <array>

#include "core/math.h"
#include "orogen/grid.h"

namespace orogen {

// A cell's corners, counter-clockwise from the south-west.
inline constexpr std::array<glm::ivec2, 4> cell_corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

// Calls visit(point) for each point of first <= point < end, row by row.
template <class Function>
void for_each_point(glm::ivec2 first, glm::ivec2 end, const Function& visit) {
  for (int y = first.y; y < end.y; ++y) {
    for (int x = first.x; x < end.x; ++x) visit(glm::ivec2(x, y));
  }
}
template <class Function>
void for_each_cell(GridSize cells, const Function& visit) {
  for_each_point({0, 0}, {cells.width, cells.height}, visit);
}
template <class Function>
void for_each_corner(GridSize cells, const Function& visit) {
  for_each_point({0, 0}, {cells.width + 1, cells.height + 1}, visit);
}

// Bilinear between value(corner) at the corners of a cell; `share` runs from 0 to 1 across it.
template <class Function>
auto mix_corners(glm::ivec2 cell, Vec2 share, const Function& value) {
  return glm::mix(glm::mix(value(cell), value(cell + cell_corners[1]), share.x),
                  glm::mix(value(cell + cell_corners[3]), value(cell + cell_corners[2]), share.x), share.y);
}

}  // namespace orogen
