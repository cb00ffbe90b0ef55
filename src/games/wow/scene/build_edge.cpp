#include "games/wow/scene/build.h"

namespace orogen::wow {
namespace {

RimPoint rim_point(const Glimpse& glimpse, Cells at, Cells inward) {
  const Footing footing = footing_at(at + inward * 1e-6);
  RimPoint point{{to_world(corner_of(glimpse.id) + at), glimpse.tile->height_at(footing)}};
  for (const LiquidLayer& layer : glimpse.tile->chunks[footing.chunk].liquids) {
    if (!layer.covers(footing.cell) || layer.kind == LiquidKind::lava || layer.kind == LiquidKind::slime) continue;
    point.depth = std::max(point.depth, static_cast<float>(layer.height_at(footing)) - point.ground.z);
  }
  return point;
}

}  // namespace

std::vector<RimEdge> rim_of(std::span<const Glimpse> tiles) {
  std::vector<RimEdge> rim;
  for (const Glimpse& glimpse : tiles) {
    // Counter-clockwise from above: down the western side first.
    Cells at(0);
    for (const glm::ivec2 step : {glm::ivec2(0, 1), glm::ivec2(1, 0), glm::ivec2(0, -1), glm::ivec2(-1, 0)}) {
      const TileId beyond{glimpse.id.row + step.x, glimpse.id.column - step.y};
      const bool open = std::ranges::find(tiles, beyond, &Glimpse::id) == tiles.end();
      const Cells along = step;
      for (int cell = 0; cell < tile_cells; ++cell, at += along) {
        if (open) rim.push_back({rim_point(glimpse, at, along), rim_point(glimpse, at + along, -along)});
      }
    }
  }
  return rim;
}

}  // namespace orogen::wow
