#include "games/wow/scene/scene.h"

#include "games/wow/scene/build.h"
#include "games/wow/scene/view.h"

namespace orogen::wow {
namespace {

constexpr auto tile_yards = static_cast<float>(tile_size);

bool has_baked_shadows(const Glimpse& glimpse) {
  return std::ranges::any_of(glimpse.tile->chunks, [](const Chunk& chunk) { return chunk.shadow.has_value(); });
}

Box square_of(TileId id, float low, float high) {
  return {{to_world(corner_of(id) + double{tile_cells}), low}, {to_world(corner_of(id)), high}};
}

class ContinentScene final : public Scene {
 public:
  ContinentScene(const Continent& continent, Report& report)
      : continent_(continent), materials_(continent.files().data()) {
    // Up to 2x2 tiles are always among the 3x3 around the camera, so they are simply all loaded.
    const bool streamed = std::max(continent.cells().width, continent.cells().height) > 2 * tile_cells;
    if (streamed) wdl_ = continent.files().read_wdl(report);
    const std::vector<Glimpse> tiles = scenic_tiles(continent, wdl_ ? &*wdl_ : nullptr, report);
    choose_art(tiles, report);
    measure(tiles, streamed);
    info_.name = continent.files().name();
    info_.units_per_metre = static_cast<float>(yards_per_metre);
    info_.north_yaw = 0;
    info_.near_plane = 0.3F;
    info_.streaming_tile_size = streamed ? tile_yards : 0;

    Daylight& day = info_.daylight.emplace();
    day.to_sun = glm::normalize(Vec3(0.52F, 0.52F, 0.68F));  // In the north-west, as in the game's baked shadows.

    day.casts_shadows = !streamed && std::ranges::none_of(tiles, has_baked_shadows);
    const float view = streamed ? 1.4F * tile_yards : 4 * std::max(glm::length(info_.bounds.size()), tile_yards);
    day.fog_start = 0.3F * view;
    day.fog_end = view;
    info_.detail = {streamed ? 384 : 2 * tile_yards, view};
    if (streamed) {
      info_.default_camera = flying_camera(tiles, day.to_sun);
    } else {
      const std::vector<RimEdge> rim = rim_of(tiles);
      info_.default_camera = whole_map_camera(tiles, info_.bounds, island_sea_level(rim));
      add_surround(rim, info_, open_sea(tiles, materials_, report), surround_);
    }
  }

  [[nodiscard]] const SceneInfo& info() const override { return info_; }

  [[nodiscard]] Region load(RegionId region, Report& report) const override {
    const std::vector<TileId>& tiles = continent_.files().tiles();
    const TileRef tile = region < tiles.size() ? continent_.tile(tiles[region], Detail::all, report) : nullptr;
    if (!tile) return {};
    Region loaded{{{build_ground(*tile, tiles[region], materials_, built_in_art_, report)}}};
    if (ModelRef liquids = build_liquids(*tile, tiles[region], materials_, report))
      loaded.instances.push_back({std::move(liquids)});
    if (region == 0) std::ranges::copy(surround_.instances, std::back_inserter(loaded.instances));
    return loaded;
  }

  [[nodiscard]] ModelRef horizon(const Vec3& around, Report& report) const override {
    if (!wdl_) return nullptr;
    const Cells place = to_cells(Vec2(around)) / double{tile_cells};
    const TileId centre{floor_within(place.y, 0, map_tiles - 1), floor_within(place.x, 0, map_tiles - 1)};
    return horizons_.get(centre, [&] { return build_horizon(*wdl_, continent_, centre, report); });
  }

 private:
  void choose_art(const std::vector<Glimpse>& tiles, Report& report) {
    bool any_listed = false;
    for (const Glimpse& glimpse : tiles) {
      for (const GroundTexture& texture : glimpse.tile->textures) {
        any_listed = true;
        built_in_art_ = built_in_art_ && !materials_.has(texture);
      }
    }
    materials_.names_missing_textures = !built_in_art_;
    if (built_in_art_ && any_listed) {
      report.warn("missing_texture",
                  "the map's textures are not in the game data, so built-in art stands in; --data names a client");
    }
  }

  // A streamed map's heights are known only roughly before its tiles are read.
  void measure(const std::vector<Glimpse>& tiles, bool streamed) {
    Box heights;
    for (const Glimpse& glimpse : tiles) {
      for (const Chunk& chunk : glimpse.tile->chunks) {
        for (const float height : chunk.heights) heights.add(Vec3(height));
        for (const LiquidLayer& layer : chunk.liquids) {
          if (layer.covers({4, 4})) heights.add(Vec3(layer.heights[liquid_vertex(4, 4)]));
        }
      }
    }
    if (heights.empty()) heights.add(Vec3(0));
    for (const TileId id : continent_.files().tiles()) {
      const std::optional<HorizonHeights> far = wdl_ ? wdl_->heights(id) : std::nullopt;
      if (!far) continue;
      heights.add(Vec3(std::ranges::min(*far)));
      heights.add(Vec3(std::ranges::max(*far)));
    }
    if (streamed) heights = heights.grown(wdl_ ? 100 : 2000);
    for (const TileId id : continent_.files().tiles()) {
      info_.regions.push_back(square_of(id, heights.min.z, heights.max.z));
      info_.bounds.add(info_.regions.back());
    }
    if (info_.bounds.empty()) info_.bounds = square_of(continent_.first_tile(), 0, 0);
  }

  Continent continent_;
  mutable Materials materials_;
  mutable Recent<TileId, Model> horizons_{1};
  std::optional<Wdl> wdl_;
  Region surround_;
  bool built_in_art_ = true;
  SceneInfo info_;
};

}  // namespace

SceneRef continent_scene(const Continent& continent, Report& report) {
  return std::make_shared<ContinentScene>(continent, report);
}

}  // namespace orogen::wow
