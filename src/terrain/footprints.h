// Finds what lies over or under a point of the ground plan.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "core/math.h"

namespace orogen {

// The rectangle that something covers, seen from above.
struct Footprint {
  DVec2 low{infinity};
  DVec2 high{-infinity};

  void add(DVec2 point, double margin = 0) {
    low = glm::min(low, point - margin);
    high = glm::max(high, point + margin);
  }
};

class FootprintIndex {
 public:
  FootprintIndex() = default;
  explicit FootprintIndex(std::span<const Footprint> footprints);

  // Calls visit(number) for every footprint that holds the point, and for a few that lie near it.
  template <class Visit>
  void for_each_at(DVec2 point, const Visit& visit) const {
    for_each_within({point, point}, visit);
  }

  // The same for those that touch a rectangle.
  template <class Visit>
  void for_each_within(const Footprint& area, const Visit& visit) const {
    for (size_t index = 0; index < nodes_.size();) {
      const Node& node = nodes_[index];
      const auto& [low, high] = node.footprint;
      const bool holds = area.high.x >= low.x && area.low.x <= high.x && area.high.y >= low.y && area.low.y <= high.y;
      for (uint32_t i = 0; holds && i < node.count; ++i) visit(order_[node.first + i]);
      index = holds ? index + 1 : node.next;
    }
  }

 private:
  // A tree, stored depth first.
  struct Node {
    Footprint footprint;
    uint32_t first = 0;  // In order_.
    uint32_t count = 0;  // 0 but for a leaf.
    uint32_t next = 0;   // The first node that is no descendant.
  };

  void build(uint32_t first, uint32_t count, std::span<const Footprint> footprints);

  std::vector<uint32_t> order_;
  std::vector<Node> nodes_;
};

struct TriangleHit {
  double height = 0;
  DVec3 weights{0};  // Of the corners.
};
// Where a vertical line meets a triangle that runs either way. It may miss an edge by `slack`.
std::optional<TriangleHit> hit_from_above(const std::array<DVec3, 3>& corners, DVec2 point, double slack);

}  // namespace orogen
