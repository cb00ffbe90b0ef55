#include "kit/batch.h"

namespace orogen {

void Batch::vertex(const Vec3& position, const Vec3& normal, Vec2 uv, Rgba color) {
  mesh.positions.push_back(position);
  mesh.normals.push_back(normal);
  mesh.uv_sets[0].push_back(uv);
  mesh.colors.push_back(color);
}

void Batch::triangles(const MaterialRef& material, uint32_t first, std::span<const uint32_t> indices) {
  auto list = std::ranges::find_if(block_, [&](const auto& entry) { return entry.first == material; });
  if (list == block_.end()) list = block_.insert(list, {material, {}});
  for (const uint32_t index : indices) list->second.push_back(first + index);
}

void Batch::quad(const MaterialRef& material) {
  triangles(material, vertex_count() - 4, std::array<uint32_t, 6>{0, 1, 2, 0, 2, 3});
}

void Batch::shared_quad(const MaterialRef& material, glm::ivec2 cell,
                        const std::function<void(glm::ivec2)>& add_corner) {
  constexpr int window = 32;  // Corners each way. Wider grids only share fewer vertices.
  shared_corners_.resize(size_t{window} * window);
  const auto vertex_at = [&](glm::ivec2 at) {
    SharedCorner& corner = shared_corners_[(at.y & (window - 1)) * window + (at.x & (window - 1))];
    if (corner.at != at || corner.material != material.get()) {
      corner = {at, material.get(), vertex_count()};
      add_corner(at);
    }
    return corner.vertex;
  };
  const uint32_t low = vertex_at(cell);
  const uint32_t right = vertex_at(cell + glm::ivec2(1, 0));
  const uint32_t high = vertex_at(cell + 1);
  const uint32_t left = vertex_at(cell + glm::ivec2(0, 1));
  triangles(material, 0, std::array{low, right, high, low, high, left});
}

void Batch::grid(const MaterialRef& material, int columns, int rows) {
  triangles(material, vertex_count() - columns * rows, grid_indices(columns, rows));
}

void Batch::add(const Model& model, const std::function<void(Vec3&, Vec3&)>& place) {
  const uint32_t first = vertex_count();
  for (size_t i = 0; i < model.mesh.positions.size(); ++i) {
    vertex(model.mesh.positions[i], model.mesh.normals[i], model.mesh.uv_sets[0][i], Rgba(255));
    place(mesh.positions.back(), mesh.normals.back());
  }
  mesh.uv_sets.resize(std::max(mesh.uv_sets.size(), model.mesh.uv_sets.size()));
  for (size_t set = 1; set < model.mesh.uv_sets.size(); ++set) {
    mesh.uv_sets[set].resize(first);
    mesh.uv_sets[set].insert(mesh.uv_sets[set].end(), model.mesh.uv_sets[set].begin(), model.mesh.uv_sets[set].end());
  }
  for (const Part& part : model.parts) {
    triangles(part.material, first, std::span(model.mesh.indices).subspan(part.indices.first, part.indices.count));
  }
}

void Batch::end_block() {
  for (const auto& [material, indices] : block_) {
    parts_.push_back({material, {static_cast<uint32_t>(mesh.indices.size()), static_cast<uint32_t>(indices.size())}});
    mesh.indices.insert(mesh.indices.end(), indices.begin(), indices.end());
  }
  block_.clear();
}

void Batch::finish(std::string name, Role role, Region& region, const Mat4& transform) {
  end_block();
  if (mesh.indices.empty()) return;
  for (std::vector<Vec2>& set : mesh.uv_sets) set.resize(vertex_count());
  region.instances.push_back({make_model(std::move(name), std::move(mesh), std::move(parts_)), transform, role});
}

std::vector<uint32_t> grid_indices(int columns, int rows) {
  std::vector<uint32_t> indices;
  for (int row = 0; row + 1 < rows; ++row) {
    for (int column = 0; column + 1 < columns; ++column) {
      const uint32_t low = row * columns + column;
      const uint32_t high = low + columns;
      indices.insert(indices.end(), {low, low + 1, high + 1, low, high + 1, high});
    }
  }
  return indices;
}

}  // namespace orogen
