// A tile's doodads and buildings as instances.
#pragma once

#include <atomic>

#include "games/wow/edit/continent.h"
#include "games/wow/scene/materials.h"

namespace orogen::wow {

// Safe on any thread. A model lives only as long as some region shows it, and all regions show the same one.
class Props {
 public:
  void add(const Continent& continent, TileId id, const Tile& stored, Materials& materials, Region& region,
           Report& report);
  // However many models are missing or damaged, a scene gives one warning. This gives it early, and with a count.
  void warn_of_absent(const Edition& edition, std::span<const std::string> names, Report& report);

 private:
  struct Built {
    ShapeRef shape;
    ModelRef model;
  };
  struct Entry {
    std::mutex mutex;
    std::weak_ptr<const Built> built;
  };

  // Null without a usable file.
  std::shared_ptr<const Built> find(const Edition& edition, const std::string& name, Materials& materials,
                                    Report& report);

  std::mutex mutex_;
  std::map<GamePath, Entry> entries_;
  std::atomic<bool> has_warned_ = false;
};

// The tiles outside `known` whose objects differ between two versions of one edition. `reshaped` is where heights
// changed, in the map's cells.
std::set<TileId> tiles_with_changed_objects(const Continent& continent, const Continent& older, const Extents& reshaped,
                                            const std::set<TileId>& known);

}  // namespace orogen::wow
