// Gathers triangles by material into one model, a block at a time, so that each block can be culled alone.
#pragma once

#include "scene/scene.h"

namespace orogen {

// A vertex colour that leaves a texture as it is, under a material that doubles it.
inline Rgba half_bright(const Vec3& color) { return to_rgba({color / 2.0F, 1}); }
inline constexpr ColorSource doubled_vertex_color{ColorSource::Kind::vertex, Vec3(2)};

class Batch {
 public:
  Batch() { mesh.uv_sets.resize(1); }

  [[nodiscard]] uint32_t vertex_count() const { return mesh.positions.size(); }
  void vertex(const Vec3& position, const Vec3& normal, Vec2 uv, Rgba color);
  // The indices count from vertex `first`.
  void triangles(const MaterialRef& material, uint32_t first, std::span<const uint32_t> indices);
  // Of the last four vertices, which run counter-clockwise.
  void quad(const MaterialRef& material);
  // A cell of a grid. `add_corner` adds one corner's vertex, unless a neighbour of the same material has left one
  // there.
  void shared_quad(const MaterialRef& material, glm::ivec2 cell, const std::function<void(glm::ivec2)>& add_corner);
  // Of the last columns * rows vertices, given row by row.
  void grid(const MaterialRef& material, int columns, int rows);
  // A copy of the model, whose positions and normals `place` may change.
  void add(const Model& model, const std::function<void(Vec3& position, Vec3& normal)>& place);

  void end_block();
  // Adds the model to the region, unless it is empty.
  void finish(std::string name, Role role, Region& region, const Mat4& transform = Mat4(1));

  Mesh mesh;

 private:
  struct SharedCorner {
    glm::ivec2 at{0};
    const Material* material = nullptr;
    uint32_t vertex = 0;
  };

  std::vector<SharedCorner> shared_corners_;  // The latest for each place in a window that wraps round.
  std::vector<std::pair<MaterialRef, std::vector<uint32_t>>> block_;
  std::vector<Part> parts_;
};

// The triangles of a grid of vertices, counter-clockwise where columns run right and rows run up.
std::vector<uint32_t> grid_indices(int columns, int rows);

}  // namespace orogen
