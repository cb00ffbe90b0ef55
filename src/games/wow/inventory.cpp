#include "games/wow/inventory.h"

#include <bit>
#include <set>

namespace orogen::wow {
namespace {

// Editors reuse unique ids by mistake, so copies of one object must also stand in the same place.
uint64_t identity_of(const Placement& object) {
  const auto yards = [](double value) { return floor_within(value, -100000, 100000); };
  return uint64_t{object.unique_id} << 32 | hash(yards(object.position.x), yards(object.position.y));
}

struct TileInventory {
  bool readable = false;
  float low = infinity;
  float high = -infinity;
  int hole_cells = 0;
  int liquid_chunks = 0;
  std::vector<std::string> textures;
  std::array<std::vector<uint64_t>, 2> objects;  // Doodads and buildings.
};

TileInventory inventory_of(const Tile& tile) {
  TileInventory found{true};
  for (const Chunk& chunk : tile.chunks) {
    for (const float height : chunk.heights) {
      found.low = std::min(found.low, height);
      found.high = std::max(found.high, height);
    }
    found.hole_cells += std::popcount(chunk.holes);
    found.liquid_chunks += chunk.liquids.empty() ? 0 : 1;
  }
  for (const GroundTexture& texture : tile.textures) found.textures.push_back(texture.path);
  for (const Placement& object : tile.placements)
    found.objects.at(object.building ? 1 : 0).push_back(identity_of(object));
  return found;
}

}  // namespace

MapInfo describe(const Continent& continent, Report& report) {
  const MapFiles& files = continent.files();
  std::vector<TileInventory> tiles(files.tiles().size());
  continent.for_each_tile("Reading tiles", report, [&](size_t index, TileId id) {
    if (const TileRef tile = continent.tile(id, Detail::inventory, report)) tiles[index] = inventory_of(*tile);
  });
  TileInventory all;
  std::set<GamePath> known_textures;
  for (const TileInventory& tile : tiles) {
    all.readable = all.readable || tile.readable;
    all.low = std::min(all.low, tile.low);
    all.high = std::max(all.high, tile.high);
    all.hole_cells += tile.hole_cells;
    all.liquid_chunks += tile.liquid_chunks;
    for (const std::string& texture : tile.textures) {
      if (known_textures.insert(texture).second || files.is_lone_tile()) all.textures.push_back(texture);
    }
    for (size_t kind = 0; kind < 2; ++kind)
      std::ranges::copy(tile.objects[kind], std::back_inserter(all.objects[kind]));
  }
  for (std::vector<uint64_t>& objects : all.objects) {
    std::ranges::sort(objects);
    if (tiles.size() > 1) objects.erase(std::unique(objects.begin(), objects.end()), objects.end());
  }

  MapInfo info{"wow"};
  if (all.readable) {
    const DVec2 north_west = to_world(corner_of(continent.first_tile()));
    const DVec2 south_east =
        to_world(corner_of(continent.first_tile()) + Cells(continent.cells().width, continent.cells().height));
    info.bounds = {{south_east.x, south_east.y, all.low}, {north_west.x, north_west.y, all.high}};
  }
  info.details = Value::object({{"tiles", tiles.size()},
                                {"tiles_listed", files.wdt().tiles.size()},
                                {"textures", Value::array_of(all.textures)},
                                {"hole_cells", all.hole_cells},
                                {"liquid_chunks", all.liquid_chunks},
                                {"doodads", all.objects[0].size()},
                                {"buildings", all.objects[1].size()}});
  return info;
}

std::vector<Object> placed_objects(const Continent& continent, Report& report) {
  std::vector<Object> objects;
  std::set<uint64_t> seen;
  std::map<uint64_t, int> uses;
  for (const TileId id : continent.files().tiles()) {
    const TileRef tile = continent.tile(id, Detail::inventory, report);
    if (!tile) continue;
    for (const Placement& object : tile->placements) {
      if (!seen.insert(identity_of(object)).second) continue;
      const int repeat = uses[uint64_t{object.unique_id} * 2 + (object.building ? 1 : 0)]++;
      objects.push_back({{fmt::format("{} {}{}", object.building ? "building" : "doodad", object.unique_id,
                                      repeat > 0 ? fmt::format(".{}", repeat) : ""),
                          ObjectKind::doodad,
                          object.model,
                          {object.position.x, object.position.y, object.position.z}},
                         nullptr,
                         object.traits});
    }
  }
  return objects;
}

}  // namespace orogen::wow
