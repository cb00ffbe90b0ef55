#include "games/mb/ground.h"

#include <numeric>

namespace orogen::mb {
namespace {

constexpr uint32_t leaf_size = 4;
constexpr double edge_slack = 1e-6;  // The file's own precision.

std::optional<double> height_in(const WorldMesh& mesh, const Triangle& triangle, DVec2 point) {
  std::array<DVec3, 3> corners{};
  for (int i = 0; i < 3; ++i) corners[i] = mesh.vertices[triangle.corners[i]];
  const double area = cross(DVec2(corners[1] - corners[0]), DVec2(corners[2] - corners[0]));
  if (std::abs(area) < edge_slack * edge_slack) return std::nullopt;
  DVec3 weights;
  for (int i = 0; i < 3; ++i) {
    const DVec2 edge = corners[(i + 2) % 3] - corners[(i + 1) % 3];
    weights[i] = cross(edge, point - DVec2(corners[(i + 1) % 3])) / area;
    if (weights[i] * std::abs(area) < -edge_slack * (std::abs(edge.x) + std::abs(edge.y))) return std::nullopt;
  }
  const auto [low, high] = std::minmax({corners[0].z, corners[1].z, corners[2].z});
  return std::clamp(glm::dot(weights, DVec3(corners[0].z, corners[1].z, corners[2].z)), low, high);
}

}  // namespace

Ground::Ground(const WorldMesh& mesh) : mesh_(mesh), triangles_(mesh.triangles()), order_(triangles_.size()) {
  std::iota(order_.begin(), order_.end(), 0);
  std::vector<Vec2> middles;
  middles.reserve(triangles_.size());
  for (const Triangle& triangle : triangles_) middles.emplace_back(mesh.middle(triangle.corners));
  if (!order_.empty()) build(0, static_cast<uint32_t>(order_.size()), middles);
}

void Ground::build(uint32_t first, uint32_t count, const std::vector<Vec2>& middles) {
  const std::span<uint32_t> members = std::span(order_).subspan(first, count);
  const size_t index = nodes_.size();
  Node node{DVec2(INFINITY), DVec2(-INFINITY), first, count <= leaf_size ? count : 0, 0};
  nodes_.push_back(node);
  if (count <= leaf_size) {
    for (const uint32_t member : members) {
      for (const uint32_t corner : triangles_[member].corners) {
        node.low = glm::min(node.low, DVec2(mesh_.vertices[corner]) - edge_slack);
        node.high = glm::max(node.high, DVec2(mesh_.vertices[corner]) + edge_slack);
      }
    }
  } else {
    Box spread;
    for (const uint32_t member : members) spread.add(Vec3(middles[member], 0));
    const int axis = spread.size().x > spread.size().y ? 0 : 1;
    std::ranges::nth_element(members, members.begin() + count / 2, {},
                             [&](uint32_t member) { return middles[member][axis]; });
    build(first, count / 2, middles);
    build(first + count / 2, count - count / 2, middles);
    const Node& left = nodes_[index + 1];
    node.low = glm::min(left.low, nodes_[left.next].low);
    node.high = glm::max(left.high, nodes_[left.next].high);
  }
  node.next = static_cast<uint32_t>(nodes_.size());
  nodes_[index] = node;
}

std::optional<GroundHit> Ground::at(DVec2 point, double ceiling) const {
  std::optional<GroundHit> best;
  for (size_t index = 0; index < nodes_.size();) {
    const Node& node = nodes_[index];
    if (!(point.x >= node.low.x && point.x <= node.high.x && point.y >= node.low.y && point.y <= node.high.y)) {
      index = node.next;
      continue;
    }
    for (const uint32_t member : std::span(order_).subspan(node.first, node.count)) {
      const std::optional<double> height = height_in(mesh_, triangles_[member], point);
      if (!height || *height > ceiling) continue;
      // On an edge the earlier face wins, so that the answer does not hang on rounding.
      const bool level = best && std::abs(*height - best->height) < 10 * edge_slack;
      if (!best || (level ? member < best->triangle : *height > best->height))
        best = {member, triangles_[member].code, *height};
    }
    ++index;
  }
  return best;
}

}  // namespace orogen::mb
