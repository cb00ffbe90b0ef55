#include "games/wow/terrain.h"

#include "games/wow/surfaces.h"

namespace orogen::wow {
namespace {

// A vertex has a hole when every cell around it has, and a liquid when any has.
void add_cell(Terrain& terrain, const Chunk& chunk, glm::ivec2 chunk_corner, glm::ivec2 cell) {
  for (int corner = 0; corner < 4; ++corner) {
    const glm::ivec2 at = cell + glm::ivec2(corner % 2, corner / 2);
    const size_t index = terrain.index(chunk_corner.x + at.x, tile_cells - chunk_corner.y - at.y);
    if (!chunk.is_hole(cell)) terrain.holes[index] = 0;
    for (const LiquidLayer& layer : chunk.liquids) {
      const auto level = static_cast<float>(layer.heights[liquid_vertex(at.x, at.y)] / cell_size);
      if (!layer.covers(cell) || (terrain.liquids[index] != LiquidKind::none && terrain.liquid_heights[index] >= level))
        continue;
      terrain.liquids[index] = layer.kind;
      terrain.liquid_heights[index] = level;
    }
  }
}

Terrain terrain_of(const Tile& tile) {
  Terrain terrain({tile_cells, tile_cells});
  std::ranges::fill(terrain.holes, 1);
  for (const GroundTexture& texture : tile.textures) {
    terrain.palette.push_back({surface_class(texture.path).value_or(SurfaceClass::dirt), texture.path});
  }
  for (int i = 0; i < chunks_per_tile; ++i) {
    const Chunk& chunk = tile.chunks[i];
    const glm::ivec2 corner = corner_of_chunk(i);
    for (int row = 0; row <= chunk_cells; ++row) {
      for (int column = 0; column <= chunk_cells; ++column) {
        const size_t index = terrain.index(corner.x + column, tile_cells - corner.y - row);
        terrain.heights[index] = static_cast<float>(chunk.heights[corner_vertex(column, row)] / cell_size);
        const uint32_t texture = chunk.layers.empty() ? UINT32_MAX : chunk.layers[chunk.strongest_layer({column, row})];
        terrain.surfaces[index] = static_cast<uint16_t>(texture < tile.textures.size() ? texture + 1 : 0);
        if (row < chunk_cells && column < chunk_cells) add_cell(terrain, chunk, corner, {column, row});
      }
    }
  }
  return terrain;
}

// Fills a window from tiles; the first that offers a vertex keeps it.
class Mosaic {
 public:
  explicit Mosaic(GridSize cells) : terrain_(cells), filled_(cells.vertex_count()) {
    std::ranges::fill(terrain_.holes, 1);
  }

  // `corner` is the tile's south-west one, in the window.
  void add(glm::ivec2 corner, const std::function<std::shared_ptr<const Terrain>()>& load) {
    std::shared_ptr<const Terrain> tile;
    std::vector<int> surfaces;
    for (int y = std::max(corner.y, 0); y <= std::min(corner.y + tile_cells, terrain_.cells.height); ++y) {
      for (int x = std::max(corner.x, 0); x <= std::min(corner.x + tile_cells, terrain_.cells.width); ++x) {
        const size_t to = terrain_.index(x, y);
        if (filled_[to]) continue;
        if (!tile) tile = load();
        if (!tile) return;
        const size_t from = tile->index(x - corner.x, y - corner.y);
        surfaces.resize(tile->palette.size(), -1);
        int& surface = surfaces[tile->surfaces[from]];
        if (surface < 0) surface = terrain_.surface_index(tile->palette[tile->surfaces[from]]);
        terrain_.surfaces[to] = static_cast<uint16_t>(surface);
        terrain_.heights[to] = tile->heights[from];
        terrain_.liquids[to] = tile->liquids[from];
        terrain_.liquid_heights[to] = tile->liquid_heights[from];
        terrain_.holes[to] = tile->holes[from];
        filled_[to] = true;
      }
    }
  }

  Terrain take() { return std::move(terrain_); }

 private:
  Terrain terrain_;
  std::vector<bool> filled_;
};

Probe probe_tile(const Tile& tile, Cells at, double below_z) {
  const Footing footing = footing_at(at);
  const Chunk& chunk = tile.chunks[footing.chunk];
  Probe probe{.hole = chunk.is_hole(footing.cell)};
  const double ground = tile.height_at(footing);
  if (!probe.hole && ground <= below_z) {
    probe.height = ground;
    probe.surface = tile.texture_at(footing);
  }
  for (const LiquidLayer& layer : chunk.liquids) {
    const double level = layer.height_at(footing);
    const bool shows = layer.covers(footing.cell) && (probe.hole || (probe.height && level >= ground));
    if (shows && (!probe.liquid || level > probe.liquid->height)) probe.liquid = {layer.kind, level};
  }
  return probe;
}

}  // namespace

Terrain Sampler::sample(const GridWindow& window, Report& report) {
  Mosaic mosaic(window.cells);
  const TileId first = continent_.first_tile();
  const int rows = continent_.cells().height / tile_cells;
  // Tiles count from the south-west here. One order for every window settles who owns a shared vertex.
  for (int y = std::min((window.y + window.cells.height) / tile_cells, rows - 1); y >= (window.y - 1) / tile_cells;
       --y) {
    for (int x = (window.x + window.cells.width) / tile_cells; x >= (window.x - 1) / tile_cells; --x) {
      const TileId id{first.row + rows - 1 - y, first.column + x};
      if (!continent_.files().has(id)) continue;
      mosaic.add({x * tile_cells - window.x, y * tile_cells - window.y}, [&] {
        return terrains_.get(id, [&]() -> std::shared_ptr<const Terrain> {
          const TileRef tile = continent_.tile(id, Detail::all, report);
          return tile ? std::make_shared<Terrain>(terrain_of(*tile)) : nullptr;
        });
      });
    }
  }
  return mosaic.take();
}

Probe Sampler::probe(DVec2 at, std::optional<double> below_z, Report& report) {
  // An edge belongs to the tiles on both sides, give or take what stored positions stray.
  constexpr double slack = 0.003 / cell_size;
  const Cells place = to_cells(at);
  for (const Cells nudge : {Cells(0), Cells(slack), Cells(-slack), Cells(slack, -slack), Cells(-slack, slack)}) {
    const Cells in_tiles = (place + nudge) / double{tile_cells};
    const TileId id{floor_within(in_tiles.y, -1, map_tiles), floor_within(in_tiles.x, -1, map_tiles)};
    if (!continent_.files().has(id)) continue;
    const TileRef tile = tiles_.get(id, [&] { return continent_.tile(id, Detail::all, report); });
    return tile ? probe_tile(*tile, place - corner_of(id), below_z.value_or(INFINITY)) : Probe();
  }
  return {};
}

void find_moved_centres(const Continent& before, const Continent& after, const FineChangeSink& found, Report& report) {
  std::mutex mutex;
  after.for_each_tile("Comparing", report, [&](size_t, TileId id) {
    const TileRef was = before.tile(id, Detail::heights, report);
    const TileRef now = was ? after.tile(id, Detail::heights, report) : nullptr;
    if (!now) return;
    const std::lock_guard lock(mutex);
    for (int chunk = 0; chunk < chunks_per_tile; ++chunk) {
      for (int vertex = 0; vertex < chunk_vertices; ++vertex) {
        const double height = now->chunks[chunk].heights[vertex];
        const double rise = height - was->chunks[chunk].heights[vertex];
        if (rise != 0 && half_cells_of(chunk, vertex).x % 2 != 0)
          found({{to_world(corner_of(id) + cells_of(chunk, vertex)), height}, rise});
      }
    }
  });
}

}  // namespace orogen::wow
