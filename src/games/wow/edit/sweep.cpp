#include "games/wow/edit/sweep.h"

namespace orogen::wow {

void SiteBatch::reserve(size_t count) {
  for (std::vector<double>* axis : {&points.x, &points.y}) axis->reserve(count);
  points.sites.reserve(count);
  slots.reserve(count);
}

Sweep::Sweep(const Continent& continent, const Edit& edit, double margin, Report& report)
    : continent_(continent), report_(report) {
  constexpr double slack = 1e-6;  // So that both chunks are reached where the support ends on their common edge.
  const Extent grid = Extent::of(continent.cells()).grown(slack);
  double area = 0;
  for (const Extent& extent : grown(edit.weight->support(), margin + slack)) {
    if (!extent.overlaps(grid)) continue;
    support_.push_back(continent.placing().to_map(extent.within(grid)));
    area += support_.back().size().x * support_.back().size().y;
  }
  is_large_ = area >= tile_cells * tile_cells;
  for (const glm::ivec2 tile : blocks_reached(support_, tile_cells, glm::ivec2(map_tiles))) {
    if (continent.files().has({tile.y, tile.x})) tiles_.push_back({tile.y, tile.x});
  }
}

TileReach Sweep::reach_in(TileId id) const {
  std::map<int, Extent> parts;
  for (const Extent& extent : support_) {
    const Extent in_tile{extent.low - corner_of(id), extent.high - corner_of(id)};
    for (const glm::ivec2 chunk : blocks_reached({in_tile}, chunk_cells, glm::ivec2(tile_chunks)))
      parts[index_in_tile(chunk)].add(Extent{in_tile.low - corner_of(chunk), in_tile.high - corner_of(chunk)});
  }
  TileReach reach{id};
  reach.chunks.reserve(parts.size());
  for (const auto& [index, part] : parts) reach.chunks.push_back({chunk_of(id, index), part});
  return reach;
}

void Sweep::run(Detail detail, const std::function<void(const TileReach&, const StoredTile&)>& work) const {
  const auto visit = [&](size_t /*index*/, TileId id) {
    const std::shared_ptr<const StoredTile> stored = continent_.edition().tile(id, detail);
    if (!stored) throw Error(continent_.edition().damage(id).value());
    work(reach_in(id), *stored);
  };
  if (is_large_) return for_each_tile(tiles_, "Editing", report_, visit);
  for (const TileId id : tiles_) visit(0, id);
}

}  // namespace orogen::wow
