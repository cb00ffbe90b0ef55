#include "games/wow/scene/scene.h"

#include "games/wow/edit/derived.h"
#include "games/wow/scene/build.h"
#include "games/wow/scene/regions.h"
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

// The lowest and the highest of some heights.
struct HeightRange {
  float low = infinity;
  float high = -infinity;

  void add(float height) { add({height, height}); }
  void add(const HeightRange& other) { *this = {std::min(low, other.low), std::max(high, other.high)}; }
};

HeightRange range_of(const Heights& heights, const LiquidLayers& liquids) {
  const auto [low, high] = std::ranges::minmax(heights);
  HeightRange range{low, high};
  for (const LiquidLayer& layer : liquids) {
    if (layer.covers({4, 4})) range.add(layer.heights[liquid_vertex(4, 4)]);
  }
  return range;
}

// The sea of a streamed map is known only from the tiles that were glimpsed. The game's ocean has one level.
std::optional<float> ocean_level(std::span<const Glimpse> glimpses) {
  for (const Glimpse& glimpse : glimpses) {
    for (const Chunk& chunk : glimpse.tile->chunks) {
      for (const LiquidLayer& layer : chunk.liquids) {
        if (layer.kind == LiquidKind::ocean && layer.covers({4, 4})) return layer.heights[liquid_vertex(4, 4)];
      }
    }
  }
  return std::nullopt;
}

class ContinentScene final : public Scene {
 public:
  ContinentScene(const Continent& continent, Report& report)
      : continent_(continent), art_(std::make_shared<Art>(continent.files(), report)) {
    if (std::optional<Wdl> wdl = is_streamed() ? continent.files().read_wdl(report) : std::nullopt)
      wdl_ = std::make_shared<Wdl>(std::move(*wdl));
    const std::vector<Glimpse> tiles = scenic_tiles(continent, wdl_.get(), report);
    choose_art(tiles, report);
    SceneInfo info = measured(tiles);
    info.name = continent.files().name();
    info.units_per_metre = static_cast<float>(yards_per_metre);
    info.north_yaw = 0;
    info.near_plane = 0.3F;
    info.streaming_tile_size = is_streamed() ? tile_yards : 0;

    Daylight& day = info.daylight.emplace();
    day.to_sun = glm::normalize(baked_sun);
    day.casts_shadows = !is_streamed() && std::ranges::none_of(tiles, has_baked_shadows);
    day.shades_hollows = art_->is_built_in;
    const float view = is_streamed() ? 1.4F * tile_yards : 4 * std::max(glm::length(info.bounds.size()), tile_yards);
    day.fog_start = 0.3F * view;
    day.fog_end = view;
    info.detail = {is_streamed() ? 384 : 2 * tile_yards, view};
    if (is_streamed()) {
      info.default_camera = flying_camera(tiles, day.to_sun);
      info.sea_level = ocean_level(tiles);
    } else {
      const Rim rim = rim_of(continent);
      build_surround(rim, info, report);
      info.default_camera = whole_map_camera(tiles, info.bounds, info.sea_level);
    }
    info_ = std::make_shared<SceneInfo>(std::move(info));
  }

  // The scene of another version of the same edition.
  ContinentScene(const Continent& continent, const ContinentScene& older, Report& report)
      : continent_(continent),
        art_(older.art_),
        wdl_(older.wdl_),
        ranges_(older.ranges_),
        surround_(older.surround_),
        info_(older.info_) {
    const Box& before = older.info_->bounds;
    HeightRange range = is_streamed() ? HeightRange{before.min.z, before.max.z} : HeightRange();
    bool rim_changed = false;
    for (const ChunkChange& change : changed_chunks(continent, older.continent_, Extent::everywhere())) {
      if (change.layer != Layer::height && change.layer != Layer::liquid) continue;
      const HeightRange now =
          range_of(*continent.block(aspect::heights, change.id), *continent.block(aspect::liquids, change.id));
      if (is_streamed()) {
        range.add(now);
      } else {
        ranges_[range_index(change.id)] = now;
        rim_changed = rim_changed || touches_rim(change);
      }
    }
    for (const HeightRange& of_chunk : ranges_) range.add(of_chunk);
    if (range.low > range.high || (range.low == before.min.z && range.high == before.max.z && !rim_changed)) return;
    const auto info = std::make_shared<SceneInfo>(*info_);
    set_bounds(*info, range);
    if (!is_streamed() && (rim_changed || range.low != before.min.z)) build_surround(rim_of(continent), *info, report);
    info_ = info;
  }

  [[nodiscard]] const SceneInfo& info() const override { return *info_; }

  [[nodiscard]] Region load(RegionId region, Report& report) const override {
    if (region >= tiles().size()) return {};
    return with_surround(region, build_region(continent_, tiles()[region], *art_, report), report);
  }

  [[nodiscard]] std::optional<std::vector<RegionId>> changed_regions(const Scene& older) const override {
    const ContinentScene* kin = kin_in(older);
    if (kin == nullptr) return std::nullopt;
    Extents extents;
    Extents reshaped;
    for (const ChunkChange& change : changed_chunks(continent_, kin->continent_, Extent::everywhere())) {
      extents.push_back(shown_extent(change));
      if (change.layer == Layer::height) reshaped.push_back(extents.back());
    }
    std::set<TileId> changed;
    for (const glm::ivec2 tile : blocks_reached(extents, tile_cells, glm::ivec2(map_tiles))) {
      if (continent_.files().has({tile.y, tile.x})) changed.insert({tile.y, tile.x});
    }
    changed.merge(tiles_with_changed_objects(continent_, kin->continent_, reshaped, changed));
    std::set<RegionId> regions;
    if (surround_ != kin->surround_) regions.insert(0);
    for (const TileId id : changed) regions.insert(region_of(id));
    return std::vector(regions.begin(), regions.end());
  }

  [[nodiscard]] Region reload(RegionId region, const Scene& older, const Region& before,
                              Report& report) const override {
    const ContinentScene* kin = kin_in(older);
    if (kin == nullptr || region >= tiles().size()) return load(region, report);
    return with_surround(region, rebuild_region(continent_, tiles()[region], kin->continent_, before, *art_, report),
                         report);
  }

  [[nodiscard]] ModelRef horizon(const Vec3& around, Report& /*report*/) const override {
    if (!wdl_) return nullptr;
    const Cells place = to_cells(Vec2(around)) / double{tile_cells};
    const TileId centre{floor_within(place.y, 0, map_tiles - 1), floor_within(place.x, 0, map_tiles - 1)};
    return horizons_.get(centre, [&] { return build_horizon(*wdl_, continent_, centre); });
  }

  [[nodiscard]] bool shows_edition_of(const Continent& continent) const {
    return &continent.edition() == &continent_.edition();
  }

 private:
  // Up to 2x2 tiles are always among the 3x3 around the camera, so they are simply all loaded.
  [[nodiscard]] bool is_streamed() const {
    return std::max(continent_.cells().width, continent_.cells().height) > 2 * tile_cells;
  }
  [[nodiscard]] const std::vector<TileId>& tiles() const { return continent_.files().tiles(); }
  [[nodiscard]] RegionId region_of(TileId id) const { return std::ranges::lower_bound(tiles(), id) - tiles().begin(); }
  [[nodiscard]] size_t range_index(ChunkId id) const {
    return region_of(tile_of(id)) * chunks_per_tile + index_in_tile(id);
  }

  [[nodiscard]] const ContinentScene* kin_in(const Scene& scene) const {
    const auto* other = dynamic_cast<const ContinentScene*>(&scene);
    return other != nullptr && other->art_ == art_ ? other : nullptr;
  }

  [[nodiscard]] bool touches_rim(const ChunkChange& change) const {
    const Extent extent = change.extent.grown(0.25);
    const auto is_off_map = [&](Cells at) { return !continent_.edition().tile(tile_at(at), Detail::inventory); };
    return std::ranges::any_of(
        std::array{extent.low, extent.high, Cells(extent.low.x, extent.high.y), Cells(extent.high.x, extent.low.y)},
        is_off_map);
  }

  [[nodiscard]] Region with_surround(RegionId id, Region region, Report& report) const {
    if (is_streamed() && info_->sea_level && !region.instances.empty()) {
      const OpenSea sea = open_sea(LiquidKind::ocean, Vec2(info_->regions[id].centre()), art_->materials, report);
      add_outer_sea(continent_, tiles()[id], *info_, sea, region);
    }
    if (id == 0 && surround_ && !region.instances.empty())
      std::ranges::copy(surround_->instances, std::back_inserter(region.instances));
    return region;
  }

  // It is the same whatever fog an earlier version left the scene with.
  void build_surround(const Rim& rim, SceneInfo& info, Report& report) {
    const Box& bounds = info.bounds;
    info.sea_level = island_sea_level(rim.edges);
    SceneInfo setting{.bounds = bounds, .daylight = Daylight{.fog_end = 4 * glm::length(Vec2(bounds.size()))}};
    const auto region = std::make_shared<Region>();
    add_surround(rim.edges, setting, open_sea(rim.sea, Vec2(bounds.centre()), art_->materials, report), *region);
    surround_ = region;
  }

  void choose_art(const std::vector<Glimpse>& glimpses, Report& report) {
    bool any_listed = false;
    std::vector<std::string> models;
    for (const Glimpse& glimpse : glimpses) {
      for (const Placement& placement : glimpse.tile->placements) models.push_back(placement.model);
      for (const GroundTexture& texture : glimpse.tile->textures) {
        any_listed = true;
        art_->is_built_in = art_->is_built_in && !art_->materials.has(texture);
      }
    }
    art_->props.warn_of_absent(continent_.edition(), models, report);
    art_->materials.names_missing_textures = !art_->is_built_in;
    if (art_->is_built_in && any_listed)
      report.warn("missing_texture",
                  "the map's textures are not in the game data, so built-in art stands in; a client has them");
  }

  void set_bounds(SceneInfo& info, const HeightRange& range) const {
    info.regions.clear();
    info.bounds = tiles().empty() ? square_of(continent_.first_tile(), 0, 0) : Box();
    for (const TileId id : tiles()) info.bounds.add(info.regions.emplace_back(square_of(id, range.low, range.high)));
  }

  // A streamed map's heights are known only roughly before its tiles are read.
  SceneInfo measured(const std::vector<Glimpse>& glimpses) {
    HeightRange range;
    if (!is_streamed()) ranges_.resize(tiles().size() * chunks_per_tile);
    for (const Glimpse& glimpse : glimpses) {
      for (int i = 0; i < chunks_per_tile; ++i) {
        const HeightRange of_chunk = range_of(glimpse.tile->chunks[i].heights, glimpse.tile->chunks[i].liquids);
        if (!is_streamed()) ranges_[range_index(chunk_of(glimpse.id, i))] = of_chunk;
        range.add(of_chunk);
      }
    }
    if (glimpses.empty()) range.add(0);
    for (const TileId id : tiles()) {
      const std::optional<HorizonHeights> stored = wdl_ ? wdl_->heights(id) : std::nullopt;
      if (!stored) continue;
      const auto [low, high] = std::ranges::minmax(edited_horizon(continent_, id, *stored));
      range.add({static_cast<float>(low), static_cast<float>(high)});
    }
    const float margin = !is_streamed() ? 0 : wdl_ ? 100 : 2000;
    SceneInfo info;
    set_bounds(info, {range.low - margin, range.high + margin});
    return info;
  }

  Continent continent_;
  std::shared_ptr<Art> art_;
  std::shared_ptr<const Wdl> wdl_;
  mutable Recent<TileId, Model> horizons_{1};
  std::vector<HeightRange> ranges_;  // Of each chunk of a map that is not streamed.
  RegionRef surround_;
  std::shared_ptr<const SceneInfo> info_;
};

}  // namespace

SceneRef continent_scene(const Continent& continent, Report& report) {
  return std::make_shared<ContinentScene>(continent, report);
}

SceneRef continent_scene_after(const Continent& continent, const Scene& older, Report& report) {
  const auto* kin = dynamic_cast<const ContinentScene*>(&older);
  if (kin == nullptr || !kin->shows_edition_of(continent)) return continent_scene(continent, report);
  return std::make_shared<ContinentScene>(continent, *kin, report);
}

}  // namespace orogen::wow
