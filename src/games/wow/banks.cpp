#include "games/wow/banks.h"

#include <fmt/format.h>

namespace orogen::wow {
namespace {

constexpr float visible_overhang = 1;  // Yards. Sheets are coarser than the ground, and stand a little proud of it.

// Whether a cell of the tile has any liquid, or is a hole, under which a building may hold the water.
bool holds_liquid(const Tile& tile, glm::ivec2 cell) {
  if (glm::clamp(cell, 0, tile_cells - 1) != cell) return true;
  const Chunk& chunk = tile.chunks[cell.y / chunk_cells * tile_chunks + cell.x / chunk_cells];
  const glm::ivec2 own = cell % chunk_cells;
  return (chunk.holes & cell_bit(own.x, own.y)) != 0 ||
         std::ranges::any_of(chunk.liquids, [&](const LiquidLayer& layer) { return layer.covers(own); });
}

struct Overhangs {
  int sides = 0;  // Of cells.
  float highest = 0;
  Cells place{0};
  float level = 0;
};

void add_overhangs(const Tile& tile, int chunk, const LiquidLayer& layer, glm::ivec2 cell, Overhangs& found) {
  const glm::ivec2 first(corner_of_chunk(chunk));
  const auto depth_at = [&](glm::ivec2 at) {
    return layer.heights[liquid_vertex(at.x, at.y)] - tile.chunks[chunk].heights[corner_vertex(at.x, at.y)];
  };
  for (const glm::ivec2 way : {glm::ivec2(1, 0), glm::ivec2(0, 1), glm::ivec2(-1, 0), glm::ivec2(0, -1)}) {
    const glm::ivec2 from = cell + glm::max(way, 0);
    const float overhang = std::min(depth_at(from), depth_at(from + 1 - glm::abs(way)));
    if (!(overhang > visible_overhang) || holds_liquid(tile, first + cell + way)) continue;
    ++found.sides;
    if (overhang > found.highest)
      found = {found.sides, overhang, first + from, layer.heights[liquid_vertex(from.x, from.y)]};
  }
}

}  // namespace

void check_banks(const Tile& tile, TileId id, const std::string& file, std::vector<Finding>& findings) {
  Overhangs found;
  for (int chunk = 0; chunk < chunks_per_tile; ++chunk) {
    for (const LiquidLayer& layer : tile.chunks[chunk].liquids) {
      for (int i = 0; i < chunk_cells * chunk_cells; ++i) {
        const glm::ivec2 cell(i % chunk_cells, i / chunk_cells);
        if (layer.covers(cell)) add_overhangs(tile, chunk, layer, cell, found);
      }
    }
  }
  if (found.sides == 0) return;
  const DVec2 place = to_world(corner_of(id) + found.place);
  findings.push_back(
      {Severity::warning, "hanging_water",
       fmt::format("liquid ends in the air at {} sides of cells, up to {:.1f} yards above its banks", found.sides,
                   found.highest),
       "Lower it with the step 'water', or raise its banks; unless a waterfall or a wall hides the edge.", file,
       Point{place.x, place.y, found.level}});
}

}  // namespace orogen::wow
