#include "games/q3/scene/build_mesh.h"

namespace orogen::q3 {
namespace {

bool has_deform(const Stages* stages, Deform::Kind kind) {
  return stages != nullptr && std::ranges::find(stages->deforms, kind, &Deform::kind) != stages->deforms.end();
}

bool reads_normals(const Stages* stages) {
  return stages != nullptr && (!stages->deforms.empty() || std::ranges::any_of(stages->stages, [](const Stage& stage) {
           return stage.coords.kind == CoordSource::Kind::environment ||
                  stage.alpha.kind == AlphaSource::Kind::specular;
         }));
}

void add_vertex(Mesh& mesh, const Vertex& vertex) {
  mesh.positions.push_back(vertex.position);
  mesh.normals.push_back(vertex.normal);
  mesh.colors.push_back(vertex.colors[0]);
  mesh.uv_sets[0].push_back(vertex.uv);
  for (size_t set = 1; set < mesh.uv_sets.size(); ++set) mesh.uv_sets[set].push_back(vertex.lightmap_uv[set - 1]);
}

// Gives the vertex that was added last its pivot.
void set_pivot(Mesh& mesh, const Vec3& centre, float reach) {
  mesh.pivots.resize(mesh.positions.size(), Vec4(0));
  mesh.pivots.back() = {centre, reach};
}

void add_triangles(Mesh& mesh, uint32_t base, std::span<const int32_t> clockwise) {
  for (size_t i = 0; i + 2 < clockwise.size(); i += 3) {
    mesh.indices.insert(mesh.indices.end(), {base + clockwise[i], base + clockwise[i + 2], base + clockwise[i + 1]});
  }
}

void add_sprite(Mesh& mesh, std::span<const Vertex> quad) {
  const Vec3 centre = (quad[0].position + quad[1].position + quad[2].position + quad[3].position) / 4.0F;
  add_triangles(mesh, mesh.positions.size(), std::array{0, 1, 3, 3, 1, 2});
  static const std::array<Vec2, 4> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
  for (size_t i = 0; i < 4; ++i) {
    add_vertex(mesh, {quad[i].position, corners[i], {corners[i]}, quad[i].normal, quad[0].colors});
    set_pivot(mesh, centre, glm::distance(quad[0].position, centre) * 0.707F);
  }
}

// A quad turns about the line between the middles of its two shortest edges. `indices` count from `first`.
void add_axial_sprite(Mesh& mesh, std::span<const Vertex> quad, std::span<const int32_t> indices, int32_t first) {
  std::array<glm::ivec2, 6> edges{{{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}}};
  const auto length = [&](glm::ivec2 edge) { return glm::distance(quad[edge.x].position, quad[edge.y].position); };
  const auto middle = [&](glm::ivec2 edge) { return (quad[edge.x].position + quad[edge.y].position) / 2.0F; };
  std::ranges::stable_sort(edges, {}, length);
  std::array<Vec4, 4> pivots{};
  for (size_t i = 0; i < 4; ++i) pivots[i] = {quad[i].position, 0};
  for (const glm::ivec2 edge : {edges[0], edges[1]}) {
    const bool runs_forward = !std::ranges::search(indices, std::array{first + edge.x, first + edge.y}).empty();
    const float reach = length(edge) / (runs_forward ? -2 : 2);
    pivots[edge.x] = {middle(edge), reach};
    pivots[edge.y] = {middle(edge), -reach};
  }
  for (size_t i = 0; i < 4; ++i) {
    add_vertex(mesh, quad[i]);
    mesh.normals.back() = normalize_or(middle(edges[1]) - middle(edges[0]), {0, 0, 1});
    set_pivot(mesh, Vec3(pivots[i]), pivots[i].w);
  }
}

}  // namespace

IndexRange append_surface(Mesh& mesh, const SurfaceShape& shape, const Material& material) {
  const auto* stages = std::get_if<Stages>(&material.shading);
  const auto first_index = static_cast<uint32_t>(mesh.indices.size());
  const auto base = static_cast<uint32_t>(mesh.positions.size());
  const size_t quads = shape.vertices.size() / 4;
  if (has_deform(stages, Deform::Kind::billboard)) {
    for (size_t quad = 0; quad < quads; ++quad) add_sprite(mesh, shape.vertices.subspan(4 * quad, 4));
  } else if (has_deform(stages, Deform::Kind::axial_billboard)) {
    for (size_t quad = 0; quad < quads; ++quad) {
      const std::span indices = shape.indices.subspan(std::min(6 * quad, shape.indices.size()));
      add_axial_sprite(mesh, shape.vertices.subspan(4 * quad, 4), indices.first(std::min<size_t>(6, indices.size())),
                       4 * quad);
    }
    for (const Vertex& spare : shape.vertices.subspan(4 * quads)) {
      add_vertex(mesh, spare);
      set_pivot(mesh, spare.position, 0);
    }
    add_triangles(mesh, base, shape.indices);
  } else {
    const bool exact = reads_normals(stages);
    for (const Vertex& vertex : shape.vertices) {
      add_vertex(mesh, vertex);
      mesh.normals.back() = exact ? shape.flat_normal.value_or(vertex.normal) : normalize_or(vertex.normal, {0, 0, 1});
    }
    add_triangles(mesh, base, shape.indices);
  }
  if (!mesh.pivots.empty()) mesh.pivots.resize(mesh.positions.size(), Vec4(0));
  return {first_index, static_cast<uint32_t>(mesh.indices.size()) - first_index};
}

}  // namespace orogen::q3
