// The findings about objects, zones and the kill plane.
#pragma once

#include "games/wow/edit/continent.h"

namespace orogen::wow {

class PlayCheck {
 public:
  explicit PlayCheck(const Continent& continent) : continent_(continent) {}

  // Safe on any thread.
  void examine(TileId id, const Tile& tile);
  // One for each model, and for the rest one of each kind with a count.
  void report(std::vector<Finding>& findings) const;

 private:
  enum class Fault : uint8_t { stale_list, floating, buried, no_area, too_low };
  // How often something was met, and the first time.
  struct Tally {
    size_t count = 0;
    TileId tile;
    DVec3 place{0};
    std::string example;
  };

  template <class Key>
  void note(std::map<Key, Tally>& tallies, const Key& key, TileId id, const DVec3& place, const std::string& example);
  void examine_ground(TileId id, const Tile& tile, bool has_own_floor);
  void examine_lists(TileId id, TileFiles files);
  void examine_footing(TileId id, const Tile& tile);
  void report_repeated_ids(std::vector<Finding>& findings) const;

  const Continent& continent_;
  std::mutex mutex_;
  std::map<Fault, Tally> faults_;
  std::map<GamePath, Tally> models_;
};

}  // namespace orogen::wow
