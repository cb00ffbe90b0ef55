// A map's doodads and buildings. Those that no edit has touched stay in the files, and are read a tile at a time.
#pragma once

#include "games/wow/edit/continent.h"
#include "games/wow/formats/adt_update.h"
#include "kit/object_table.h"

namespace orogen::wow {

// What an Object carries along.
struct PlacementRecord : ObjectRecord {
  explicit PlacementRecord(Placement value) : placement(std::move(value)) {}

  Placement placement;
};

struct ObjectEdits {
  // An object of the files that was changed or removed.
  struct Taken {
    uint64_t identity = 0;
    std::string id;
  };

  ObjectTable placed{chunk_cells * cell_size};  // Changed and added ones.
  SharedTable<std::vector<Taken>> taken;        // By unique id.
  uint32_t last_id = 0;                         // The highest that was given out.
  double widest_reach = 0;                      // Of the placed ones, in cells from their origin.
};

// The extent is on the grid.
std::vector<Object> objects_in(const Continent& continent, const Extent& extent, Report& report);
std::optional<Object> find_object(const Continent& continent, std::string_view id);
// What became of an object of the files.
std::optional<Object> object_stored_as(const Continent& continent, uint64_t identity);
Continent with_objects(const Continent& continent, const ObjectChanges& changes, Report& report);

// What a tile holds now, given what its files hold.
std::vector<Listed> listing_of(const Continent& continent, TileId id, std::span<const Placement> stored);
// The places, in the map's cells, of the objects that were changed between two versions of one edition.
Extents changed_objects(const Continent& continent, const Continent& other);

}  // namespace orogen::wow
