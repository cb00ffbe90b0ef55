// The layers that are stored as they are given: holes, vertex colours and area ids.
#include "games/wow/edit/layers.h"
#include "games/wow/edit/sweep.h"

namespace orogen::wow {
namespace {

// list_sites(sites, chunk, stored chunk) adds those of a chunk, and set(block, stored chunk, index, value, weight)
// changes one.
template <class T, class Block, class ListSites, class Set>
Continent with_marks(const Continent& continent, const Aspect<Block>& aspect, const Edit& edit, Mixing mixing,
                     Report& report, const ListSites& list_sites, const Set& set) {
  return Sweep(continent, edit, 0, report).changed(aspect, [&](const TileReach& reach, const Tile& stored) {
    SiteBatch sites(continent, edit.layer);
    for (const ChunkReach& chunk : reach.chunks) list_sites(sites, chunk, stored.chunks[index_in_tile(chunk.id)]);
    const Reached<T> reached = reached_by<T>(edit, sites.points, mixing);
    BlockReader<Block> old(continent, aspect);
    NewBlocks<Block> blocks;
    for (size_t i = 0; i < reached.size(); ++i) {
      const SiteBatch::Slot slot = sites.slots[reached.indices[i]];
      set(block_in(blocks, slot.chunk, *old(slot.chunk)), stored.chunks[index_in_tile(slot.chunk)], slot.index,
          reached.values[i], reached.weights[i]);
    }
    std::erase_if(blocks, [&](const auto& entry) { return entry.second == *old(entry.first); });
    return blocks;
  });
}

// Cells along one side of a hole.
int hole_side(const Chunk& chunk) { return chunk.has_fine_holes ? 1 : 2; }

}  // namespace

Rgba color_of_tint(const Tint& tint) {
  const auto channel = [](double value) { return floor_within(value + 0.5, 0, 255); };
  return {channel(tint.r), channel(tint.g), channel(tint.b), 255};
}

uint32_t area_of_number(double number) {
  return static_cast<uint32_t>(std::clamp<double>(number + 0.5, 0, UINT32_MAX));
}

Continent with_holes(const Continent& continent, const Edit& edit, Report& report) {
  const auto list_sites = [](SiteBatch& sites, const ChunkReach& reach, const Chunk& chunk) {
    const int side = hole_side(chunk);
    for (int row = 0; row < chunk_cells; row += side) {
      for (int column = 0; column < chunk_cells; column += side)
        sites.add({reach.id, row * chunk_cells + column}, Cells(column, row) + side / 2.0);
    }
  };
  const auto set = [](uint64_t& holes, const Chunk& chunk, int first_cell, double value, double /*weight*/) {
    const uint64_t cells = uint64_t{hole_side(chunk) == 1 ? 0x1U : 0x303U} << first_cell;
    holes = value >= half_weight ? holes | cells : holes & ~cells;
  };
  return with_marks<double>(continent, aspect::holes, edit, Mixing::at_half, report, list_sites, set);
}

Continent with_tints(const Continent& continent, const Edit& edit, Report& report) {
  const auto list_sites = [](SiteBatch& sites, const ChunkReach& reach, const Chunk& /*chunk*/) {
    for (int vertex = 0; vertex < chunk_vertices; ++vertex) {
      if (reach.part.contains(cells_of(0, vertex))) sites.add({reach.id, vertex}, cells_of(0, vertex));
    }
  };
  const auto set = [](Colors& colors, const Chunk& /*chunk*/, int vertex, const Tint& value, double weight) {
    const Rgba old = colors.empty() ? neutral_color : colors[vertex];
    const Rgba color = color_of_tint(mixed(Tint(old), value, weight));
    if (color == old) return;
    colors.resize(chunk_vertices, neutral_color);
    colors[vertex] = color;
  };
  return with_marks<Tint>(continent, aspect::colors, edit, Mixing::gradual, report, list_sites, set);
}

Continent with_areas(const Continent& continent, const Edit& edit, Report& report) {
  const auto list_sites = [](SiteBatch& sites, const ChunkReach& reach, const Chunk& /*chunk*/) {
    sites.add({reach.id, 0}, Cells(chunk_cells / 2.0));
  };
  const auto set = [](uint32_t& area, const Chunk& /*chunk*/, int /*index*/, double value, double /*weight*/) {
    area = area_of_number(value);
  };
  return with_marks<double>(continent, aspect::area, edit, Mixing::at_half, report, list_sites, set);
}

}  // namespace orogen::wow
