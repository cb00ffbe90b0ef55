// Keeps the regions around the camera loaded, and those left behind in a cache.
#pragma once

#include <condition_variable>
#include <list>
#include <map>
#include <set>
#include <thread>

#include "scene/scene.h"

namespace orogen {

struct StreamingSettings {
  int radius = 1;  // Tiles each way from the camera's, so 1 keeps 3x3.
  int cache = 16;  // Tiles.

  bool operator==(const StreamingSettings&) const = default;
};

// One thread drives it. A scene that is not streamed has all its regions wanted, wherever the camera is.
class Streamer {
 public:
  // The report must outlive the streamer.
  Streamer(SceneRef scene, Report& report);
  Streamer(const Streamer&) = delete;
  Streamer& operator=(const Streamer&) = delete;
  ~Streamer();

  // Goes on with another version of the scene. The regions that changed are built again before it returns, and all
  // others are kept. Returns false, and does nothing, if the two scenes have nothing to share.
  bool update(SceneRef newer);

  // These two choose what is wanted, and load nothing.
  void follow(const Vec3& eye, const StreamingSettings& settings);
  void cover(const Box& area, const StreamingSettings& settings);

  // Starts loading on worker threads and takes in what they have finished. It never waits.
  void poll();
  // Returns when all that is wanted is loaded.
  void settle();

  // The wanted regions that are loaded, by rising id.
  [[nodiscard]] const std::vector<RegionRef>& regions() const { return regions_; }
  [[nodiscard]] const ModelRef& horizon() const { return horizon_; }
  [[nodiscard]] bool settled() const { return regions_.size() == wanted_.size() && !horizon_wanted_at_; }
  [[nodiscard]] size_t cached() const { return cache_.size(); }

 private:
  using Tile = std::pair<int, int>;

  [[nodiscard]] Tile tile_at(Vec2 point) const;
  void want(std::vector<RegionId> ids, const StreamingSettings& settings);
  void wait_for_workers();
  void take_finished();
  void publish();
  void work();

  SceneRef scene_;  // Changed under the mutex.
  Report& report_;
  std::map<Tile, RegionId> tiles_;
  std::optional<std::tuple<Tile, int, int>> followed_;  // With the radius and cache size.
  std::vector<RegionId> wanted_;                        // Nearest first.
  std::map<RegionId, RegionRef> loaded_;
  std::list<RegionId> cache_;  // Loaded but not wanted; the longest unused is last.
  size_t cache_size_ = 0;
  std::vector<RegionRef> regions_;
  ModelRef horizon_;
  std::optional<Vec3> horizon_wanted_at_;

  std::mutex mutex_;  // Guards all below.
  std::condition_variable changed_;
  std::list<RegionId> queue_;
  std::set<RegionId> loading_;
  std::vector<std::pair<RegionId, RegionRef>> finished_;
  std::vector<RegionRef> discarded_;  // Freed by a worker, since that takes time too.
  std::optional<Vec3> horizon_queued_;
  std::optional<ModelRef> horizon_finished_;
  bool stopping_ = false;
  std::vector<std::thread> workers_;
};

}  // namespace orogen
