// A map's tiles with its edits. A continent is too large to hold, so edits are kept as rules and applied to each tile
// as it is read. Safe on any thread.
#pragma once

#include <shared_mutex>

#include "core/recent.h"
#include "games/wow/edit/reshape.h"
#include "games/wow/formats/map_files.h"
#include "map/map.h"

namespace orogen::wow {

using TileRef = std::shared_ptr<const Tile>;

// Cheap to copy.
class Continent {
 public:
  explicit Continent(MapFiles files);
  [[nodiscard]] Continent with(HeightRuleRef rule) const;

  [[nodiscard]] const MapFiles& files() const { return disk_->files; }
  // The grid spans the tiles that are present, from this one in the north-west.
  [[nodiscard]] TileId first_tile() const { return first_; }
  [[nodiscard]] GridSize cells() const { return cells_; }
  [[nodiscard]] GridFrame frame() const;

  // A tile's files with the edits in them. Throws for a tile that is absent or damaged.
  [[nodiscard]] TileFiles edited_files(TileId id, Report& report, ReshapeResult* result = nullptr) const;
  // Null for an absent tile, and with a warning for a damaged one. A tile that was opened alone throws instead.
  [[nodiscard]] TileRef tile(TileId id, Detail detail, Report& report) const;
  // A WDL's heights for a tile, with the edits in them.
  [[nodiscard]] HorizonHeights edited_horizon(TileId id, HorizonHeights heights, Report& report) const;

  // Calls `work` for every tile that is present, several at once, and reports progress.
  void for_each_tile(std::string_view task, Report& report, const std::function<void(size_t, TileId)>& work) const;

  // `commit` replaces the map's own files with their edited form, after which the edits must not be applied again.
  void overwrite(const std::function<void()>& commit) const;

 private:
  // What all versions of a map share.
  struct Disk {
    explicit Disk(MapFiles found) : files(std::move(found)) {}

    MapFiles files;
    std::shared_mutex mutex;
    std::vector<HeightRuleRef::weak_type> saved_rules;  // Weak, since a rule may hold the map that it edits.
    Recent<TileId, Tile> heights{12};                   // The neighbours of the tiles that are being edited.
  };

  [[nodiscard]] std::span<const HeightRuleRef> unsaved_rules() const;
  void apply_rules(std::span<const Cells> places, std::span<double> heights, Report& report) const;

  std::shared_ptr<Disk> disk_;
  std::vector<HeightRuleRef> rules_;
  TileId first_{map_tiles / 2, map_tiles / 2};
  GridSize cells_{tile_cells, tile_cells};
};

}  // namespace orogen::wow
