#include "games/mb/mesh.h"

#include <numeric>

#include "core/disjoint_sets.h"

namespace orogen::mb {
namespace {

// A corner that can be cut off without crossing the outline; failing that, any.
size_t find_ear(const WorldMesh& mesh, std::span<const uint32_t> polygon, double direction) {
  const size_t count = polygon.size();
  for (size_t ear = 1; ear <= count; ++ear) {
    const DVec2 a = mesh.vertices[polygon[ear - 1]];
    const DVec2 b = mesh.vertices[polygon[ear % count]];
    const DVec2 c = mesh.vertices[polygon[(ear + 1) % count]];
    const auto inside = [&](uint32_t index) {
      const DVec2 p = mesh.vertices[index];
      return p != a && p != b && p != c && cross_2d(b - a, p - a) * direction >= 0 &&
             cross_2d(c - b, p - b) * direction >= 0 && cross_2d(a - c, p - c) * direction >= 0;
    };
    if (cross_2d(b - a, c - b) * direction > 0 && std::ranges::none_of(polygon, inside)) return ear % count;
  }
  return 1;
}

}  // namespace

void WorldMesh::add_face(int32_t code, std::span<const uint32_t> indices) {
  faces.push_back({code, static_cast<uint32_t>(corners.size()), static_cast<uint32_t>(indices.size())});
  corners.insert(corners.end(), indices.begin(), indices.end());
}

Bounds WorldMesh::bounds() const {
  DVec3 low = vertices.empty() ? DVec3(0) : vertices[0];
  DVec3 high = low;
  for (const DVec3& vertex : vertices) {
    low = glm::min(low, vertex);
    high = glm::max(high, vertex);
  }
  return {{low.x, low.y, low.z}, {high.x, high.y, high.z}};
}

WorldMesh WorldMesh::within(const Area& area) const {
  WorldMesh part;
  std::vector<uint32_t> renumbered(vertices.size(), UINT32_MAX);
  for (const Face& face : faces) {
    const DVec3 at = middle(corners_of(face));
    if ((at.x < area.x0) == (at.x < area.x1) || (at.y < area.y0) == (at.y < area.y1)) continue;
    part.add_face(face.code, corners_of(face));
    for (uint32_t& corner : std::span(part.corners).last(face.count)) {
      if (renumbered[corner] == UINT32_MAX) {
        renumbered[corner] = static_cast<uint32_t>(part.vertices.size());
        part.vertices.push_back(vertices[corner]);
      }
      corner = renumbered[corner];
    }
  }
  return part;
}

DVec3 WorldMesh::area_vector(std::span<const uint32_t> polygon) const {
  DVec3 sum(0);
  for (size_t i = 2; i < polygon.size(); ++i) {
    sum += glm::cross(vertices[polygon[i - 1]] - vertices[polygon[0]], vertices[polygon[i]] - vertices[polygon[0]]);
  }
  return sum;
}

DVec3 WorldMesh::middle(std::span<const uint32_t> polygon) const {
  DVec3 sum(0);
  for (const uint32_t index : polygon) sum += vertices[index];
  return sum / static_cast<double>(polygon.size());
}

std::vector<Triangle> WorldMesh::triangles() const {
  constexpr size_t most_corners_with_ears = 128;  // The search is cubic, so anything larger becomes a fan.
  std::vector<Triangle> all;
  all.reserve(faces.size());
  std::vector<uint32_t> rest;
  for (const Face& face : faces) {
    const std::span<const uint32_t> polygon = corners_of(face);
    rest.assign(polygon.begin(), polygon.end());
    while (rest.size() > 3 && rest.size() <= most_corners_with_ears) {
      const size_t ear = find_ear(*this, rest, area_vector(polygon).z);
      all.push_back(
          {{rest[(ear + rest.size() - 1) % rest.size()], rest[ear], rest[(ear + 1) % rest.size()]}, face.code});
      rest.erase(rest.begin() + static_cast<ptrdiff_t>(ear));
    }
    for (size_t i = 2; i < rest.size(); ++i) all.push_back({{rest[0], rest[i - 1], rest[i]}, face.code});
  }
  return all;
}

std::vector<int> connected_groups(std::span<const Triangle> triangles, bool (*belongs)(int32_t code)) {
  std::vector<std::pair<uint64_t, int>> edges;
  for (int i = 0; i < static_cast<int>(triangles.size()); ++i) {
    if (!belongs(triangles[i].code)) continue;
    for (int k = 0; k < 3; ++k)
      edges.emplace_back(edge_key(triangles[i].corners[k], triangles[i].corners[(k + 1) % 3]), i);
  }
  std::ranges::sort(edges);
  DisjointSets sets(triangles.size());
  for (size_t i = 1; i < edges.size(); ++i) {
    if (edges[i].first == edges[i - 1].first) sets.join(edges[i].second, edges[i - 1].second);
  }
  std::vector<int> groups(triangles.size());
  for (size_t i = 0; i < groups.size(); ++i)
    groups[i] = belongs(triangles[i].code) ? static_cast<int>(sets.first_of(i)) : -1;
  return groups;
}

}  // namespace orogen::mb
