#include "games/wow/scene/build.h"

namespace orogen::wow {
namespace {

class RimTracer {
 public:
  explicit RimTracer(const Continent& continent)
      : continent_(continent), heights_(continent, aspect::heights), liquids_(continent, aspect::liquids) {}

  Rim run() {
    Rim rim;
    for (const TileId id : continent_.files().tiles()) {
      if (is_there(id)) trace(id, rim.edges);
    }
    if (ocean_points_ + lake_points_ > 0)
      rim.sea = ocean_points_ >= lake_points_ ? LiquidKind::ocean : LiquidKind::water;
    return rim;
  }

 private:
  [[nodiscard]] bool is_there(TileId id) const { return continent_.edition().tile(id, Detail::inventory) != nullptr; }

  // Counter-clockwise from above: down the western side first.
  void trace(TileId id, std::vector<RimEdge>& edges) {
    Cells at(0);
    for (const glm::ivec2 step : {glm::ivec2(0, 1), glm::ivec2(1, 0), glm::ivec2(0, -1), glm::ivec2(-1, 0)}) {
      const bool open = !is_there({id.row + step.x, id.column - step.y});
      const Cells along = step;
      for (int cell = 0; cell < tile_cells; ++cell, at += along) {
        if (open) edges.push_back({point(id, at, along), point(id, at + along, -along)});
      }
    }
  }

  RimPoint point(TileId id, Cells at, Cells inward) {
    const Footing footing = footing_at(at + inward * 1e-6);
    const ChunkId chunk = chunk_of(id, footing.chunk);
    RimPoint point{{to_world(corner_of(id) + at), height_at(*heights_(chunk), footing)}};
    for (const LiquidLayer& layer : *liquids_(chunk)) {
      if (!layer.covers(footing.cell) || layer.kind == LiquidKind::lava || layer.kind == LiquidKind::slime) continue;
      point.depth = std::max(point.depth, static_cast<float>(layer.height_at(footing)) - point.ground.z);
      ++(layer.kind == LiquidKind::ocean ? ocean_points_ : lake_points_);
    }
    return point;
  }

  const Continent& continent_;
  BlockReader<Heights> heights_;
  BlockReader<LiquidLayers> liquids_;
  int ocean_points_ = 0;
  int lake_points_ = 0;
};

}  // namespace

Rim rim_of(const Continent& continent) { return RimTracer(continent).run(); }

}  // namespace orogen::wow
