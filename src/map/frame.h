// Where a map's grid of cells lies in the game's own axes and units.
#pragma once

#include "field/motion.h"

namespace orogen {

struct GridFrame {
  DVec2 origin{0};       // The south-west corner.
  DVec2 east{1, 0};      // One cell to the east.
  DVec2 north{0, 1};     // One cell to the north.
  double cell_size = 1;  // Game units in one cell of height.

  // A grid of square cells with its middle on the origin, and +X to the east.
  static GridFrame centred(GridSize cells, double size) {
    return {DVec2(cells.width, cells.height) * (-size / 2), {size, 0}, {0, size}, size};
  }

  [[nodiscard]] DVec2 to_world(DVec2 cell) const { return origin + east * cell.x + north * cell.y; }
  [[nodiscard]] DVec2 to_cell(DVec2 world) const {
    return {glm::dot(world - origin, east) / glm::dot(east, east),
            glm::dot(world - origin, north) / glm::dot(north, north)};
  }
  // to_world, as a motion.
  [[nodiscard]] Motion motion() const { return {east, north, origin}; }
  // The middle of a grid of this size, in the game's axes.
  [[nodiscard]] DVec2 middle(GridSize cells) const { return to_world(Extent::of(cells).middle()); }

  // A turn or mirror in the game's axes, as the grid's axes see it.
  [[nodiscard]] Orientation on_grid(const Orientation& in_world) const {
    const auto image_of = [&](DVec2 axis) {
      const DVec2 turned = in_world.motion().direction(glm::normalize(axis));
      const DVec2 shares(glm::dot(turned, glm::normalize(east)), glm::dot(turned, glm::normalize(north)));
      return glm::ivec2(glm::round(shares));
    };
    return {image_of(east), image_of(north)};
  }

  bool operator==(const GridFrame&) const = default;
};

// Cells to add at each side of a grid; negative ones are cut off.
struct Growth {
  int west = 0;
  int south = 0;
  int east = 0;
  int north = 0;

  [[nodiscard]] GridSize of(GridSize cells) const { return {cells.width + west + east, cells.height + south + north}; }
  bool operator==(const Growth&) const = default;
};

}  // namespace orogen
