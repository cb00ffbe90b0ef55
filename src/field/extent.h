// Rectangles of the ground plan, in cells from the grid's south-west corner.
#pragma once

#include <vector>

#include "core/math.h"
#include "orogen/grid.h"

namespace orogen {

// Its edges belong to it. Empty until something is added.
struct Extent {
  DVec2 low{infinity};
  DVec2 high{-infinity};

  static Extent everywhere() { return {DVec2(-infinity), DVec2(infinity)}; }
  static Extent of(GridSize cells) { return {DVec2(0), DVec2(cells.width, cells.height)}; }
  static Extent around(DVec2 point, double reach) { return {point - reach, point + reach}; }

  [[nodiscard]] bool empty() const { return !(low.x <= high.x && low.y <= high.y); }
  [[nodiscard]] DVec2 middle() const { return (low + high) / 2.0; }
  [[nodiscard]] DVec2 size() const { return high - low; }
  [[nodiscard]] bool contains(DVec2 point) const {
    return point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y;
  }
  [[nodiscard]] Extent within(const Extent& other) const {
    return {glm::max(low, other.low), glm::min(high, other.high)};
  }
  [[nodiscard]] bool overlaps(const Extent& other) const { return !within(other).empty(); }
  [[nodiscard]] Extent grown(double margin) const { return {low - margin, high + margin}; }

  void add(DVec2 point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  void add(const Extent& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
  }

  bool operator==(const Extent&) const = default;
};

// A part of the plan, as rectangles that may overlap. A stroke and its mirror image are then not the land between them.
using Extents = std::vector<Extent>;

Extent hull_of(const Extents& extents);
Extents grown(Extents extents, double margin);

// The square blocks that the extents touch, once each and row by row. Block (x, y) covers x * side <= X < (x + 1) *
// side, and there are `count` of them each way. What lies off the blocks touches none.
std::vector<glm::ivec2> blocks_reached(const Extents& extents, double side, glm::ivec2 count);

// The smallest window of the grid that holds the extent, or the nearest part of the grid's edge if it lies outside.
GridWindow window_around(const Extent& extent, GridSize cells);

}  // namespace orogen
