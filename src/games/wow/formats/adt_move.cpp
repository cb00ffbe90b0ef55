// Turns, mirrors and moves a whole tile. Stored numbers only change places wherever they can, so that nothing is lost.
#include "games/wow/formats/adt_editor.h"
#include "games/wow/formats/adt_update.h"

namespace orogen::wow {
namespace {

int turned_chunk(int index, const Orientation& turn) {
  return index_in_tile(turn.index({index % tile_chunks, index / tile_chunks}, glm::ivec2(tile_chunks - 1)));
}

// For a part that has a value at each vertex.
template <class T, class Change = std::identity>
void reorient_vertices(std::span<uint8_t> part, const Orientation& turn, const Change& change = {}) {
  if (part.size() < chunk_vertices * sizeof(T)) return;
  const std::vector<T> old = records_in<T>(part);
  for (int vertex = 0; vertex < chunk_vertices; ++vertex) {
    const T value = change(old[vertex]);
    const int to = vertex_at(turn.index(half_cells_of(0, vertex), glm::ivec2(2 * chunk_cells)));
    std::memcpy(&part[to * sizeof(T)], &value, sizeof(T));
  }
}

void reorient_cells(uint64_t& cells, const Orientation& turn) {
  auto rows = std::bit_cast<std::array<uint8_t, chunk_cells>>(cells);
  reorient_bits(rows, turn);
  cells = std::bit_cast<uint64_t>(rows);
}

void move_sound_emitters(ChunkEditor& chunk, const Motion& in_world) {
  constexpr size_t early_size = 52;  // Before 2.0 a record has two ids before its position, and after that one.
  const std::span<uint8_t> records = chunk.part("MCSE");
  const size_t size = chunk.header.emitter_count > 0 ? records.size() / chunk.header.emitter_count : 0;
  for (size_t start = 0; size >= 16 && start + size <= records.size(); start += size) {
    uint8_t* field = &records[start + (size == early_size ? 8 : 4)];
    Vec2 place;
    std::memcpy(&place, field, sizeof(place));
    // What lies far from its chunk is no position in the world.
    if (!(glm::distance(place, Vec2(chunk.header.x, chunk.header.y)) < tile_size)) continue;
    place = in_world(place);
    std::memcpy(field, &place, sizeof(place));
  }
}

void move_chunk(ChunkEditor& chunk, const Motion& in_world, TileId tile, int index) {
  const Orientation turn = on_columns_and_rows(in_world);
  reorient_vertices<uint32_t>(chunk.part("MCVT"), turn);
  reorient_vertices<uint32_t>(chunk.part("MCCV"), turn);
  reorient_vertices<uint32_t>(chunk.part("MCLV"), turn);
  reorient_vertices<PackedNormal>(chunk.part("MCNR"), turn, [&](PackedNormal normal) {
    return PackedNormal(glm::min(glm::ivec2(in_world.direction(DVec2(normal))), 127), normal.z);
  });
  move_sound_emitters(chunk, in_world);
  McnkHeader& header = chunk.header;
  reorient_bits(header.strongest_layers, turn);
  reorient_bits(header.no_clutter, turn);
  header.column = index % tile_chunks;
  header.row = index / tile_chunks;
  const Vec2 corner = to_world(corner_of(tile) + corner_of_chunk(index));
  header.x = corner.x;
  header.y = corner.y;
}

// The ceiling and the floor of flight, 3x3 each.
void reorient_flight_bounds(AdtEditor& root, const Orientation& turn) {
  std::vector<int16_t> heights = records_in<int16_t>(root.section("MFBO"));
  if (heights.size() != 18) return;
  reorient_square(std::span(heights).first(9), 3, turn);
  reorient_square(std::span(heights).last(9), 3, turn);
  root.set("MFBO", records_in<uint8_t>(bytes_of(heights)));
}

void move_sections(TileFiles& files, const Motion& in_world, TileId to) {
  const Orientation turn = on_columns_and_rows(in_world);
  TileEditor editor(files);
  std::vector<AdtEditor*> parts{&editor.root()};
  if (editor.is_split() && files.textures) parts.push_back(&editor.textures());
  if (editor.is_split() && files.objects) parts.push_back(&editor.objects());
  for (int i = 0; i < chunks_per_tile; ++i) {
    const int index = turned_chunk(i, turn);
    for (AdtEditor* file : parts) file->chunk(index) = file->original_chunk(i);
    move_chunk(editor.root().chunk(index), in_world, to, index);
  }
  reorient_flight_bounds(editor.root(), turn);
  editor.finish();
}

void reorient_liquid(LiquidLayer& layer, const Orientation& turn) {
  reorient_cells(layer.wet, turn);
  reorient_square<float>(layer.heights, 9, turn);
  reorient_square<uint8_t>(layer.depths, 9, turn);
  if (layer.coordinates) reorient_square<glm::u16vec2>(*layer.coordinates, 9, turn);
  if (!layer.attributes) return;
  reorient_cells(layer.attributes->fishable, turn);
  reorient_cells(layer.attributes->deep, turn);
}

// What is coded or kept outside its chunk has to be written anew.
void reorient_coded_parts(const Chunk& source, const Orientation& turn, Chunk& chunk) {
  reorient_cells(chunk.holes, turn);
  for (AlphaMap& map : chunk.paint.weights) reorient_square<uint8_t>(map, alpha_side, turn);
  if (chunk.shadow) reorient_bits(*chunk.shadow, turn);
  // The last row and column are now other ones, which do not repeat those before them.
  if (chunk.shadow || (chunk.paint.opacities && !chunk.paint.weights.empty())) chunk.paint.whole = true;
  chunk.liquids = source.liquids;
  for (LiquidLayer& layer : chunk.liquids) reorient_liquid(layer, turn);
}

}  // namespace

Orientation on_columns_and_rows(const Motion& in_world) {
  const auto swapped = [](DVec2 axis) { return glm::ivec2(glm::round(DVec2(axis.y, axis.x))); };
  return {swapped(in_world.y_to), swapped(in_world.x_to)};
}

void move_tile(TileFiles& files, const Motion& in_world, TileId to, std::optional<bool> deep_alpha) {
  const Orientation turn = on_columns_and_rows(in_world);
  const Tile original = read_adt(files, Detail::inventory);
  move_sections(files, in_world, to);
  if (turn != Orientation()) {
    const Tile before = read_adt(files, Detail::all, deep_alpha);
    Tile after = before;
    for (int i = 0; i < chunks_per_tile; ++i)
      reorient_coded_parts(original.chunks[i], turn, after.chunks[turned_chunk(i, turn)]);
    update_ground(files, before, after);
  }
  std::vector<Listed> listed;
  for (const Placement& placement : original.placements) {
    listed.push_back({placement, listed.size(), false});
    listed.back().placement.apply(in_world);
  }
  update_placements(files, to, listed);
}

}  // namespace orogen::wow
