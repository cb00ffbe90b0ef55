// A World's scene, built when a mesh or a ray first needs it, with the regions that were needed last.
#pragma once

#include "core/recent.h"
#include "map/map.h"

namespace orogen {

// Safe on any thread.
class WorldScene {
 public:
  const Scene& of(const Map& map, Report& report) {
    const std::scoped_lock lock(mutex_);
    if (!scene_) scene_ = map.scene(report);
    return *scene_;
  }

  RegionRef region(const Map& map, RegionId id, Report& report) {
    return regions_.get(id, [&] { return std::make_shared<const Region>(of(map, report).load(id, report)); });
  }

 private:
  std::mutex mutex_;
  SceneRef scene_;
  Recent<RegionId, Region> regions_{64};
};

}  // namespace orogen
