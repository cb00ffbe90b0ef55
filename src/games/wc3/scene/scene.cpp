#include "games/wc3/scene/scene.h"

#include "core/parallel.h"
#include "games/wc3/edit/objects.h"
#include "games/wc3/scene/build_doodads.h"
#include "games/wc3/scene/build_edge.h"
#include "kit/surround.h"

namespace orogen::wc3 {
namespace {

constexpr int region_cells = 16;    // Small, so that a dab rebuilds little.
constexpr int block_cells = 8;      // The unit of culling.
constexpr double stray_reach = 32;  // Cells past the edge in which doodads are still drawn.
constexpr float fog_spans = 5;      // From the eye to where all is fog, in diagonals of the map.

// The regions of a map: its squares row by row, then the cut sides of each square at the rim, then the sea beside each.
class RegionLayout {
 public:
  explicit RegionLayout(glm::ivec2 cells) : cells_(cells), counts_((cells + region_cells - 1) / region_cells) {
    for_each_point({0, 0}, counts_, [&](glm::ivec2 square) {
      if (square.x == 0 || square.y == 0 || square.x == counts_.x - 1 || square.y == counts_.y - 1)
        rim_.push_back(id_of(square));
    });
  }

  [[nodiscard]] size_t squares() const { return static_cast<size_t>(counts_.x) * counts_.y; }
  [[nodiscard]] size_t rim_squares() const { return rim_.size(); }
  [[nodiscard]] bool is_sea(RegionId id) const { return id >= squares() + rim_.size(); }
  [[nodiscard]] RegionId id_of(glm::ivec2 square) const { return static_cast<size_t>(square.y) * counts_.x + square.x; }
  // Of a square at the rim.
  [[nodiscard]] RegionId sides_of(RegionId square) const {
    return squares() + (std::ranges::lower_bound(rim_, square) - rim_.begin());
  }

  // The first cell and the end of a region's square.
  [[nodiscard]] std::pair<glm::ivec2, glm::ivec2> cells_of(RegionId id) const {
    if (id >= squares()) id = rim_[(id - squares()) % rim_.size()];
    const glm::ivec2 first = glm::ivec2(id % counts_.x, id / counts_.x) * region_cells;
    return {first, glm::min(first + region_cells, cells_)};
  }

  // The squares that hold the cells of these extents, or the nearest ones.
  [[nodiscard]] std::vector<RegionId> squares_of(Extents cells) const {
    const DVec2 last(cells_ - 1);
    for (Extent& extent : cells)
      extent = {glm::clamp(extent.low, DVec2(0), last), glm::clamp(extent.high, DVec2(0), last)};
    std::vector<RegionId> ids;
    for (const glm::ivec2 square : blocks_reached(cells, region_cells, counts_)) ids.push_back(id_of(square));
    return ids;
  }

 private:
  glm::ivec2 cells_;
  glm::ivec2 counts_;
  std::vector<RegionId> rim_;
};

Rgba water_tint_of(const Version& version) { return version.info ? version.info->water_tint : Rgba(255); }

void take_fog(const Fog& fog, Daylight& day) {
  day.fog_start = fog.start;
  day.fog_end = fog.end;
  day.fog_color = to_color(fog.color);
  day.zenith_color =
      glm::mix(day.zenith_color * std::max({day.fog_color.r, day.fog_color.g, day.fog_color.b}), day.fog_color, 0.5F);
  // Of the game's own camera, over the highest ground of a usual map. A view of the whole map must not be all fog.
  day.fog_eye_height = 700;
}

// The cells whose look depends on these corners.
Extents cells_seeing(Extents corners) {
  for (Extent& extent : corners) extent = {extent.low - (look_reach + 1.0), extent.high + double{look_reach}};
  return corners;
}

class MapScene final : public Scene {
 public:
  MapScene(std::shared_ptr<const Version> version, const MapScene* older, Report& report)
      : version_(std::move(version)), ground_(version_->ground), land_(ground_.land) {
    if (older != nullptr && older->version_->document != version_->document) older = nullptr;
    if (older != nullptr && older->art_->suits(ground_, water_tint_of(*version_))) {
      art_ = older->art_;
    } else {
      art_ = std::make_shared<SceneArt>(ground_, water_tint_of(*version_), report);
      prepare_tiles(report);
    }
    if (older != nullptr && shares_grid_with(*older)) {
      describe_after(*older);
    } else {
      describe();
    }
    if (older != nullptr) {
      info_.default_camera = older->info_.default_camera;
      info_.daylight = older->info_.daylight;
    }
    info_.sea_level = sea_level_;
    list_places();
  }

  [[nodiscard]] const SceneInfo& info() const override { return info_; }

  [[nodiscard]] Region load(RegionId id, Report& report) const override {
    if (layout_->is_sea(id) && !sea_level_) return {};
    const auto [first, end] = layout_->cells_of(id);
    const Ground ground = ground_.focused(first - look_reach, end + look_reach);
    const WaterBuilder water(ground, *art_, report);
    if (id >= layout_->squares() && !layout_->is_sea(id)) {
      // Only their bottom counts, so that a new peak leaves them as they are.
      const Box floor{info_.bounds.min, {Vec2(info_.bounds.max), info_.bounds.min.z}};
      return build_sides(ground, water, first, end, floor, sea_level_.has_value());
    }
    const GroundBuilder tiles(ground, *art_, first, end, report);
    if (layout_->is_sea(id)) return build_sea(ground, tiles, water, first, end, sea_level_.value_or(0), sea_reach());
    return build_square(ground, tiles, water, first, end, report);
  }

  [[nodiscard]] std::optional<std::vector<RegionId>> changed_regions(const Scene& other) const override {
    const auto* older = dynamic_cast<const MapScene*>(&other);
    if (older == nullptr || older->art_ != art_ || !shares_grid_with(*older)) return std::nullopt;
    const Version& old = *older->version_;
    const bool draws_cliffs_alike = ground_.legend->cliff_places == old.ground.legend->cliff_places &&
                                    land_.terrain().cliff_tiles == old.ground.land.terrain().cliff_tiles;
    const Extents ground =
        cells_seeing(draws_cliffs_alike ? ground_.changed_since(old.ground) : Extents{Extent::of(land_.cells())});
    std::vector<RegionId> ids = changed_squares(old, ground);
    const bool has_new_sea = sea_level_ != older->sea_level_;
    const bool has_new_sides = has_new_sea || info_.bounds.min.z != older->info_.bounds.min.z;
    for (size_t i = 0; i < layout_->rim_squares() * (has_new_sea ? 2 : has_new_sides ? 1 : 0); ++i) {
      ids.push_back(layout_->squares() + i);
    }
    for (const RegionId square : layout_->squares_of(at_rim(ground))) {
      ids.push_back(layout_->sides_of(square));
      if (sea_level_) ids.push_back(layout_->sides_of(square) + layout_->rim_squares());
    }
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
  }

 private:
  [[nodiscard]] bool shares_grid_with(const MapScene& other) const {
    return land_.cells() == other.land_.cells() && ground_.frame() == other.ground_.frame();
  }

  // Past the fog. It goes by the plan alone, which no edit of heights changes.
  [[nodiscard]] float sea_reach() const { return glm::length(Vec2(land_.size())) * cell_size * fog_spans * 1.5F; }

  // The parts of these cells that lie in the outermost rows and columns.
  [[nodiscard]] Extents at_rim(const Extents& cells) const {
    const DVec2 last(land_.size() - 1);
    Extents parts;
    for (const Extent& side : {Extent{{0, 0}, {last.x, 0}}, Extent{{0, 0}, {0, last.y}}, Extent{{0, last.y}, last},
                               Extent{{last.x, 0}, last}}) {
      for (const Extent& extent : cells) {
        if (extent.overlaps(side)) parts.push_back(extent.within(side));
      }
    }
    return parts;
  }

  [[nodiscard]] std::vector<RegionId> changed_squares(const Version& old, const Extents& ground) const {
    Extents cells = ground;
    for (const DVec2 place : changed_places(*version_, old)) {
      cells.push_back(Extent::around(DVec2(land_.cell_at(land_.terrain().to_cell(place))), 0));
    }
    // A cave is built whole by the square that holds its middle, and hides cells of others.
    for (const Version* version : {version_.get(), &old}) {
      for (const Cave& cave : *version->caves) {
        const Extent reached = cave.extent().grown(1);
        const auto overlaps = [&](const Extent& changed) { return changed.overlaps(reached); };
        if (version_->caves != old.caves || std::ranges::any_of(ground, overlaps)) cells.push_back(reached);
      }
    }
    return layout_->squares_of(std::move(cells));
  }

  // All at once, or the regions would wait in line for each.
  void prepare_tiles(Report& report) const {
    std::vector<uint8_t> used;
    for (size_t place = 0; place < ground_.tiles().size(); ++place) {
      if (land_.tile_uses()[place] > 0) used.push_back(place);
    }
    parallel_for(used.size(), [&](size_t i) { art_->dress(ground_.tiles()[used[i]], used[i], i > 0, report); });
  }

  Region build_square(const Ground& ground, const GroundBuilder& tiles, const WaterBuilder& water, glm::ivec2 first,
                      glm::ivec2 end, Report& report) const {
    CliffBuilder cliffs(ground, tiles, *art_);
    for (const Cave& cave : *version_->caves) {
      const Extent near = Extent{DVec2(first), DVec2(end)}.grown(1);
      const bool is_its_own =
          layout_->squares_of({Extent::around(cave.extent().middle(), 0)})[0] == layout_->id_of(first / region_cells);
      if (is_its_own || cave.extent().overlaps(near)) cliffs.place_cave(cave, report);
    }
    Batch surface;
    Batch pieces;
    Batch sheet;
    Batch shore;
    for_each_point(first / block_cells, (end + block_cells - 1) / block_cells, [&](glm::ivec2 block) {
      for_each_point(block * block_cells, glm::min((block + 1) * block_cells, end), [&](glm::ivec2 cell) {
        water.add_cell(sheet, cell);
        water.add_shore(shore, cell);
        if (cliffs.is_replaced(cell)) return;
        if (ground.land.is_ground(cell)) {
          tiles.add_cell(surface, cell);
        } else {
          cliffs.add_cell(surface, pieces, cell, report);
        }
      });
      for (Batch* batch : {&surface, &pieces, &sheet, &shore}) batch->end_block();
    });
    Region region;
    surface.finish("ground", Role::ground, region);
    pieces.finish("cliffs", Role::ground, region);
    sheet.finish("water", Role::ground, region);
    shore.finish("shore", Role::prop, region);
    cliffs.add_caves(region, first, end);
    add_doodads(region, ground, DoodadBuilder(ground.land, *art_, cliffs), first, end, report);
    return region;
  }

  void add_doodads(Region& region, const Ground& ground, const DoodadBuilder& doodads, glm::ivec2 first, glm::ivec2 end,
                   Report& report) const {
    Extent cells = Extent{DVec2(first), DVec2(end)}.grown(0.01);
    for (int axis = 0; axis < 2; ++axis) {
      if (first[axis] == 0) cells.low[axis] -= stray_reach;
      if (end[axis] == land_.size()[axis]) cells.high[axis] += stray_reach;
    }
    for (const Object* object : version_->objects.within(ground.frame().motion()(cells))) {
      const glm::ivec2 cell = land_.cell_at(land_.terrain().to_cell(object->place()));
      if (glm::clamp(cell, first, end - 1) != cell) continue;
      const Record& record = record_of(*object);
      if (record.list == List::doodads) doodads.add(region, placement_of(*object, ground), report);
      if (record.list == List::units) add_figure(region, placement_of(*object, ground), record.most_players);
    }
  }

  // A hilly island is seen from low down, against the horizon. Other maps are seen from above, whole.
  [[nodiscard]] Camera default_camera() const {
    const bool is_island = sea_level_.has_value();
    std::vector<Vec3> points;
    for_each_corner(land_.cells(), [&](glm::ivec2 at) {
      if (!is_island || ground_.depth(at) <= 0) points.emplace_back(land_.terrain().to_world(at), land_.height(at));
    });
    if (is_island && points.size() > 100) {
      Box island;
      for (const Vec3& point : points) island.add(point);
      if (island.size().z < 0.07F * std::max(island.size().x, island.size().y)) return framing_camera(points, 100, 30);
      Camera camera = framing_camera(points, 108, 17);
      camera.pitch -= 4;  // More sky than foreground.
      return camera;
    }
    for (int i = 0; i < 4; ++i) points.emplace_back(Vec2(info_.bounds.corner(i)), cut_bottom(info_.bounds));
    // The longer side lies across the picture.
    return framing_camera(points, land_.size().y > land_.size().x * 1.2F ? -18 : 104, 36);
  }

  [[nodiscard]] Box box_of(RegionId square) const {
    const auto [first, end] = layout_->cells_of(square);
    float low = infinity;
    float high = -infinity;
    for_each_point(first, end + 1, [&](glm::ivec2 at) {
      const float height = land_.height(at);
      low = std::min(low, height);
      high = std::max(high, height + std::max(ground_.depth(at), 0.0F));
    });
    return {{land_.terrain().to_world(first), low}, {land_.terrain().to_world(end), high}};
  }

  void add_up_bounds() {
    info_.bounds = {};
    for (const Box& box : std::span(info_.regions).first(layout_->squares())) info_.bounds.add(box);
  }

  void describe() {
    layout_ = std::make_shared<RegionLayout>(land_.size());
    sea_level_ = open_sea_level(ground_);
    info_ = {.name = version_->document->path.stem().string(), .units_per_metre = units_per_metre, .near_plane = 16};
    for (RegionId id = 0; id < layout_->squares(); ++id) info_.regions.push_back(box_of(id));
    add_up_bounds();
    const float span = glm::length(info_.bounds.size());
    info_.daylight = Daylight{.fog_start = span * 0.6F, .fog_end = span * fog_spans};
    if (!sea_level_) info_.daylight->fog_color = {0.6F, 0.71F, 0.85F};  // Snow stands out against it.
    info_.daylight->shades_hollows = !art_->assets->has_game();
    info_.regions.resize(layout_->squares() + 2 * layout_->rim_squares(), info_.bounds.grown(span * fog_spans * 2));
    if (const std::optional<Fog> fog = version_->info ? version_->info->fog : std::nullopt)
      take_fog(*fog, *info_.daylight);
    info_.default_camera = default_camera();
  }

  void describe_after(const MapScene& older) {
    layout_ = older.layout_;
    info_ = older.info_;
    const Extents cells = grown(ground_.changed_since(older.ground_), 1);
    sea_level_ = at_rim(cells).empty() && art_ == older.art_ ? older.sea_level_ : open_sea_level(ground_);
    for (const RegionId id : layout_->squares_of(cells)) info_.regions[id] = box_of(id);
    add_up_bounds();
  }

  void list_places() {
    info_.places.clear();
    if (!version_->info) return;
    for (const Player& player : version_->info->players) {
      const Vec2 point = land_.terrain().to_cell(player.start);
      if (!player.plays || glm::clamp(point, Vec2(0), Vec2(land_.size())) != point) continue;
      info_.places.push_back(
          {fmt::format("Player {}", int64_t{player.number} + 1), {player.start, land_.height_at(point)}, 90});
    }
  }

  std::shared_ptr<const Version> version_;
  const Ground& ground_;
  const Landform& land_;
  std::shared_ptr<const SceneArt> art_;
  std::shared_ptr<const RegionLayout> layout_;
  std::optional<float> sea_level_;
  SceneInfo info_;
};

}  // namespace

SceneRef build_scene(std::shared_ptr<const Version> version, const Scene* older, Report& report) {
  return std::make_shared<MapScene>(std::move(version), dynamic_cast<const MapScene*>(older), report);
}

}  // namespace orogen::wc3
