#include "exchange/vertex_light.h"

#include "core/parallel.h"
#include "exchange/mesh_builder.h"
#include "exchange/shading.h"
#include "image/decode.h"

namespace orogen {
namespace {

FlatVertex halfway(const FlatVertex& a, const FlatVertex& b) {
  return {(a.position + b.position) / 2.0F, normalize_or(a.normal + b.normal, a.normal), (a.uv + b.uv) / 2.0F,
          (a.light_uv + b.light_uv) / 2.0F, to_rgba((to_color(a.color) + to_color(b.color)) / 2.0F)};
}

// Whether an edge is halved depends on its length alone, so the faces along it agree and no crack opens.
void add_lit(FlatTriangle triangle, const Lookup& light, float longest_edge, int depth, MeshBuilder& builder) {
  constexpr int deepest = 18;
  const auto length = [&](int i) { return glm::distance(triangle[i].position, triangle[(i + 1) % 3].position); };
  const int longest = std::ranges::max({0, 1, 2}, {}, length);
  if (length(longest) > longest_edge && depth < deepest) {
    const FlatVertex& from = triangle[longest];
    const FlatVertex& to = triangle[(longest + 1) % 3];
    const FlatVertex& apex = triangle[(longest + 2) % 3];
    add_lit({from, halfway(from, to), apex}, light, longest_edge, depth + 1, builder);
    add_lit({halfway(from, to), to, apex}, light, longest_edge, depth + 1, builder);
    return;
  }
  for (FlatVertex& vertex : triangle)
    vertex.color = to_rgba(to_color(vertex.color) * Vec4(Vec3(light.at(vertex.light_uv)), 1));
  builder.add(triangle);
}

FlatTriangle triangle_at(const FlatMesh& mesh, size_t first) {
  return {mesh.vertices[mesh.indices[first]], mesh.vertices[mesh.indices[first + 1]],
          mesh.vertices[mesh.indices[first + 2]]};
}

}  // namespace

void light_vertices(std::span<FlatMesh* const> meshes, float finest_edge) {
  constexpr double most_squares = 60000;  // Of one edge a side. Each makes about six faces.
  std::map<EncodedImageRef, TextureRef> lightmaps;
  double area = 0;
  for (const FlatMesh* mesh : meshes) {
    const EncodedImageRef& image = mesh->material->lightmap;
    if (!image) continue;
    if (!lightmaps.contains(image)) {
      lightmaps[image] = make_texture(
          {.image = decode_image(image->bytes, image->name), .wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp});
    }
    for (size_t i = 0; i < mesh->indices.size(); i += 3) {
      const auto [a, b, c] = triangle_at(*mesh, i);
      area += glm::length(glm::cross(DVec3(b.position - a.position), DVec3(c.position - a.position))) / 2;
    }
  }
  const float longest_edge = std::max(finest_edge, static_cast<float>(std::sqrt(area / most_squares)));
  parallel_for(meshes.size(), [&](size_t index) {
    FlatMesh& mesh = *meshes[index];
    if (!mesh.material->lightmap) return;
    const Texture& texture = *lightmaps.at(mesh.material->lightmap);
    const Lookup light(texture, texture.image);
    MeshBuilder builder(std::nullopt, false);
    for (size_t i = 0; i < mesh.indices.size(); i += 3) add_lit(triangle_at(mesh, i), light, longest_edge, 0, builder);
    FlatMesh lit = builder.take();
    lit.material = mesh.material;
    mesh = std::move(lit);
  });
}

}  // namespace orogen
