#include "games/wc3/scene/scene_art.h"

#include "kit/batch.h"

namespace orogen::wc3 {
namespace {

// All the pieces of one tile take 15 MiB at the finer size.
int cell_pixels_for(const Ground& ground) {
  constexpr int most_fine_tiles = 12;
  return std::ranges::count_if(ground.land.tile_uses(), [](uint32_t uses) { return uses > 0; }) > most_fine_tiles ? 64
                                                                                                                  : 128;
}

TileAtlas::Pieces pieces_of(bool overlay) {
  TileAtlas::Pieces pieces;
  for (int mask = overlay ? 1 : full_mask; mask < (overlay ? full_mask : full_mask + 1); ++mask) {
    for_each_cell({TileAtlas::span, TileAtlas::span},
                  [&](glm::ivec2 cell) { pieces.set(TileAtlas::piece(mask, cell)); });
  }
  return pieces;
}

MaterialRef tile_material(const Tile& tile, const TileAtlas& atlas, int order, bool overlay) {
  Stage stage{.frames = {atlas.texture()}, .color = doubled_vertex_color, .depth_write = !overlay, .sunlit = true};
  if (overlay) stage.blend = blend_alpha;
  return std::make_shared<Material>(Material{
      .name = tile.id, .shading = Stages{{stage}}, .sort = overlay ? sort_decal : sort_opaque, .order = order});
}

}  // namespace

SceneArt::SceneArt(const Ground& ground, Rgba tint, Report& report)
    : assets(ground.legend->assets),
      models(*assets),
      types(*assets, report),
      water_tint(tint),
      cell_pixels(cell_pixels_for(ground)) {}

bool SceneArt::suits(const Ground& ground, Rgba tint) const {
  return assets == ground.legend->assets && water_tint == tint && cell_pixels == cell_pixels_for(ground);
}

const Dress& SceneArt::dress(const Tile& tile, int order, bool overlay, Report& report) const {
  const auto games = [&] {
    if (!tile.known) warn(report, "unknown_tile", "tile {} is not in TerrainArt\\Terrain.slk", tile.id);
    std::optional<Texture> texture;
    if (!tile.path.empty()) texture = assets->texture(tile.path, "tile " + tile.id, report);
    return texture ? TileAtlas(std::move(*texture)) : TileAtlas();
  };
  const auto built_in = [&] { return TileAtlas(tile.look, pieces_of(overlay), cell_pixels); };
  return dresses_.get({tile.id, order, overlay}, [&] {
    TileAtlas atlas = game_atlases_.get(tile.id, games);
    if (!atlas.texture()) atlas = built_in_atlases_.get({tile.look, overlay}, built_in);
    return Dress{atlas, tile_material(tile, atlas, order, overlay)};
  });
}

}  // namespace orogen::wc3
