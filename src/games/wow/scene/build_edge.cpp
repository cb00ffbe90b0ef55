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

  [[nodiscard]] std::vector<RimEdge> run(TileId id) {
    std::vector<RimEdge> edges;
    trace(id, edges);
    return edges;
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

void add_outer_sea(const Continent& continent, TileId id, const SceneInfo& scene, const OpenSea& sea, Region& region) {
  constexpr auto tile_yards = static_cast<float>(tile_size);
  constexpr float reach = 16 * tile_yards;  // Past the fog, however many tiles are streamed.
  constexpr float abyss = 200;              // Yards.
  const Box& map = scene.bounds;
  const float level = scene.sea_level.value_or(0);
  // Straight out from a side, and aslant from a corner, so that the strips meet.
  const auto outward = [&](Vec2 at) {
    return Vec2(glm::greaterThan(at, Vec2(map.max) - 0.5F)) - Vec2(glm::lessThan(at, Vec2(map.min) + 0.5F));
  };
  std::vector<RimEdge> rim = RimTracer(continent).run(id);
  std::erase_if(rim, [&](const RimEdge& edge) { return outward((edge[0].ground + edge[1].ground) / 2.0F) == Vec2(0); });
  Batch water;
  for (const RimEdge& edge : rim) {
    for (const float out : {reach, 24.0F, 0.0F}) {
      for (const RimPoint& point : edge) {
        const Vec2 at = Vec2(point.ground) + outward(point.ground) * out;
        const float depth = out > 0 ? abyss : std::max(level - point.ground.z, 0.0F);
        water.vertex({at, level}, {0, 0, 1}, sea.uv(at), sea.color(depth));
        water.mesh.depths.push_back(depth);
      }
    }
    water.grid(sea.material, 2, 3);
  }
  water.finish("sea", Role::prop, region);
  std::erase_if(rim, [&](const RimEdge& edge) { return std::max(edge[0].ground.z, edge[1].ground.z) < level; });
  add_cut_sides(rim, {{Vec2(map.min), level}, {Vec2(map.min) + tile_yards, level}}, region);
}

}  // namespace orogen::wow
