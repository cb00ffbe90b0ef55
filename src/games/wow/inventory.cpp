#include "games/wow/inventory.h"

#include <bit>
#include <set>

#include "games/wow/edit/objects.h"

namespace orogen::wow {
namespace {

struct TileInventory {
  bool readable = false;
  float low = infinity;
  float high = -infinity;
  int hole_cells = 0;
  int liquid_chunks = 0;
  std::vector<std::string> textures;
  std::array<std::vector<uint64_t>, 2> objects;  // Doodads and buildings.
  std::set<std::string> models;
};

TileInventory inventory_of(const Tile& tile, std::span<const Listed> objects) {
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
  for (const Chunk& chunk : tile.chunks) {
    for (const PaintLayer& layer : chunk.paint.layers) {
      if (layer.texture == PaintLayer::unlisted && std::ranges::count(found.textures, layer.surface->name) == 0)
        found.textures.push_back(layer.surface->name);
    }
  }
  for (const Listed& object : objects) {
    found.objects.at(object.placement.building ? 1 : 0).push_back(object.placement.identity());
    found.models.insert(object.placement.model);
  }
  return found;
}

}  // namespace

MapInfo describe(const Continent& continent, Report& report) {
  const MapFiles& files = continent.files();
  std::vector<TileInventory> tiles(files.tiles().size());
  for_each_tile(files.tiles(), "Reading tiles", report, [&](size_t index, TileId id) {
    if (const TileRef tile = continent.tile(id, Detail::inventory, report))
      tiles[index] = inventory_of(*tile, listing_of(continent, id, tile->placements));
  });
  TileInventory all;
  std::set<GamePath> known_textures;
  std::set<GamePath> models;
  for (const TileInventory& tile : tiles) {
    for (const std::string& model : tile.models) models.insert(model_file(model));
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

  const size_t models_found =
      std::ranges::count_if(models, [&](const GamePath& file) { return continent.edition().shapes().has_file(file); });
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
                                {"buildings", all.objects[1].size()},
                                {"models_found", models_found},
                                {"models_missing", models.size() - models_found}});
  return info;
}

}  // namespace orogen::wow
