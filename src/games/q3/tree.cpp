#include "games/q3/tree.h"

namespace orogen::q3 {

const Leaf* leaf_at(const Bsp& bsp, const Vec3& point) {
  if (bsp.nodes.empty()) return nullptr;
  int32_t index = 0;
  while (index >= 0) {
    const Node& node = bsp.nodes[index];
    index = node.children[bsp.planes[node.plane].height_of(point) > 0 ? 0 : 1];
  }
  return &bsp.leaves[~index];
}

Crossing cross_brush(const Bsp& bsp, const Brush& brush, const Vec3& from, const Vec3& to, const Vec3& half_size) {
  Crossing crossing;
  if (brush.sides.count == 0) return {1, 0};
  for (const BrushSide& side : brush.sides.of(bsp.brush_sides)) {
    const Plane& plane = bsp.planes[side.plane];
    const float margin = glm::dot(glm::abs(plane.normal), half_size);
    const float start = plane.height_of(from) - margin;
    const float end = plane.height_of(to) - margin;
    if (start > 0 && end > 0) return {1, 0};
    const float fraction = start / (start - end);
    if (start > 0 && fraction >= crossing.enter) {
      crossing.enter = fraction;
      crossing.side = &side;
    } else if (end > 0) {
      crossing.leave = std::min(crossing.leave, fraction);
    }
  }
  return crossing;
}

Trace trace(const Bsp& bsp, const Vec3& from, const Vec3& to, uint32_t contents, const Vec3& half_size) {
  struct Stretch {
    int32_t node;
    float first;
    float last;
  };
  Trace result;
  std::vector<Stretch> stack;
  if (!bsp.nodes.empty()) stack.push_back({0, 0, 1});
  while (!stack.empty()) {
    const auto [index, first, last] = stack.back();
    stack.pop_back();
    if (first > result.fraction) continue;
    if (index < 0) {
      for (const int32_t number : bsp.leaves[~index].brushes.of(bsp.leaf_brushes)) {
        const Brush& brush = bsp.brushes[number];
        if ((bsp.shaders[brush.shader].contents & contents) == 0) continue;
        const Crossing crossing = cross_brush(bsp, brush, from, to, half_size);
        if (crossing.enter <= crossing.leave && crossing.enter < result.fraction)
          result = {crossing.enter, &brush, crossing.side};
      }
      continue;
    }
    const Node& node = bsp.nodes[index];
    const Plane& plane = bsp.planes[node.plane];
    const float margin = glm::dot(glm::abs(plane.normal), half_size) + 1;
    const float start = plane.height_of(from);
    const float rise = plane.height_of(to) - start;
    const int near = rise < 0 ? 0 : 1;
    if (rise == 0) {
      if (start < margin) stack.push_back({node.children[1], first, last});
      if (start > -margin) stack.push_back({node.children[0], first, last});
      continue;
    }
    const float reaches_far_side = -start / rise - margin / std::abs(rise);
    const float leaves_near_side = -start / rise + margin / std::abs(rise);
    if (reaches_far_side <= last) stack.push_back({node.children[1 - near], std::max(first, reaches_far_side), last});
    if (leaves_near_side >= first) stack.push_back({node.children[near], first, std::min(last, leaves_near_side)});
  }
  return result;
}

}  // namespace orogen::q3
