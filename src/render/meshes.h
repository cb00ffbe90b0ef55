// Meshes on the GPU, and the calls that draw them. Attribute locations are those of shaders/vertex.glsl.
#pragma once

#include "render/gpu_cache.h"
#include "render/program.h"
#include "scene/draw_list.h"

namespace orogen {

inline constexpr int max_uv_sets = 7;

class MeshCache {
 public:
  void upload(const ModelRef& model) { find(model); }
  // Props need a program compiled with INSTANCED. A mesh with no colours gets `neutral`.
  void draw(const Draw& draw, const Program& program, float neutral = 1);
  // As lines, for what is not a prop. OpenGL ES has no mode that would draw them from the triangles.
  void draw_edges(const Draw& draw, const Program& program);
  // One triangle that covers the target, for programs that include screen.glsl.
  void draw_screen();
  void drop_unused() { meshes_.drop_unused(); }
  void begin_frame() { backlog_ = 0; }

  bool is_software = false;

 private:
  struct GpuMesh {
    GlObject<GlKind::vertex_array> layout;
    GlObject<GlKind::buffer> vertices;
    GlObject<GlKind::buffer> indices;
    std::optional<GlObject<GlKind::buffer>> edges;  // Two indices for each of the triangles', once they are drawn.
    bool filled = false;
  };
  GpuMesh& find(const ModelRef& model);
  void limit_backlog(const Draw& draw);
  void draw_props(const Draw& draw);

  GpuCache<Model, GpuMesh> meshes_;
  GlObject<GlKind::vertex_array> no_attributes_;
  GlObject<GlKind::buffer> placements_buffer_;
  size_t backlog_ = 0;  // Triangles since the driver was last waited for.
  std::vector<Vec4> placements_;
  std::vector<GLsizei> counts_;
  std::vector<const void*> offsets_;
};

}  // namespace orogen
