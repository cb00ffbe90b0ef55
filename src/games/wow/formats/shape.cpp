#include "games/wow/formats/shape.h"

namespace orogen::wow {

bool is_absurd(const Vec3& position) {
  constexpr float farthest = 1e5F;  // Yards.
  return !(glm::length(position) < farthest);
}

BatchCopier::BatchCopier(const Mesh& source, const Reader& file, Shape& shape)
    : source_(source), file_(file), shape_(shape), copies_(source.positions.size(), UINT32_MAX) {
  shape.mesh.uv_sets.resize(1);
}

uint32_t BatchCopier::copy_of(uint32_t vertex) {
  if (vertex >= copies_.size()) file_.fail("a triangle uses vertex {}, but there are {}", vertex, copies_.size());
  if (copies_[vertex] != UINT32_MAX) return copies_[vertex];
  if (is_absurd(source_.positions[vertex])) file_.fail("vertex {} has no usable position", vertex);
  Mesh& mesh = shape_.mesh;
  const Vec2 uv = source_.uv_sets[0][vertex];
  copies_[vertex] = static_cast<uint32_t>(mesh.positions.size());
  mesh.positions.push_back(source_.positions[vertex]);
  mesh.normals.push_back(normalize_or(source_.normals[vertex], {0, 0, 1}));
  mesh.uv_sets[0].push_back(is_absurd({uv, 0}) ? Vec2(0) : uv);
  if (!source_.colors.empty()) mesh.colors.push_back(source_.colors[vertex]);
  return copies_[vertex];
}

void BatchCopier::copy(size_t first, size_t count, Coating coating) {
  constexpr size_t most_indices = 12'000'000;  // Batches may repeat each other, so the file's size is no limit.
  if (first + count > source_.indices.size())
    file_.fail("a batch ends at index {}, but there are {}", first + count, source_.indices.size());
  count -= count % 3;
  if (count == 0) return;
  std::vector<uint32_t>& indices = shape_.mesh.indices;
  if (indices.size() + count > most_indices) file_.fail("it draws more than {} triangles", most_indices / 3);
  Shape::Batch batch{std::move(coating), {static_cast<uint32_t>(indices.size()), static_cast<uint32_t>(count)}};
  for (const uint32_t vertex : std::span(source_.indices).subspan(first, count)) {
    indices.push_back(copy_of(vertex));
    batch.bounds.add(source_.positions[vertex]);
  }
  shape_.bounds.add(batch.bounds);
  shape_.batches.push_back(std::move(batch));
}

}  // namespace orogen::wow
