#include "field/extent.h"

namespace orogen {

Extent hull_of(const Extents& extents) {
  Extent hull;
  for (const Extent& extent : extents) {
    if (!extent.empty()) hull.add(extent);
  }
  return hull;
}

Extents grown(Extents extents, double margin) {
  std::erase_if(extents, [](const Extent& extent) { return extent.empty(); });
  for (Extent& extent : extents) extent = extent.grown(margin);
  return extents;
}

std::vector<glm::ivec2> blocks_reached(const Extents& extents, double side, glm::ivec2 count) {
  std::vector<glm::ivec2> blocks;
  for (const Extent& extent : extents) {
    if (extent.empty()) continue;
    const DVec2 low = extent.low / side;
    const DVec2 high = extent.high / side;
    const glm::ivec2 first(floor_within(low.x, 0, count.x), floor_within(low.y, 0, count.y));
    const glm::ivec2 last(floor_within(high.x, -1, count.x - 1), floor_within(high.y, -1, count.y - 1));
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) blocks.emplace_back(x, y);
    }
  }
  if (extents.size() > 1) {
    std::ranges::sort(blocks, {}, [](glm::ivec2 block) { return std::pair(block.y, block.x); });
    blocks.erase(std::unique(blocks.begin(), blocks.end()), blocks.end());
  }
  return blocks;
}

GridWindow window_around(const Extent& extent, GridSize cells) {
  const int west = floor_within(extent.low.x, 0, cells.width);
  const int south = floor_within(extent.low.y, 0, cells.height);
  const int east = floor_within(std::ceil(extent.high.x), west, cells.width);
  const int north = floor_within(std::ceil(extent.high.y), south, cells.height);
  return {west, south, {east - west, north - south}};
}

}  // namespace orogen
