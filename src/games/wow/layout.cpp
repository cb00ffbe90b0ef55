#include "games/wow/layout.h"

namespace orogen::wow {

Footing footing_at(Cells in_tile) {
  const glm::ivec2 cell(floor_within(in_tile.x, 0, tile_cells - 1), floor_within(in_tile.y, 0, tile_cells - 1));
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

}  // namespace orogen::wow
