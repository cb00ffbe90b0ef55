#include "exchange/mesh_builder.h"

#include <bit>

namespace orogen {
namespace {

// The same bits whichever way the edge runs, so that the two faces along it still share the new vertex.
FlatVertex crossing(FlatVertex a, FlatVertex b, int axis, float at) {
  if (a.position[axis] > b.position[axis]) std::swap(a, b);
  if (a.position[axis] == at || b.position[axis] == at) return a.position[axis] == at ? a : b;
  const float t = (at - a.position[axis]) / (b.position[axis] - a.position[axis]);
  FlatVertex between{a.position + (b.position - a.position) * t,
                     normalize_or(glm::mix(a.normal, b.normal, t), a.normal), glm::mix(a.uv, b.uv, t),
                     glm::mix(a.light_uv, b.light_uv, t), to_rgba(glm::mix(to_color(a.color), to_color(b.color), t))};
  between.position[axis] = at;
  return between;
}

std::vector<FlatVertex> cut(const std::vector<FlatVertex>& polygon, int axis, float at, float inward) {
  std::vector<FlatVertex> kept;
  const auto inside = [&](const FlatVertex& vertex) { return (vertex.position[axis] - at) * inward >= 0; };
  for (size_t i = 0; i < polygon.size(); ++i) {
    const FlatVertex& next = polygon[(i + 1) % polygon.size()];
    if (inside(polygon[i])) kept.push_back(polygon[i]);
    if (inside(polygon[i]) != inside(next)) kept.push_back(crossing(polygon[i], next, axis, at));
  }
  return kept;
}

}  // namespace

size_t MeshBuilder::Hash::operator()(const FlatVertex& vertex) const {
  const auto bits = [](float value) { return std::bit_cast<int>(value + 0.0F); };
  return hash(bits(vertex.position.x), bits(vertex.position.y), bits(vertex.position.z));
}

void MeshBuilder::add(const FlatTriangle& triangle) {
  Box bounds;
  for (const FlatVertex& vertex : triangle) {
    if (!(glm::length(vertex.position) + glm::length(vertex.uv) + glm::length(vertex.light_uv) < infinity)) return;
    bounds.add(vertex.position);
  }
  const auto before = [](const Vec3& a, const Vec3& b) { return a.x <= b.x && a.y <= b.y; };
  if (!clip_ || (before(clip_->min, bounds.min) && before(bounds.max, clip_->max))) return add_whole(triangle);
  if (!before(clip_->min, bounds.max) || !before(bounds.min, clip_->max)) return;
  std::vector<FlatVertex> polygon(triangle.begin(), triangle.end());
  for (int axis = 0; axis < 2; ++axis)
    polygon = cut(cut(polygon, axis, clip_->min[axis], 1), axis, clip_->max[axis], -1);
  for (size_t i = 2; i < polygon.size(); ++i) add_whole({polygon[0], polygon[i - 1], polygon[i]});
}

void MeshBuilder::add_whole(const FlatTriangle& triangle) {
  for (int i = 0; i < 3; ++i) {
    if (triangle[i].position == triangle[(i + 1) % 3].position) return;
  }
  for (const FlatVertex& vertex : triangle) {
    const auto [entry, added] =
        known_.try_emplace(by_position_ ? FlatVertex{vertex.position} : vertex, mesh_.vertices.size());
    if (added) mesh_.vertices.push_back(vertex);
    mesh_.indices.push_back(entry->second);
  }
}

void drop_unused_vertices(FlatMesh& mesh) {
  std::vector<uint32_t> renumbered(mesh.vertices.size(), UINT32_MAX);
  std::vector<FlatVertex> used;
  for (uint32_t& index : mesh.indices) {
    if (renumbered[index] == UINT32_MAX) {
      renumbered[index] = static_cast<uint32_t>(used.size());
      used.push_back(mesh.vertices[index]);
    }
    index = renumbered[index];
  }
  mesh.vertices = std::move(used);
}

}  // namespace orogen
