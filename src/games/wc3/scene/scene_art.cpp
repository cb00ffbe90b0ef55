#include "games/wc3/scene/scene_art.h"

#include "art/art.h"
#include "games/wc3/scene/fringes.h"
#include "games/wc3/scene/kerbs.h"
#include "kit/batch.h"

namespace orogen::wc3 {
namespace {

// All the kerbs of one tile take 14 MiB at the finer size, which a map of many tiles cannot afford.
int kerb_pixels_for(const Ground& ground) {
  constexpr int most_fine_tiles = 12;
  const auto tiles = std::ranges::count_if(ground.land.tile_uses(), [](uint32_t uses) { return uses > 0; });
  return tiles > most_fine_tiles ? 64 : 128;
}

MaterialRef tile_material(const Tile& tile, const Dress& dress, int order, bool overlay) {
  Stage stage{.frames = {dress.texture}, .color = doubled_vertex_color, .depth_write = !overlay, .sunlit = true};
  if (overlay) stage.blend = blend_alpha;
  if (dress.kind == Dress::Kind::fringed) stage.fringe = fringe_of(tile.look);
  if (dress.kind != Dress::Kind::game_atlas) {
    using enum art::Pattern;
    const art::Pattern pattern = tile.look.pattern;
    stage.sparkle = pattern == ice ? 0.7F : pattern == rock || pattern == mud ? 0.4F : 0;
    if (pattern == rock) stage.side = dress.texture;
    stage.side_repeats = 1 / (1.5F * tile_span * cell_size);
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
      kerb_pixels(kerb_pixels_for(ground)) {}

bool SceneArt::suits(const Ground& ground, Rgba tint) const {
  return assets == ground.legend->assets && water_tint == tint && kerb_pixels == kerb_pixels_for(ground);
}

const TextureRef& SceneArt::game_atlas(const Tile& tile, Report& report) const {
  return game_atlases_.get(tile.id, [&] {
    if (!tile.known) warn(report, "unknown_tile", "tile {} is not in TerrainArt\\Terrain.slk", tile.id);
    std::optional<Texture> texture;
    if (!tile.path.empty()) texture = assets->texture(tile.path, "tile " + tile.id, report);
    return texture ? make_tile_atlas(std::move(*texture)) : nullptr;
  });
}

int SceneArt::order_of(const Tile& tile, int place, Report& report) const {
  const bool is_kerbed = has_kerbs(tile.look) && !game_atlas(tile, report);
  return is_kerbed ? Legend::blight_place + 1 + place : place;
}

Dress SceneArt::choose_art(const Tile& tile, bool overlay, Report& report) const {
  if (const TextureRef& atlas = game_atlas(tile, report)) return {Dress::Kind::game_atlas, atlas};
  if (overlay && has_kerbs(tile.look))
    return {Dress::Kind::kerbed, kerb_atlases_.get(tile.look, [&] { return kerb_atlas(tile.look, kerb_pixels); })};
  return {Dress::Kind::fringed, fringed_textures_.get(tile.look, [&] { return fringed_texture(tile.look); })};
}

const Dress& SceneArt::dress(const Tile& tile, int place, bool overlay, Report& report) const {
  return dresses_.get({tile.id, place, overlay}, [&] {
    Dress dress = choose_art(tile, overlay, report);
    dress.material = tile_material(tile, dress, order_of(tile, place, report), overlay);
    return dress;
  });
}

}  // namespace orogen::wc3
