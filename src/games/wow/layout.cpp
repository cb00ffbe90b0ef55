#include "games/wow/layout.h"

namespace orogen::wow {
namespace {

Footing footing_within(Cells in_tile, int side) {
  const glm::ivec2 cell(floor_within(in_tile.x, 0, side - 1), floor_within(in_tile.y, 0, side - 1));
  Footing footing{cell.y / chunk_cells * tile_chunks + cell.x / chunk_cells, cell % chunk_cells,
                  glm::clamp(in_tile - Cells(cell), 0.0, 1.0)};
  // The cell's diagonals cut it into four triangles; the point is in the one whose side is nearest.
  const DVec2 offset = footing.within - 0.5;
  const int across = std::abs(offset.x) > std::abs(offset.y) ? 0 : 1;
  glm::ivec2 first = footing.cell;
  first[across] += offset[across] > 0 ? 1 : 0;
  glm::ivec2 second = first;
  ++second[1 - across];
  const double outward = std::abs(offset[across]);
  footing.vertices = {centre_vertex(footing.cell.x, footing.cell.y), corner_vertex(first.x, first.y),
                      corner_vertex(second.x, second.y)};
  footing.weights = {1 - 2 * outward, outward - offset[1 - across], outward + offset[1 - across]};
  return footing;
}

}  // namespace

Footing footing_at(Cells in_tile) { return footing_within(in_tile, tile_cells); }

Footing footing_in_chunk(Cells in_chunk) { return footing_within(in_chunk, chunk_cells); }

}  // namespace orogen::wow
