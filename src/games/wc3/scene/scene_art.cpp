#include "games/wc3/scene/scene_art.h"

#include "art/art.h"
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
  if (atlas.is_built_in()) {
    using enum art::Pattern;
    const art::Pattern pattern = tile.look.pattern;
    stage.sparkle = pattern == ice ? 0.7F : pattern == rock || pattern == mud ? 0.4F : 0;
    if (pattern == rock) stage.side = art::painting(tile.look).texture;
    stage.side_repeats = 1 / (1.5F * TileAtlas::span * cell_size);
  }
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

const TileAtlas& SceneArt::game_atlas(const Tile& tile, Report& report) const {
  return game_atlases_.get(tile.id, [&] {
    if (!tile.known) warn(report, "unknown_tile", "tile {} is not in TerrainArt\\Terrain.slk", tile.id);
    std::optional<Texture> texture;
    if (!tile.path.empty()) texture = assets->texture(tile.path, "tile " + tile.id, report);
    return texture ? TileAtlas(std::move(*texture)) : TileAtlas();
  });
}

int SceneArt::order_of(const Tile& tile, int place, Report& report) const {
  const bool is_kerbed = has_kerbs(tile.look) && !game_atlas(tile, report).texture();
  return is_kerbed ? Legend::blight_place + 1 + place : place;
}

const Dress& SceneArt::dress(const Tile& tile, int place, bool overlay, Report& report) const {
  const auto built_in = [&] { return TileAtlas(tile.look, pieces_of(overlay), cell_pixels); };
  return dresses_.get({tile.id, place, overlay}, [&] {
    TileAtlas atlas = game_atlas(tile, report);
    if (!atlas.texture()) atlas = built_in_atlases_.get({tile.look, overlay}, built_in);
    return Dress{atlas, tile_material(tile, atlas, order_of(tile, place, report), overlay)};
  });
}

}  // namespace orogen::wc3
