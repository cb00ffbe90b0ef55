#include "games/wow/edit/extend.h"

#include "games/wow/edit/relief.h"
#include "games/wow/formats/adt_editor.h"
#include "games/wow/formats/adt_update.h"

namespace orogen::wow {
namespace {

// Takes an entry of a square to the one on the side that faces the new tile.
class Extrusion {
 public:
  explicit Extrusion(glm::ivec2 way) : way_(glm::sign(way)) {}

  [[nodiscard]] glm::ivec2 source(glm::ivec2 at, int last) const {
    for (int axis = 0; axis < 2; ++axis) at[axis] = way_[axis] == 0 ? at[axis] : way_[axis] > 0 ? last : 0;
    return at;
  }
  [[nodiscard]] int source(int index, int side) const {
    const glm::ivec2 at = source({index % side, index / side}, side - 1);
    return at.y * side + at.x;
  }
  template <class Square>
  [[nodiscard]] Square of(const Square& square, int side) const {
    Square drawn = square;
    for (int i = 0; i < side * side; ++i) drawn[i] = square[source(i, side)];
    return drawn;
  }
  // The corners on either side of a vertex, which are one and the same for a corner.
  [[nodiscard]] std::array<int, 2> corners(int vertex) const {
    const glm::ivec2 at = source(half_cells_of(0, vertex), 2 * chunk_cells);
    return {corner_vertex(at.x / 2, at.y / 2), corner_vertex((at.x + 1) / 2, (at.y + 1) / 2)};
  }

 private:
  glm::ivec2 way_;
};

LiquidLayers extruded_liquids(const LiquidLayers& source, const Extrusion& extrusion) {
  LiquidLayers layers;
  for (const LiquidLayer& old : source) {
    LiquidLayer layer{old.kind, 0, extrusion.of(old.heights, 9), extrusion.of(old.depths, 9), old.variety};
    for (int i = 0; i < chunk_cells * chunk_cells; ++i)
      layer.wet |= (old.wet >> extrusion.source(i, chunk_cells) & 1) << i;
    if (layer.wet != 0) layers.push_back(layer);
  }
  return layers;
}

void extrude_chunk(const Chunk& source, const Extrusion& extrusion, Chunk& chunk) {
  chunk.colors = source.colors;
  for (int vertex = 0; vertex < chunk_vertices; ++vertex) {
    const auto [first, second] = extrusion.corners(vertex);
    chunk.heights[vertex] = (source.heights[first] + source.heights[second]) / 2;
    if (!chunk.colors.empty()) chunk.colors[vertex] = source.colors[first];
  }
  chunk.paint = source.paint;
  for (AlphaMap& map : chunk.paint.weights) map = extrusion.of(map, alpha_side);
  chunk.paint.drop_unseen_layers();
  chunk.strongest_layers = chunk.paint.strongest_layers();
  chunk.liquids = extruded_liquids(source.liquids, extrusion);
  chunk.area = source.area;
  chunk.holes = 0;
  chunk.no_clutter = {};
  chunk.shadow.reset();
}

void silence(TileFiles& files) {
  TileEditor editor(files);
  for (int i = 0; i < chunks_per_tile; ++i) {
    if (editor.root().original_chunk(i).part("MCSE").empty()) continue;
    editor.root().chunk(i).set("MCSE", {});
    editor.root().chunk(i).header.emitter_count = 0;
  }
  editor.finish();
}

}  // namespace

TileFiles extended_tile(const Continent& continent, TileId edge, TileId id) {
  TileFiles files = continent.files().read(edge);
  const std::optional<bool> deep_alpha = continent.files().deep_alpha();
  move_tile(files, Motion(), id, deep_alpha);
  silence(files);
  const Tile before = read_adt(files, Detail::all, deep_alpha);
  Tile after = before;
  const Extrusion extrusion({id.column - edge.column, id.row - edge.row});
  for (int i = 0; i < chunks_per_tile; ++i)
    extrude_chunk(before.chunks[extrusion.source(i, tile_chunks)], extrusion, after.chunks[i]);
  Relief relief = Relief::around(tile_cells);
  relief.add(after);
  for (int i = 0; i < chunks_per_tile; ++i) {
    for (int vertex = 0; vertex < chunk_vertices; ++vertex)
      after.chunks[i].normals[vertex] = packed(normal_of(relief.gradient(half_cells_of(i, vertex))));
  }
  update_ground(files, before, after);

  std::vector<Listed> reaching;
  for (const Placement& placement : before.placements) {
    if (placement.reach().overlaps(extent_of(id))) reaching.push_back({placement});
  }
  update_placements(files, id, reaching);
  return files;
}

}  // namespace orogen::wow
