#include "games/wc3/scene/build_ground.h"

#include "art/art.h"
#include "core/parallel.h"

namespace orogen::wc3 {
namespace {

// Calls draw(tile, mask) for each tile of a cell, from the lowest up.
template <class Function>
void for_each_tile_layer(const GroundBuilder::CellTiles& tiles, const Function& draw) {
  GroundBuilder::CellTiles sorted = tiles;
  std::ranges::sort(sorted);
  draw(sorted[0], full_mask);
  for (size_t i = 1; i < 4; ++i) {
    if (sorted[i] == sorted[i - 1]) continue;
    int mask = 0;
    for (size_t corner = 0; corner < 4; ++corner) mask += tiles[corner] == sorted[i] ? corner_masks[corner] : 0;
    draw(sorted[i], mask);
  }
}

// Built-in rock is lit as if it were broken, and shows its beds, so that a mountain does not look like a smooth heap.
struct Crag {
  Vec3 lean{0};
  Vec3 tint{1};
};

Crag crag_at(Vec2 point, float z) {
  const float bed = value_noise({0, z / 110 + 1.5F * value_noise(point / 9.0F, 3)}, 4);
  return {Vec3(value_noise(point, 1), value_noise(point, 2), 0) * 0.3F, 0.95F + bed * Vec3(0.15F, 0.125F, 0.09F)};
}

MaterialRef tile_material(const Tile& tile, const TileAtlas& atlas, int order, bool overlay) {
  Stage stage{.frames = {atlas.texture()}, .color = doubled_vertex_color, .depth_write = !overlay, .sunlit = true};
  if (overlay) stage.blend = blend_alpha;
  return std::make_shared<Material>(Material{
      .name = tile.id, .shading = Stages{{stage}}, .sort = overlay ? sort_decal : sort_opaque, .order = order});
}

}  // namespace

GroundBuilder::GroundBuilder(const Ground& ground, const Assets& assets, Report& report)
    : ground_(ground), tiles_(ground.tiles) {
  choose_corner_tiles(assets, report);
  make_dresses(assets, report);
  tint_corners();
}

size_t GroundBuilder::corner_index(glm::ivec2 corner) const {
  const W3e& terrain = ground_.land.terrain();
  return terrain.index(std::clamp(corner.x, 0, terrain.cells.width), std::clamp(corner.y, 0, terrain.cells.height));
}

uint8_t GroundBuilder::find_or_add_tile(const std::string& id, const Assets& assets, Report& report) {
  const Tile wanted = read_tile(id, ground_.land.terrain().tileset, assets, report);
  auto found = std::ranges::find(tiles_, id, &Tile::id);
  // A map may list the same atlas under the cliff's own id.
  if (found == tiles_.end() && !wanted.path.empty()) found = std::ranges::find(tiles_, wanted.path, &Tile::path);
  if (found == tiles_.end()) found = tiles_.insert(found, wanted);
  return found - tiles_.begin();
}

void GroundBuilder::choose_corner_tiles(const Assets& assets, Report& report) {
  const Landform& land = ground_.land;
  std::vector<std::array<uint8_t, 2>> cliff_tiles;  // Low and high.
  for (const CliffType& type : ground_.cliffs) {
    const uint8_t low = find_or_add_tile(type.ground_tile, assets, report);
    cliff_tiles.push_back({low, type.upper_tile.empty() ? low : find_or_add_tile(type.upper_tile, assets, report)});
  }
  const auto blight = static_cast<uint8_t>(tiles_.size());
  tiles_.push_back({tileset_or_default(land.terrain().tileset).blight});
  for (const Corner& corner : land.terrain().corners) {
    corner_tiles_.push_back(corner.blight() ? blight : corner.tile() < std::ssize(ground_.tiles) ? corner.tile() : 0);
  }
  // A corner at the foot of one cliff and the top of another takes the upper tile.
  for (const bool high : {false, true}) {
    for_each_cell(land.cells(), [&](glm::ivec2 cell) {
      if (land.is_ground(cell)) return;
      const std::array<int, 4> layers = land.layers(cell);
      const uint8_t tile = listed(cliff_tiles, land.cliff_index(cell))[high ? 1 : 0];
      for (size_t i = 0; i < 4; ++i) {
        if ((layers[i] > std::ranges::min(layers)) == high) corner_tiles_[corner_index(cell + cell_corners[i])] = tile;
      }
    });
  }
}

void GroundBuilder::make_dresses(const Assets& assets, Report& report) {
  std::vector<TileAtlas::Pieces> pieces(tiles_.size());
  const GridSize cells = ground_.land.cells();
  for_each_point(glm::ivec2(-TileAtlas::span), glm::ivec2(cells.width, cells.height) + TileAtlas::span,
                 [&](glm::ivec2 cell) {
                   for_each_tile_layer(tiles_of(cell), [&](uint8_t tile, int mask) {
                     pieces[tile].set(TileAtlas::piece(mask, cell)).set(TileAtlas::piece(full_mask, cell));
                   });
                 });
  size_t piece_count = 0;
  for (const TileAtlas::Pieces& of_tile : pieces) piece_count += of_tile.count();
  constexpr size_t most_fine_pieces = 2048;  // 128 MiB.
  const int cell_pixels = piece_count > most_fine_pieces ? 64 : 128;

  dresses_.resize(tiles_.size());
  parallel_for(tiles_.size(), [&](size_t i) {
    if (pieces[i].none()) return;
    const Tile& tile = tiles_[i];
    if (!tile.known) warn(report, "unknown_tile", "tile {} is not in TerrainArt\\Terrain.slk", tile.id);
    std::optional<Texture> texture;
    if (!tile.path.empty()) texture = assets.texture(tile.path, "tile " + tile.id, report);
    const TileAtlas atlas = texture ? TileAtlas(std::move(*texture)) : TileAtlas(tile.look, pieces[i], cell_pixels);
    const int order = static_cast<int>(i);
    dresses_[i] = {atlas, tile_material(tile, atlas, order, false), tile_material(tile, atlas, order, true)};
  });
}

// Slow changes of colour hide the art's repeats. Hollows and wet shores are darker, and crests lighter.
void GroundBuilder::tint_corners() {
  const Landform& land = ground_.land;
  const glm::ivec2 last(land.cells().width, land.cells().height);
  corner_tints_.resize(corner_tiles_.size());
  parallel_for(last.y + 1, [&](size_t y) {
    for (glm::ivec2 at(0, y); at.x <= last.x; ++at.x) {
      float prominence = 0;
      for (const glm::ivec2 step : {glm::ivec2(1, 1), {1, -1}, {3, 0}, {0, 3}}) {
        const float around =
            land.height(glm::clamp(at + step, {0, 0}, last)) + land.height(glm::clamp(at - step, {0, 0}, last));
        prominence += (2 * land.height(at) - around) / (glm::length(Vec2(step)) * cell_size);
      }
      const float wetness = land.corner(at).has_water() ? smoothstep(-24, 8, ground_.depth(at)) : 0;
      const float light = (1 + std::clamp(0.09F * prominence, -0.2F, 0.1F)) * (1 - 0.14F * wetness);
      const float patch = 0.97F + 0.06F * hash01(at.x, at.y);
      corner_tints_[corner_index(at)] = art::ground_variation(Vec2(at) * (cell_size / units_per_metre)) * light * patch;
    }
  });
}

GroundBuilder::CellTiles GroundBuilder::tiles_of(glm::ivec2 cell) const {
  CellTiles tiles{};
  for (size_t i = 0; i < 4; ++i) tiles[i] = corner_tiles_[corner_index(cell + cell_corners[i])];
  return tiles;
}

void GroundBuilder::add_cell(Batch& batch, glm::ivec2 cell) const {
  std::array<GroundVertex, 4> vertices;
  for (size_t i = 0; i < 4; ++i) {
    const glm::ivec2 at = cell + cell_corners[i];
    vertices[i] = {cell_corners[i], ground_.land.height(at), ground_.land.normal(at)};
  }
  add_surface(batch, cell, tiles_of(cell), vertices, std::array<uint32_t, 6>{0, 1, 2, 0, 2, 3});
}

void GroundBuilder::add_surface(Batch& batch, glm::ivec2 cell, const CellTiles& tiles,
                                std::span<const GroundVertex> vertices, std::span<const uint32_t> indices) const {
  const W3e& terrain = ground_.land.terrain();
  const int variation = terrain.corners[corner_index(cell)].variation();
  for_each_tile_layer(tiles, [&](uint8_t tile, int mask) {
    const Dress& dress = dresses_[tile];
    const glm::ivec2 piece = dress.atlas.choose(mask, variation, cell);
    // Snow shows any tint as dirt.
    const float tinting = !dress.atlas.is_built_in() ? 0 : tiles_[tile].kind == SurfaceClass::snow ? 0.3F : 1;
    const bool is_craggy = dress.atlas.is_built_in() && tiles_[tile].look.pattern == art::Pattern::rock;
    batch.triangles(mask == full_mask ? dress.base : dress.overlay, batch.vertex_count(), indices);
    for (const GroundVertex& vertex : vertices) {
      const Vec2 point = Vec2(cell) + vertex.local;
      const Vec3 tint =
          ground_.land.bilinear(point, [&](glm::ivec2 at) { return corner_tints_[terrain.index(at.x, at.y)]; });
      const Crag crag = is_craggy ? crag_at(point, vertex.z) : Crag();
      batch.vertex({terrain.to_world(point), vertex.z}, glm::normalize(vertex.normal + crag.lean),
                   atlas_uv(*dress.atlas.texture(), piece.x, piece.y, {vertex.local.x, 1 - vertex.local.y}),
                   half_bright(glm::mix(Vec3(1), tint, tinting) * crag.tint * vertex.shade));
    }
  });
}

}  // namespace orogen::wc3
