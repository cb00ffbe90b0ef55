// A map's files, decoded a tile at a time. All versions of the map that differ only by edits share one.
#pragma once

#include "core/once.h"
#include "core/recent.h"
#include "games/wow/edit/survey.h"
#include "games/wow/formats/liquid_tables.h"
#include "games/wow/formats/shape_store.h"
#include "map/frame.h"

namespace orogen::wow {

struct StoredTile : Tile {
  std::vector<size_t> strays;  // The placements whose origin has no tile under it.
};
using TileRef = std::shared_ptr<const Tile>;

// Safe on any thread. It keeps the few tiles that were used last, and never decodes one that someone still holds.
class Edition {
 public:
  explicit Edition(MapFiles files);

  [[nodiscard]] const MapFiles& files() const { return files_; }
  // The grid spans the tiles that are present, from this one in the north-west.
  [[nodiscard]] TileId first_tile() const { return first_; }
  [[nodiscard]] GridSize cells() const { return cells_; }

  // With at least this detail. Null for a tile that is absent or damaged.
  [[nodiscard]] std::shared_ptr<const StoredTile> tile(TileId id, Detail detail) const;
  // Why a tile that is present came back null.
  [[nodiscard]] std::optional<Error> damage(TileId id) const;
  // The first call reads the whole map.
  [[nodiscard]] const Survey& survey() const;

  [[nodiscard]] const ShapeStore& shapes() const { return shapes_; }
  // Whether built-in models stand in: the game data is no client, and has none of those that a few tiles name.
  [[nodiscard]] bool lacks_all_models() const;
  // Empty where AreaTable.dbc does not tell.
  [[nodiscard]] std::string area_name(uint32_t area) const;

 private:
  static constexpr size_t tiles_kept = 16;

  struct Entry {
    std::mutex mutex;
    std::weak_ptr<const StoredTile> outline;  // Detail::inventory.
    std::weak_ptr<const StoredTile> whole;
    std::optional<Error> damage;
  };

  [[nodiscard]] Entry& entry_of(TileId id) const;
  [[nodiscard]] std::shared_ptr<const StoredTile> decoded(TileId id, Detail detail) const;

  MapFiles files_;
  std::map<uint32_t, LiquidType> liquid_types_;
  TileId first_{map_tiles / 2, map_tiles / 2};
  GridSize cells_{tile_cells, tile_cells};
  mutable std::vector<Entry> entries_;  // As MapFiles::tiles.
  mutable Recent<TileId, StoredTile> outlines_{tiles_kept};
  mutable Recent<TileId, StoredTile> wholes_{tiles_kept};
  mutable Once<int, Survey> survey_;
  ShapeStore shapes_{files_.data()};
  mutable Once<int, bool> lacks_all_models_;
  mutable Once<int, std::map<uint32_t, std::string>> area_names_;
};

// Calls `work` for each of the tiles, several at once but in order, and reports progress.
void for_each_tile(std::span<const TileId> tiles, std::string_view task, Report& report,
                   const std::function<void(size_t, TileId)>& work);

}  // namespace orogen::wow
