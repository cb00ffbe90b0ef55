#include "games/wow/create/create.h"

#include "core/output.h"
#include "core/parallel.h"
#include "games/wow/create/paint.h"
#include "games/wow/edit/layers.h"
#include "games/wow/edit/models.h"
#include "games/wow/edit/relief.h"
#include "games/wow/edit/save.h"
#include "games/wow/edit/written.h"
#include "games/wow/formats/adt_update.h"
#include "games/wow/formats/mcnk.h"
#include "games/wow/surfaces.h"

namespace orogen::wow {
namespace {

class TileMaker {
 public:
  // `window` is the tile's own; the terrain is read one cell further all round.
  TileMaker(const TerrainSource& source, const GridWindow& window, TileId id, Report& report)
      : terrain_(source.sample_padded({window.x - 1, window.y - 1, {tile_cells + 2, tile_cells + 2}}, report)),
        id_(id),
        texture_of_surface_(terrain_.palette.size(), UINT32_MAX) {
    const auto on_map = [&](glm::ivec2 at) {
      const glm::ivec2 place(2 * window.x + at.x, 2 * (window.y + tile_cells) - at.y);
      return place.x >= 0 && place.y >= 0 && place.x <= 2 * source.cells().width &&
             place.y <= 2 * source.cells().height;
    };
    relief_.for_each_place([&](glm::ivec2 at) {
      if (!on_map(at)) return;
      const auto corner = [&](int east, int south) { return ground((at + glm::ivec2(east, south)) / 2); };
      relief_[at] = static_cast<float>(
          at.x % 2 == 0 ? corner(0, 0) : (corner(-1, -1) + corner(1, -1) + corner(-1, 1) + corner(1, 1)) / 4);
    });
  }

  // Null for a tile that would be all hole.
  std::unique_ptr<Tile> make(std::atomic<size_t>& crowded_chunks) {
    auto tile = std::make_unique<Tile>();
    for (int i = 0; i < chunks_per_tile; ++i) {
      Chunk& chunk = tile->chunks[i];
      const glm::ivec2 corner = corner_of_chunk(i);
      for (int vertex = 0; vertex < chunk_vertices; ++vertex) {
        chunk.heights[vertex] = relief_[half_cells_of(i, vertex)];
        chunk.normals[vertex] = packed(normal_of(relief_.gradient(half_cells_of(i, vertex))));
      }
      for (int bit = 0; bit < 16; ++bit) {
        if (terrain_.holes[index(corner + 2 * glm::ivec2(bit % 4, bit / 4) + 1)] != 0) chunk.holes |= hole_block(bit);
      }
      PaintGrid textures{};
      for (int k = 0; k < paint_side * paint_side; ++k) {
        textures[k] = texture_at(corner + glm::ivec2(k % paint_side, k / paint_side) - 1, *tile);
      }
      if (!paint_chunk(textures, glm::ivec2(corner_of(id_) + Cells(corner)) / chunk_cells, chunk.paint))
        ++crowded_chunks;
      for (const LiquidKind kind : {LiquidKind::water, LiquidKind::ocean, LiquidKind::lava, LiquidKind::slime})
        flood(corner, kind, chunk);
    }
    const auto is_void = [](const Chunk& chunk) { return chunk.holes == UINT64_MAX && chunk.liquids.empty(); };
    return std::ranges::all_of(tile->chunks, is_void) ? nullptr : std::move(tile);
  }

 private:
  // Places are vertices, east and south from the tile's corner.
  [[nodiscard]] size_t index(glm::ivec2 at) const { return terrain_.index(at.x + 1, tile_cells + 1 - at.y); }
  [[nodiscard]] double ground(glm::ivec2 at) const { return terrain_.heights[index(at)] * cell_size; }

  uint32_t texture_at(glm::ivec2 at, Tile& tile) {
    const uint16_t surface = terrain_.surfaces[index(at)];
    uint32_t& texture = texture_of_surface_[surface];
    if (texture != UINT32_MAX) return texture;
    std::string path(texture_for(terrain_.palette[surface]));
    std::ranges::replace(path, '/', '\\');
    texture =
        static_cast<uint32_t>(std::ranges::find(tile.textures, path, &GroundTexture::path) - tile.textures.begin());
    if (texture == tile.textures.size()) tile.textures.push_back({path});
    return texture;
  }

  // A dry vertex on the shore takes the level of a wet neighbour, the same one from whichever chunk it is seen.
  [[nodiscard]] std::optional<double> level_near(glm::ivec2 at, LiquidKind kind) const {
    if (terrain_.liquids[index(at)] == kind) return terrain_.liquid_heights[index(at)] * cell_size;
    for (int i = 0; i < 9; ++i) {
      const size_t other = index(at + glm::ivec2(i % 3, i / 3) - 1);
      if (terrain_.liquids[other] == kind) return terrain_.liquid_heights[other] * cell_size;
    }
    return std::nullopt;
  }

  // A cell takes the kind of its deepest corner, if that is under the surface at all.
  [[nodiscard]] LiquidKind kind_in_cell(glm::ivec2 cell) const {
    LiquidKind kind = LiquidKind::none;
    float deepest = 0;
    for (int corner = 0; corner < 4; ++corner) {
      const size_t at = index(cell + glm::ivec2(corner % 2, corner / 2));
      const float depth = terrain_.liquid_heights[at] - terrain_.heights[at];
      if (terrain_.liquids[at] == LiquidKind::none || depth <= deepest) continue;
      kind = terrain_.liquids[at];
      deepest = depth;
    }
    return kind;
  }

  void flood(glm::ivec2 corner, LiquidKind kind, Chunk& chunk) const {
    uint64_t wet = 0;
    std::optional<double> level;
    for (int i = 0; i < chunk_cells * chunk_cells; ++i) {
      const glm::ivec2 cell = corner + glm::ivec2(i % chunk_cells, i / chunk_cells);
      if (kind_in_cell(cell) != kind) continue;
      wet |= uint64_t{1} << i;
      if (!level) level = level_near(cell, kind);
    }
    if (wet == 0) return;
    LiquidLayer& layer = chunk.liquids.emplace_back(LiquidLayer{kind, wet});
    for (int i = 0; i < liquid_vertices; ++i) {
      const glm::ivec2 at = corner + glm::ivec2(i % 9, i / 9);
      layer.heights[i] = static_cast<float>(level_near(at, kind).value_or(*level));
      layer.depths[i] = depth_byte(layer.heights[i] - ground(at));
    }
    // The game's ocean lies at 0 and nowhere else.
    if (kind == LiquidKind::ocean && layer.heights != decltype(layer.heights)()) layer.kind = LiquidKind::water;
  }

  Terrain terrain_;
  TileId id_;
  std::vector<uint32_t> texture_of_surface_;
  Relief relief_ = Relief::around(tile_cells);
};

// Vertex colours and area ids, which a Terrain does not hold. Returns whether any vertex is tinted.
bool add_marks(const Map& land, const GridWindow& window, Tile& tile, Report& report) {
  const GridPlacing placing{Cells(-window.x, window.y + tile_cells)};  // From the tile's own cells.
  bool tinted = false;
  for (int i = 0; i < chunks_per_tile; ++i) {
    Chunk& chunk = tile.chunks[i];
    const DVec2 middle = placing.to_grid(corner_of_chunk(i) + chunk_cells / 2.0);
    if (land.holds(Layer::area)) chunk.area = area_of_number(land.field(Layer::area, report)->at(middle));
    if (!land.holds(Layer::tint)) continue;
    PointList vertices;
    for (int vertex = 0; vertex < chunk_vertices; ++vertex) vertices.add(placing.to_grid(cells_of(i, vertex)));
    Colors colors(chunk_vertices);
    std::ranges::transform(land.field<Tint>(Layer::tint, report)->values(vertices), colors.begin(), color_of_tint);
    if (std::ranges::count(colors, neutral_color) == chunk_vertices) continue;
    chunk.colors = std::move(colors);
    tinted = true;
  }
  return tinted;
}

// The north-western tile of those nearest to where the land lies.
TileId first_tile_of(const Map& land, Report& report) {
  const Cells wanted = to_cells(land.frame().to_world({0, land.cells().height})) / double{tile_cells};
  const TileId first{floor_within(wanted.y + 0.5, 0, map_tiles - land.cells().height / tile_cells),
                     floor_within(wanted.x + 0.5, 0, map_tiles - land.cells().width / tile_cells)};
  if (glm::distance(wanted, Cells(first.column, first.row)) > 1e-6)
    report.warn("moved", "the new map would not lie on the game's tiles, so it was moved to the nearest");
  return first;
}

std::map<TileId, std::vector<Listed>> placements_by_tile(const Map& land, TileId first, const Vfs& data,
                                                         Report& report) {
  const DVec2 shift = to_world(corner_of(first)) - land.frame().to_world({0, land.cells().height});
  std::map<TileId, std::vector<Listed>> by_tile;
  uint32_t last_id = 0;
  for (const Object& object : land.objects(report)) {
    Placement placement = placement_for(moved(object, Motion::shifting(shift)), nullptr, data, report);
    placement.unique_id = ++last_id;
    for (const glm::ivec2 tile : blocks_reached({placement.reach()}, tile_cells, glm::ivec2(map_tiles)))
      by_tile[{tile.y, tile.x}].push_back({placement});
  }
  return by_tile;
}

// `write` takes the ending and the bytes of each file, on any thread.
void make_files(const Map& land, const ShapeOptions& options, const Vfs& data,
                const std::function<void(const std::string&, const Bytes&)>& write, Report& report) {
  if (options.cell_size && std::abs(*options.cell_size - cell_size) > 1e-3) {
    warn(report, "ignored_option", "a World of Warcraft cell is always 25/6 yards, so the cell size is ignored");
  }
  const glm::ivec2 size = glm::ivec2(land.cells().width, land.cells().height) / tile_cells;
  const TileId first = first_tile_of(land, report);
  const std::map<TileId, std::vector<Listed>> placements = placements_by_tile(land, first, data, report);
  const auto id_of = [&](int i) { return TileId{first.row + i / size.x, first.column + i % size.x}; };
  std::vector<std::optional<HorizonHeights>> horizons(size.x * size.y);
  std::atomic<size_t> crowded_chunks = 0;
  std::atomic<bool> tinted = false;
  std::atomic<int> next = 0;
  parallel_for(horizons.size(), [&](size_t) {
    const int i = next++;  // In order, for a source that keeps what it read last.
    const TileId id = id_of(i);
    const GridWindow window{i % size.x * tile_cells, (size.y - 1 - i / size.x) * tile_cells, {tile_cells, tile_cells}};
    if (const std::unique_ptr<Tile> tile = TileMaker(land, window, id, report).make(crowded_chunks)) {
      if (add_marks(land, window, *tile, report)) tinted = true;
      TileFiles files{{write_adt(*tile, id), fmt::format("_{}_{}.adt", id.column, id.row)}};
      if (placements.contains(id)) update_placements(files, id, placements.at(id));
      write(files.root.name, files.root.bytes);
      horizons[i] = horizon_of(*tile);
    }
    report.progress("Writing tiles", (i + 1.0) / static_cast<double>(horizons.size()));
  });

  Wdt wdt{Wdt::flag_deep_alpha | (tinted ? Wdt::flag_colors : 0)};
  Wdl wdl;
  for (int i = 0; i < size.x * size.y; ++i) {
    if (!horizons[i]) continue;
    wdt.tiles.push_back(id_of(i));
    wdl.set_heights(id_of(i), *horizons[i]);
  }
  write(".wdl", wdl.bytes());
  write(".wdt", write_wdt(wdt));
  if (crowded_chunks > 0) {
    warn(report, "lost", "the rarest surfaces of {} chunks were painted over, since the game draws four in each",
         crowded_chunks.load());
  }
}

}  // namespace

GridFrame new_frame(GridSize cells, const ShapeOptions& /*options*/) {
  const TileId first{map_tiles / 2 - cells.height / tile_cells / 2, map_tiles / 2 - cells.width / tile_cells / 2};
  return GridPlacing{corner_of(first) + Cells(0, cells.height)}.frame();
}

GameLimits limits(const ShapeOptions& /*options*/) {
  return {64, tile_cells, map_tiles * tile_cells, 8 * tile_cells, -height_limit / cell_size, height_limit / cell_size};
}

void create(const Map& land, const Path& path, const ShapeOptions& options, Report& report) {
  const std::unique_ptr<OutputFolder> folder = folder_for(path);
  const auto write = [&](const std::string& ending, const Bytes& bytes) {
    folder->write(ending == ".wdt" ? path.filename().string() : path.stem().string() + ending, bytes);
  };
  make_files(land, options, Vfs(), write, report);
  folder->commit();
}

Continent new_continent(const Map& land, const ShapeOptions& options, const Vfs& data, Report& report) {
  Vfs with_empty_map = data;
  with_empty_map.mount(memory_archive("", {{"World/Maps/(new)/(new).wdt", write_wdt({})}}));
  const MapFiles empty = MapFiles::named("(new)", with_empty_map).value();
  NextEdition next(empty);
  make_files(
      land, options, data, [&](const std::string& ending, const Bytes& bytes) { next.put({{ending, bytes}}); }, report);
  return next.finish();
}

}  // namespace orogen::wow
