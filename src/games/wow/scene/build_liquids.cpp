#include "games/wow/scene/build.h"

namespace orogen::wow {
namespace {

constexpr float cells_per_repeat = 4;
constexpr float darkest_depth = 14;  // Yards.

// Pale and clear over the shallows, dark and opaque over the deep.
Rgba color_at_depth(float depth) {
  const float deep = std::sqrt(saturate(depth / darkest_depth));
  return to_rgba({glm::mix(Vec3(1), Vec3(0.55F, 0.68F, 0.80F), deep), 0.18F + 0.82F * deep});
}

// Flat open water needs no inner vertices. It keeps all those on its edge, where neighbours join it.
void add_open_water(uint32_t first, Mesh& mesh) {
  glm::ivec2 at(0);
  for (const glm::ivec2 step : {glm::ivec2(0, 1), glm::ivec2(1, 0), glm::ivec2(0, -1), glm::ivec2(-1, 0)}) {
    for (int i = 0; i < chunk_cells; ++i, at += step) {
      mesh.indices.insert(mesh.indices.end(), {first + liquid_vertex(4, 4), first + liquid_vertex(at.x, at.y),
                                               first + liquid_vertex(at.x + step.x, at.y + step.y)});
    }
  }
}

IndexRange add_layer(const LiquidLayer& layer, const Heights& ground, ChunkId id, Mesh& mesh) {
  const auto first = static_cast<uint32_t>(mesh.positions.size());
  bool open = layer.wet == UINT64_MAX;
  for (int i = 0; i < liquid_vertices; ++i) {
    const glm::ivec2 at(i % 9, i / 9);
    const Cells cells = corner_of_chunk(index_in_tile(id)) + Cells(at);
    // The file's depth bytes go stale when the ground is edited; the ground itself does not.
    const float depth = layer.heights[i] - ground[corner_vertex(at.x, at.y)];
    mesh.positions.emplace_back(to_world(corner_of(id) + Cells(at)), layer.heights[i]);
    mesh.uv_sets[0].push_back(Vec2(cells) / cells_per_repeat);
    mesh.depths.push_back(depth);
    mesh.colors.push_back(color_at_depth(depth));
    open = open && depth >= darkest_depth && layer.heights[i] == layer.heights[0];
  }
  const size_t first_index = mesh.indices.size();
  if (open) add_open_water(first, mesh);
  for (int i = 0; i < chunk_cells * chunk_cells && !open; ++i) {
    const glm::ivec2 cell(i % chunk_cells, i / chunk_cells);
    const uint32_t north_west = first + liquid_vertex(cell.x, cell.y);
    if (layer.covers(cell))
      add_two_triangles(mesh.indices, {north_west, north_west + 1, north_west + 9, north_west + 10});
  }
  return range_from(mesh, first_index);
}

}  // namespace

OpenSea open_sea(LiquidKind kind, DVec2 place, Materials& materials, Report& report) {
  if (kind == LiquidKind::none) return {};
  return {materials.liquid(kind, 0, place, report),
          [](Vec2 at) { return Vec2(to_cells(at) - origin_cells) / cells_per_repeat; }, color_at_depth};
}

ModelRef build_liquids(const Patch& patch, Materials& materials, Report& report) {
  Mesh mesh;
  mesh.uv_sets.resize(1);
  std::vector<Part> parts;
  for (int i = 0; i < chunks_per_patch; ++i) {
    const BlockRef<LiquidLayers> layers = patch.block(aspect::liquids, i);
    for (const LiquidLayer& layer : *layers) {
      if (layer.wet == 0) continue;
      const DVec2 middle = to_world(corner_of(patch.chunk(i)) + chunk_cells / 2.0);
      parts.push_back({materials.liquid(layer.kind, layer.variety, middle, report),
                       add_layer(layer, *patch.block(aspect::heights, i), patch.chunk(i), mesh)});
    }
  }
  if (parts.empty()) return nullptr;
  return make_model(patch.name("liquid"), std::move(mesh), std::move(parts));
}

}  // namespace orogen::wow
