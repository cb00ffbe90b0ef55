#include "games/wow/terrain.h"

namespace orogen::wow {
namespace {

// A vertex has a hole when every cell around it has, and a liquid when any has.
void add_cell(Terrain& terrain, uint64_t holes, const LiquidLayers& liquids, glm::ivec2 north_west, glm::ivec2 cell) {
  for (int corner = 0; corner < 4; ++corner) {
    const glm::ivec2 at = cell + glm::ivec2(corner % 2, corner / 2);
    const size_t index = terrain.index(north_west.x + at.x, north_west.y - at.y);
    if ((holes & cell_bit(cell.x, cell.y)) == 0) terrain.holes[index] = 0;
    for (const LiquidLayer& layer : liquids) {
      const auto level = static_cast<float>(layer.heights[liquid_vertex(at.x, at.y)] / cell_size);
      if (!layer.covers(cell) || (terrain.liquids[index] != LiquidKind::none && terrain.liquid_heights[index] >= level))
        continue;
      terrain.liquids[index] = layer.kind;
      terrain.liquid_heights[index] = level;
    }
  }
}

void add_chunk(Terrain& terrain, const Continent& continent, ChunkId id, glm::ivec2 north_west) {
  const BlockRef<Paint> paint = continent.block(aspect::paint, id);
  const BlockRef<Heights> heights = continent.block(aspect::heights, id);
  const BlockRef<LiquidLayers> liquids = continent.block(aspect::liquids, id);
  const uint64_t holes = *continent.block(aspect::holes, id);
  std::vector<uint16_t> surfaces;
  surfaces.reserve(paint->layers.size());
  for (const PaintLayer& layer : paint->layers)
    surfaces.push_back(layer.surface == untextured() ? 0 : terrain.surface_index(*layer.surface));
  for (int row = 0; row <= chunk_cells; ++row) {
    for (int column = 0; column <= chunk_cells; ++column) {
      const size_t index = terrain.index(north_west.x + column, north_west.y - row);
      terrain.heights[index] = static_cast<float>((*heights)[corner_vertex(column, row)] / cell_size);
      terrain.surfaces[index] = surfaces.empty() ? 0 : surfaces[paint->strongest_layer({column, row})];
      if (row < chunk_cells && column < chunk_cells) add_cell(terrain, holes, *liquids, north_west, {column, row});
    }
  }
}

// The chunks from `first` to `last`, which lie in one tile.
Terrain terrain_of(const Continent& continent, ChunkId first, ChunkId last) {
  const glm::ivec2 size = (last - first + 1) * chunk_cells;
  Terrain terrain({size.x, size.y});
  std::ranges::fill(terrain.holes, 1);
  for (int row = first.y; row <= last.y; ++row) {
    for (int column = first.x; column <= last.x; ++column)
      add_chunk(terrain, continent, {column, row}, glm::ivec2(column - first.x, last.y + 1 - row) * chunk_cells);
  }
  return terrain;
}

// Fills a window from tiles; the first that offers a vertex keeps it.
class Mosaic {
 public:
  explicit Mosaic(GridSize cells) : terrain_(cells), filled_(cells.vertex_count()) {
    std::ranges::fill(terrain_.holes, 1);
  }

  // `corner` is the part's south-west one, in the window.
  void add(glm::ivec2 corner, glm::ivec2 size, const std::function<std::optional<Terrain>()>& load) {
    std::optional<Terrain> part;
    std::vector<int> surfaces;
    for (int y = std::max(corner.y, 0); y <= std::min(corner.y + size.y, terrain_.cells.height); ++y) {
      for (int x = std::max(corner.x, 0); x <= std::min(corner.x + size.x, terrain_.cells.width); ++x) {
        const size_t to = terrain_.index(x, y);
        if (filled_[to]) continue;
        if (!part) part = load();
        if (!part) return;
        const size_t from = part->index(x - corner.x, y - corner.y);
        surfaces.resize(part->palette.size(), -1);
        int& surface = surfaces[part->surfaces[from]];
        if (surface < 0) surface = terrain_.surface_index(part->palette[part->surfaces[from]]);
        terrain_.surfaces[to] = static_cast<uint16_t>(surface);
        terrain_.heights[to] = part->heights[from];
        terrain_.liquids[to] = part->liquids[from];
        terrain_.liquid_heights[to] = part->liquid_heights[from];
        terrain_.holes[to] = part->holes[from];
        filled_[to] = true;
      }
    }
  }

  Terrain take() { return std::move(terrain_); }

 private:
  Terrain terrain_;
  std::vector<bool> filled_;
};

// Rise over run of the triangle under a point.
double slope_under(const Heights& heights, const Footing& footing) {
  const auto corner = [&](int i) {
    return DVec3(cells_of(0, footing.vertices[i]) * cell_size, heights[footing.vertices[i]]);
  };
  const DVec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
  return glm::length(DVec2(normal)) / std::abs(normal.z);
}

Probe probe_tile(const Continent& continent, TileId id, Cells at, double below_z) {
  constexpr double steepest_walk = 1.19;  // 50 degrees.
  const Footing footing = footing_at(at);
  const ChunkId chunk = chunk_of(id, footing.chunk);
  const uint64_t cell = cell_bit(footing.cell.x, footing.cell.y);
  const BlockRef<Heights> heights = continent.block(aspect::heights, chunk);
  Probe probe{.hole = (*continent.block(aspect::holes, chunk) & cell) != 0, .walkable = false};
  probe.area = continent.edition().area_name(*continent.block(aspect::area, chunk));
  const double ground = height_at(*heights, footing);
  if (!probe.hole && ground <= below_z) {
    probe.height = ground;
    probe.surface = continent.block(aspect::paint, chunk)->texture_at(footing.in_chunk());
    probe.walkable = slope_under(*heights, footing) <= steepest_walk;
  }
  const BlockRef<LiquidLayers> liquids = continent.block(aspect::liquids, chunk);
  if (const LiquidLayer* top = top_liquid(*liquids, cell, footing)) {
    const double level = top->height_at(footing);
    if (probe.hole || (probe.height && level >= ground)) probe.liquid = {top->kind, level};
  }
  return probe;
}

}  // namespace

Terrain sample_continent(const Continent& continent, const GridWindow& window, Report& report) {
  Mosaic mosaic(window.cells);
  const Cells south_west = continent.placing().to_map(DVec2(window.x, window.y));
  // Every chunk that has a vertex in the window.
  const ChunkId first = glm::max(chunk_at(south_west - Cells(0, window.cells.height) - 0.5), 0);
  const ChunkId last = chunk_at(south_west + Cells(window.cells.width, 0) + 0.5);
  // One order for every window settles who owns a shared vertex.
  for (int row = tile_of(first).row; row <= tile_of(last).row; ++row) {
    for (int column = tile_of(last).column; column >= tile_of(first).column; --column) {
      const TileId id{row, column};
      if (!continent.files().has(id)) continue;
      const ChunkId from = glm::max(first, chunk_of(id, 0));
      const ChunkId to = glm::min(last, chunk_of(id, chunks_per_tile - 1));
      const glm::ivec2 corner(from.x * chunk_cells - south_west.x, south_west.y - (to.y + 1) * chunk_cells);
      mosaic.add(corner, (to - from + 1) * chunk_cells, [&] {
        const TileRef held = continent.stored_tile(id, Detail::all, report);
        return held ? std::optional(terrain_of(continent, from, to)) : std::nullopt;
      });
    }
  }
  return mosaic.take();
}

Probe probe_continent(const Continent& continent, DVec2 at, std::optional<double> below_z, Report& report) {
  // An edge belongs to the tiles on both sides, give or take what stored positions stray.
  constexpr double slack = 0.003 / cell_size;
  const Cells place = to_cells(at);
  std::optional<Probe> top;
  std::vector<ChunkId> tried;
  for (const Cells nudge : {Cells(0), Cells(slack), Cells(-slack), Cells(slack, -slack), Cells(-slack, slack)}) {
    const TileId id = tile_at(place + nudge);
    if (!continent.files().has(id) || std::ranges::count(tried, chunk_at(place + nudge)) > 0) continue;
    tried.push_back(chunk_at(place + nudge));
    if (!continent.stored_tile(id, Detail::all, report)) return top.value_or(Probe());
    Probe found = probe_tile(continent, id, (top ? place + nudge : place) - corner_of(id), below_z.value_or(INFINITY));
    // Where the two sides have cracked apart, the topmost ground is the higher one.
    constexpr double least_crack = 0.05;  // Yards; more than a steep slope rises within the slack.
    if (!top || (top->height && found.height > *top->height + least_crack)) top = std::move(found);
  }
  return top.value_or(Probe());
}

}  // namespace orogen::wow
