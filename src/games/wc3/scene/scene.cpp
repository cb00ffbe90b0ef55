#include "games/wc3/scene/scene.h"

#include "games/wc3/scene/build_doodads.h"
#include "games/wc3/scene/build_edge.h"
#include "kit/surround.h"

namespace orogen::wc3 {
namespace {

constexpr int region_cells = 64;
constexpr int block_cells = 8;  // The unit of culling.

class MapScene final : public Scene {
 public:
  MapScene(DocumentRef document, std::shared_ptr<const Ground> ground, Report& report)
      : document_(std::move(document)),
        ground_(std::move(ground)),
        land_(ground_->land),
        assets_(*document_->assets),
        size_(land_.cells().width, land_.cells().height),
        region_counts_((size_ + region_cells - 1) / region_cells),
        models_(assets_),
        types_(assets_, report),
        tiles_(*ground_, assets_, report),
        cliffs_(*ground_, tiles_, assets_, models_, report),
        water_(*ground_, document_->info ? document_->info->water_tint : Rgba(255), assets_, models_, report),
        doodads_(land_, types_, assets_, models_, cliffs_),
        doodads_by_region_(static_cast<size_t>(region_counts_.x) * region_counts_.y) {
    cliffs_.place_caves(document_->doodads.special, types_, report);
    describe();
    for (const Placement& doodad : document_->doodads.placed) {
      const glm::ivec2 region = land_.cell_at(land_.terrain().to_cell(doodad.position)) / region_cells;
      doodads_by_region_[region.y * region_counts_.x + region.x].push_back(&doodad);
    }
  }

  [[nodiscard]] const SceneInfo& info() const override { return info_; }

  // The last region is what lies past the edge.
  [[nodiscard]] Region load(RegionId id, Report& report) const override {
    if (id == doodads_by_region_.size()) {
      return build_edge(*ground_, tiles_, water_, info_.bounds, info_.daylight->fog_end * 1.5F);
    }
    const auto [first, end] = cells_of(id);
    Batch ground;
    Batch pieces;
    Batch water;
    Batch shore;
    for_each_point(first / block_cells, (end + block_cells - 1) / block_cells, [&](glm::ivec2 block) {
      for_each_point(block * block_cells, glm::min((block + 1) * block_cells, size_), [&](glm::ivec2 cell) {
        water_.add_cell(water, cell);
        water_.add_shore(shore, cell);
        if (cliffs_.is_replaced(cell)) return;
        if (land_.is_ground(cell)) {
          tiles_.add_cell(ground, cell);
        } else {
          cliffs_.add_cell(ground, pieces, cell, report);
        }
      });
      for (Batch* batch : {&ground, &pieces, &water, &shore}) batch->end_block();
    });
    Region region;
    ground.finish("ground", Role::ground, region);
    pieces.finish("cliffs", Role::ground, region);
    water.finish("water", Role::ground, region);
    shore.finish("shore", Role::prop, region);
    cliffs_.add_caves(region, first, end);
    for (const Placement* doodad : doodads_by_region_[id]) {
      doodads_.add(region, *doodad, position_on(*ground_, *document_, *doodad), report);
    }
    return region;
  }

 private:
  [[nodiscard]] std::pair<glm::ivec2, glm::ivec2> cells_of(RegionId id) const {
    const glm::ivec2 first = glm::ivec2(id % region_counts_.x, id / region_counts_.x) * region_cells;
    return {first, glm::min(first + region_cells, size_)};
  }

  // A hilly island is seen from low down, against the horizon. Other maps are seen from above, whole.
  [[nodiscard]] Camera default_camera() const {
    const bool is_island = open_sea_level(*ground_).has_value();
    std::vector<Vec3> points;
    for_each_corner(land_.cells(), [&](glm::ivec2 at) {
      if (!is_island || ground_->depth(at) <= 0) points.emplace_back(land_.terrain().to_world(at), land_.height(at));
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
    return framing_camera(points, size_.y > size_.x * 1.2F ? -18 : 104, 36);
  }

  void describe() {
    const W3e& terrain = land_.terrain();
    info_ = {.name = document_->path.stem().string(), .units_per_metre = units_per_metre, .near_plane = 16};

    for (RegionId id = 0; id < doodads_by_region_.size(); ++id) {
      Box& box = info_.regions.emplace_back();
      for_each_point(cells_of(id).first, cells_of(id).second + 1, [&](glm::ivec2 at) {
        const Vec3 point(terrain.to_world(at), land_.height(at));
        box.add(point);
        box.add(point + Vec3(0, 0, std::max(ground_->depth(at), 0.0F)));
      });
      info_.bounds.add(box);
    }
    const float span = glm::length(info_.bounds.size());
    info_.daylight = Daylight{.fog_start = span * 0.6F, .fog_end = span * 5};
    if (!open_sea_level(*ground_)) info_.daylight->fog_color = {0.6F, 0.71F, 0.85F};  // Snow stands out against it.
    info_.regions.push_back(info_.bounds.grown(info_.daylight->fog_end * 2));
    info_.default_camera = default_camera();
    if (!document_->info) return;
    for (const Player& player : document_->info->players) {
      const Vec2 point = terrain.to_cell(player.start);
      if (!player.plays || glm::clamp(point, Vec2(0), Vec2(size_)) != point) continue;
      info_.places.push_back(
          {fmt::format("Player {}", int64_t{player.number} + 1), {player.start, land_.height_at(point)}, 90});
    }
  }

  DocumentRef document_;
  std::shared_ptr<const Ground> ground_;
  const Landform& land_;
  const Assets& assets_;
  glm::ivec2 size_;
  glm::ivec2 region_counts_;
  ModelLibrary models_;
  DoodadTypes types_;
  GroundBuilder tiles_;
  CliffBuilder cliffs_;
  WaterBuilder water_;
  DoodadBuilder doodads_;
  std::vector<std::vector<const Placement*>> doodads_by_region_;
  SceneInfo info_;
};

}  // namespace

SceneRef build_scene(const DocumentRef& document, const std::shared_ptr<const Ground>& ground, Report& report) {
  return std::make_shared<MapScene>(document, ground, report);
}

}  // namespace orogen::wc3
