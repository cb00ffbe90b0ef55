#include "render/meshes.h"

#include "render/driver.h"

namespace orogen {
namespace {

enum AttributeLocation : GLuint {
  position_location,
  normal_location,
  color_location,
  pivot_location,
  depth_location,
  first_uv_location,
  placement_location = first_uv_location + max_uv_sets,
};

struct Attribute {
  GLuint location;
  GLint components;
  GLenum type;
  std::span<const std::byte> bytes;
};

// Three rows of the transform, then the tint.
std::array<Vec4, 4> placement_of(const Instance& instance) {
  const Mat4 rows = glm::transpose(instance.transform);
  return {rows[0], rows[1], rows[2], Vec4(instance.tint, 1)};
}

std::vector<uint32_t> edges_of(std::span<const uint32_t> triangles) {
  std::vector<uint32_t> edges;
  edges.reserve(2 * triangles.size());
  for (size_t i = 0; i + 2 < triangles.size(); i += 3) {
    for (const size_t corner : {0, 1, 1, 2, 2, 0}) edges.push_back(triangles[i + corner]);
  }
  return edges;
}

}  // namespace

MeshCache::GpuMesh& MeshCache::find(const ModelRef& model) {
  GpuMesh& gpu = meshes_[model];
  if (std::exchange(gpu.filled, true)) return gpu;
  const Mesh& mesh = model->mesh;
  std::vector<Attribute> attributes{{position_location, 3, GL_FLOAT, std::as_bytes(std::span(mesh.positions))},
                                    {normal_location, 3, GL_FLOAT, std::as_bytes(std::span(mesh.normals))},
                                    {color_location, 4, GL_UNSIGNED_BYTE, std::as_bytes(std::span(mesh.colors))},
                                    {pivot_location, 4, GL_FLOAT, std::as_bytes(std::span(mesh.pivots))},
                                    {depth_location, 1, GL_FLOAT, std::as_bytes(std::span(mesh.depths))}};
  for (GLuint set = 0; set < std::min<size_t>(mesh.uv_sets.size(), max_uv_sets); ++set)
    attributes.push_back({first_uv_location + set, 2, GL_FLOAT, std::as_bytes(std::span(mesh.uv_sets[set]))});
  GLsizeiptr size = 0;
  for (const Attribute& attribute : attributes) size += std::ssize(attribute.bytes);

  glBindVertexArray(gpu.layout.id());
  glBindBuffer(GL_ARRAY_BUFFER, gpu.vertices.id());
  glBufferData(GL_ARRAY_BUFFER, size, nullptr, GL_STATIC_DRAW);
  GLintptr offset = 0;
  for (const auto& [location, components, type, bytes] : attributes) {
    if (bytes.empty()) continue;
    glBufferSubData(GL_ARRAY_BUFFER, offset, std::ssize(bytes), bytes.data());
    glVertexAttribPointer(location, components, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE, 0, buffer_offset(offset));
    glEnableVertexAttribArray(location);
    offset += std::ssize(bytes);
  }
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gpu.indices.id());
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(mesh.indices) * 4, mesh.indices.data(), GL_STATIC_DRAW);
  return gpu;
}

void MeshCache::draw(const Draw& draw, const Program& program, float neutral) {
  glBindVertexArray(find(*draw.model).layout.id());
  const Mesh& mesh = (*draw.model)->mesh;
  if (mesh.normals.empty()) glVertexAttrib3f(normal_location, 0, 0, 1);
  if (mesh.colors.empty()) glVertexAttrib4f(color_location, neutral, neutral, neutral, 1);
  limit_backlog(draw);
  if (draw.is_prop()) {
    draw_props(draw);
    return;
  }
  program.set("u_placement", placement_of(*draw.instances[0]));
  if (!is_desktop_gl()) {
    for (const IndexRange& range : draw.ranges) {
      glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(range.count), GL_UNSIGNED_INT,
                     buffer_offset(range.first * sizeof(uint32_t)));
    }
    return;
  }
  counts_.clear();
  offsets_.clear();
  for (const IndexRange& range : draw.ranges) {
    counts_.push_back(static_cast<GLsizei>(range.count));
    offsets_.push_back(buffer_offset(range.first * sizeof(uint32_t)));
  }
  glMultiDrawElements(GL_TRIANGLES, counts_.data(), GL_UNSIGNED_INT, offsets_.data(),
                      static_cast<GLsizei>(counts_.size()));
}

void MeshCache::draw_edges(const Draw& draw, const Program& program) {
  GpuMesh& gpu = find(*draw.model);
  glBindVertexArray(gpu.layout.id());
  const bool is_new = !gpu.edges;
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, (is_new ? gpu.edges.emplace() : *gpu.edges).id());
  if (is_new) {
    const std::vector<uint32_t> edges = edges_of((*draw.model)->mesh.indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(edges) * 4, edges.data(), GL_STATIC_DRAW);
  }
  limit_backlog(draw);
  program.set("u_placement", placement_of(*draw.instances[0]));
  for (const IndexRange& range : draw.ranges) {
    glDrawElements(GL_LINES, static_cast<GLsizei>(2 * range.count), GL_UNSIGNED_INT,
                   buffer_offset(2 * sizeof(uint32_t) * range.first));
  }
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gpu.indices.id());
}

// A software driver keeps every triangle, in some hundred bytes, until it is made to draw them.
void MeshCache::limit_backlog(const Draw& draw) {
  constexpr size_t most_triangles = 40'000;
  if (!is_software) return;
  if (backlog_ > most_triangles) {
    glFinish();
    backlog_ = 0;
  }
  for (const IndexRange& range : draw.ranges) backlog_ += range.count / 3 * draw.instances.size();
}

void MeshCache::draw_props(const Draw& draw) {
  placements_.clear();
  for (const Instance* instance : draw.instances) {
    const std::array placement = placement_of(*instance);
    placements_.insert(placements_.end(), placement.begin(), placement.end());
  }
  glBindBuffer(GL_ARRAY_BUFFER, placements_buffer_.id());
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(placements_.size() * sizeof(Vec4)), placements_.data(),
               GL_STREAM_DRAW);
  for (GLuint row = 0; row < 4; ++row) {
    glVertexAttribPointer(placement_location + row, 4, GL_FLOAT, GL_FALSE, 4 * sizeof(Vec4),
                          buffer_offset(row * sizeof(Vec4)));
    glVertexAttribDivisor(placement_location + row, 1);
    glEnableVertexAttribArray(placement_location + row);
  }
  for (const IndexRange& range : draw.ranges) {
    glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(range.count), GL_UNSIGNED_INT,
                            buffer_offset(range.first * sizeof(uint32_t)), static_cast<GLsizei>(draw.instances.size()));
  }
}

void MeshCache::draw_screen() {
  glBindVertexArray(no_attributes_.id());
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace orogen
