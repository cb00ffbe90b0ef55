#include "terrain/footprints.h"

#include <numeric>

namespace orogen {

FootprintIndex::FootprintIndex(std::span<const Footprint> footprints) : order_(footprints.size()) {
  std::iota(order_.begin(), order_.end(), 0);
  if (!order_.empty()) build(0, static_cast<uint32_t>(order_.size()), footprints);
}

void FootprintIndex::build(uint32_t first, uint32_t count, std::span<const Footprint> footprints) {
  constexpr uint32_t leaf_size = 4;
  const std::span<uint32_t> members = std::span(order_).subspan(first, count);
  Node node{{}, first, count <= leaf_size ? count : 0};
  Footprint middles;  // Doubled.
  for (const uint32_t member : members) {
    node.footprint.add(footprints[member].low);
    node.footprint.add(footprints[member].high);
    middles.add(footprints[member].low + footprints[member].high);
  }
  const size_t index = nodes_.size();
  nodes_.push_back(node);
  if (count > leaf_size) {
    const int axis = middles.high.x - middles.low.x > middles.high.y - middles.low.y ? 0 : 1;
    std::ranges::nth_element(members, members.begin() + count / 2, {}, [&](uint32_t member) {
      return footprints[member].low[axis] + footprints[member].high[axis];
    });
    build(first, count / 2, footprints);
    build(first + count / 2, count - count / 2, footprints);
  }
  nodes_[index].next = static_cast<uint32_t>(nodes_.size());
}

std::optional<TriangleHit> hit_from_above(const std::array<DVec3, 3>& corners, DVec2 point, double slack) {
  const double area = cross_2d(DVec2(corners[1] - corners[0]), DVec2(corners[2] - corners[0]));
  if (!(std::abs(area) >= slack * slack)) return std::nullopt;
  DVec3 weights;
  for (int i = 0; i < 3; ++i) {
    const DVec2 edge = corners[(i + 2) % 3] - corners[(i + 1) % 3];
    weights[i] = cross_2d(edge, point - DVec2(corners[(i + 1) % 3])) / area;
    if (weights[i] * std::abs(area) < -slack * (std::abs(edge.x) + std::abs(edge.y))) return std::nullopt;
  }
  const auto [low, high] = std::minmax({corners[0].z, corners[1].z, corners[2].z});
  const double height =
      corners[0].z + weights.y * (corners[1].z - corners[0].z) + weights.z * (corners[2].z - corners[0].z);
  return TriangleHit{std::clamp(height, low, high), weights};
}

}  // namespace orogen
