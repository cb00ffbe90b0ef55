#include "scene/prepared_scene.h"

#include <numeric>

#include "core/parallel.h"

namespace orogen {
namespace {

class PreparedScene final : public Scene {
 public:
  PreparedScene(SceneRef scene, std::span<const RegionId> ids, Report& report)
      : scene_(std::move(scene)), regions_(ids.empty() ? 0 : info().regions.size()) {
    std::atomic<size_t> done = 0;
    parallel_for(ids.size(), [&](size_t i) {
      regions_[ids[i]] = scene_->load(ids[i], report);
      report.progress("Building", static_cast<double>(++done) / static_cast<double>(ids.size()));
    });
  }

  [[nodiscard]] const Scene& inner() const { return *scene_; }
  [[nodiscard]] const SceneInfo& info() const override { return scene_->info(); }
  [[nodiscard]] Region load(RegionId id, Report& report) const override {
    return is_built(id) ? *regions_[id] : scene_->load(id, report);
  }
  [[nodiscard]] std::optional<std::vector<RegionId>> changed_regions(const Scene& older) const override {
    return scene_->changed_regions(unprepared(older));
  }
  [[nodiscard]] Region reload(RegionId id, const Scene& older, const Region& before, Report& report) const override {
    return is_built(id) ? *regions_[id] : scene_->reload(id, unprepared(older), before, report);
  }
  [[nodiscard]] ModelRef horizon(const Vec3& around, Report& report) const override {
    return scene_->horizon(around, report);
  }

 private:
  [[nodiscard]] bool is_built(RegionId id) const { return id < regions_.size() && regions_[id]; }

  SceneRef scene_;
  std::vector<std::optional<Region>> regions_;
};

}  // namespace

SceneRef prepared_scene(SceneRef scene, const Scene* older, Report& report) {
  constexpr size_t quickly_reloaded = 12;  // Regions. A brush stroke touches fewer, and keeps most of each.
  std::optional<std::vector<RegionId>> ids =
      older != nullptr ? scene->changed_regions(unprepared(*older)) : std::nullopt;
  if (scene->info().streaming_tile_size > 0 || (ids && ids->size() <= quickly_reloaded)) {
    ids.emplace();
  } else if (!ids) {
    ids.emplace(scene->info().regions.size());
    std::iota(ids->begin(), ids->end(), 0);
  }
  return std::make_shared<PreparedScene>(std::move(scene), *ids, report);
}

SceneRef prepared_scene(SceneRef scene, const Scene& older, const Box& area, Report& report) {
  std::optional<std::vector<RegionId>> ids = scene->changed_regions(unprepared(older));
  if (!ids) return prepared_scene(std::move(scene), nullptr, report);
  std::erase_if(*ids, [&](RegionId id) {
    const Box& region = scene->info().regions[id];
    return region.max.x < area.min.x || region.min.x > area.max.x || region.max.y < area.min.y ||
           region.min.y > area.max.y;
  });
  return std::make_shared<PreparedScene>(std::move(scene), *ids, report);
}

const Scene& unprepared(const Scene& scene) {
  const auto* prepared = dynamic_cast<const PreparedScene*>(&scene);
  return prepared != nullptr ? prepared->inner() : scene;
}

}  // namespace orogen
