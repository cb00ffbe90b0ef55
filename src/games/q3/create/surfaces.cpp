#include "games/q3/create/surfaces.h"

#include "games/q3/cube.h"
#include "games/q3/scene/patches.h"

namespace orogen::q3 {
namespace {

constexpr float texture_span = 256;  // Units that one repeat of a texture covers.

// Planar with no normal is the only kind of surface that is lightmapped and need not be flat.
void add_surface(Bsp& bsp, int32_t shader, int32_t lightmap, const Triangles& triangles) {
  BspSurface surface{
      .shader = shader,
      .type = lightmap >= 0 ? SurfaceType::planar : SurfaceType::triangles,
      .vertices = {static_cast<int32_t>(bsp.vertices.size()), static_cast<int32_t>(triangles.vertices.size())},
      .indices = {static_cast<int32_t>(bsp.indices.size()), static_cast<int32_t>(triangles.indices.size())}};
  surface.lightmaps[0] = lightmap;
  bsp.surfaces.push_back(surface);
  bsp.vertices.insert(bsp.vertices.end(), triangles.vertices.begin(), triangles.vertices.end());
  bsp.indices.insert(bsp.indices.end(), triangles.indices.begin(), triangles.indices.end());
}

// The triangles of one block, gathered into a surface for each shader.
class BlockSurfaces {
 public:
  BlockSurfaces(const CellBlock& block, const Land& land, const Sunlight& sunlight, Look& look)
      : block_(block), land_(land), sunlight_(sunlight), look_(look) {}

  void add_ground(const GridTriangle& triangle) {
    std::array<SurfaceClass, 3> kinds{land_.surface(triangle[0]), land_.surface(triangle[1]),
                                      land_.surface(triangle[2])};
    std::ranges::sort(kinds);
    const bool three = kinds[0] != kinds[1] && kinds[1] != kinds[2];
    const SurfaceClass lower = kinds[0];
    const SurfaceClass upper = kinds[three ? 1 : 2];
    const int axis = lower == SurfaceClass::rock && upper == lower ? facing_axis(triangle) : 2;
    add(
        look_.ground(lower, upper), sunlight_.page_of(block_), triangle,
        [&](GridPoint point) {
          Vertex vertex = ground_vertex(point, land_.surface(point) == upper   ? 255
                                               : land_.surface(point) == lower ? 0
                                                                               : 127);
          if (axis != 2) vertex.uv = Vec2(vertex.position[1 - axis], -vertex.position.z) / texture_span;
          return vertex;
        },
        axis);
    if (!three) return;
    add(look_.patch_of(kinds[2]), lit_by_vertex, triangle,
        [&](GridPoint point) { return ground_vertex(point, land_.surface(point) == kinds[2] ? 255 : 0); });
  }

  void add_liquid(const GridTriangle& triangle, const Pool& pool) {
    add(look_.liquid(pool.kind), lit_by_vertex, triangle, [&](GridPoint point) {
      const Vec3 position(land_.to_world(point), land_.liquid_level(point, pool.level));
      const float depth = position.z - land_.height(point);
      const float opacity = pool.kind == LiquidKind::water   ? 0.16F + 0.36F * smoothstep(-16, 96, depth)
                            : pool.kind == LiquidKind::slime ? 0.7F
                                                             : 1;
      return Vertex{
          .position = position, .uv = Vec2(position) / texture_span, .colors = {Rgba(64, 64, 64, to_byte(opacity))}};
    });
  }

  void write(Bsp& bsp) const {
    for (const auto& [key, batch] : batches_) add_surface(bsp, key.first, batch.lightmap, batch.triangles);
  }

 private:
  struct Batch {
    int32_t lightmap = lit_by_vertex;
    Triangles triangles;
    std::map<std::pair<int, int>, int32_t> numbers;
  };

  // A cliff is textured from the side, since from above its rock would be smeared.
  [[nodiscard]] int facing_axis(const GridTriangle& triangle) const {
    const auto& [a, b, c] = triangle;
    const Vec3 facing =
        glm::abs(glm::cross(land_.position(b) - land_.position(a), land_.position(c) - land_.position(a)));
    return std::max(facing.x, facing.y) < 1.4F * facing.z ? 2 : facing.x > facing.y ? 0 : 1;
  }

  [[nodiscard]] Vertex ground_vertex(GridPoint point, uint8_t alpha) const {
    const Vec3 position = land_.position(point);
    return {position,
            Vec2(position.x, -position.y) / texture_span,
            {sunlight_.page_coordinates(block_, point)},
            land_.normal(point),
            {Rgba(sunlight_.stored(point), alpha)}};
  }

  template <class VertexAt>
  void add(int32_t shader, int32_t lightmap, const GridTriangle& triangle, const VertexAt& vertex_at, int axis = 2) {
    Batch& batch = batches_[{shader, axis}];
    batch.lightmap = lightmap;
    for (const GridPoint point : {triangle[0], triangle[2], triangle[1]}) {
      const auto [entry, is_new] = batch.numbers.try_emplace({point.x, point.y}, batch.triangles.vertices.size());
      if (is_new) batch.triangles.vertices.push_back(vertex_at(point));
      batch.triangles.indices.push_back(entry->second);
    }
  }

  const CellBlock& block_;
  const Land& land_;
  const Sunlight& sunlight_;
  Look& look_;
  std::map<std::pair<int32_t, int>, Batch> batches_;  // By shader, and the axis along which it is projected.
};

}  // namespace

void add_block_surfaces(Bsp& bsp, const CellBlock& block, const Land& land, const Sunlight& sunlight, Look& look) {
  BlockSurfaces surfaces(block, land, sunlight, look);
  for_each_cell(block, [&](GridPoint cell) {
    const Pool pool = land.pool(cell);
    for (const GridTriangle& triangle : land.triangles(cell)) {
      surfaces.add_ground(triangle);
      if (pool.kind != LiquidKind::none) surfaces.add_liquid(triangle, pool);
    }
  });
  surfaces.write(bsp);
}

void add_prop_surface(Bsp& bsp, const Prop& prop, const Sunlight& sunlight, Look& look) {
  const Mesh& mesh = prop.model->mesh;
  Triangles triangles;
  for (size_t i = 0; i < mesh.positions.size(); ++i) {
    Vertex vertex{
        .position = prop.placed(mesh.positions[i]), .uv = mesh.uv_sets[0][i], .normal = prop.turned(mesh.normals[i])};
    vertex.colors[0] = {sunlight.stored_on_prop(vertex.position, vertex.normal, to_color(mesh.colors[i]).r), 255};
    triangles.vertices.push_back(vertex);
  }
  // The game's fronts run clockwise.
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    for (const size_t corner : {0, 2, 1}) triangles.indices.push_back(static_cast<int32_t>(mesh.indices[i + corner]));
  }
  add_surface(bsp, look.prop(prop), lit_by_vertex, triangles);
}

void add_sky_surfaces(Bsp& bsp, const Box& bounds, Look& look) {
  for (const CubeSide& side : sky_sides) {
    Triangles quad{.indices = {0, 1, 2, 0, 2, 3}};
    for (const GridPoint corner : cell_corners) {
      quad.vertices.push_back(
          {.position = bounds.centre() + side.direction(corner) * bounds.size() / 2.0F, .normal = -side.centre});
    }
    add_surface(bsp, look.sky(), lit_by_vertex, quad);
  }
}

}  // namespace orogen::q3
