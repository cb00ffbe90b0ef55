#include "games/wc3/formats/tiles.h"

#include "core/text.h"
#include "games/wc3/formats/slk_numbers.h"
#include "terrain/surface_names.h"

namespace orogen::wc3 {
namespace {

constexpr size_t max_listed_cliffs = 15;

CliffType read_cliff_type(const std::string& id, char tileset, const Assets& assets, Report& report) {
  const StockCliff* stock = find_stock_cliff(id);
  CliffType type{stock != nullptr ? *stock : tileset_or_default(tileset).cliffs[0]};
  type.id = id;
  if (type.masonry) {
    type.cliff_models = "CityCliffs";
    type.ramp_models = "CityCliffTrans";
  }
  const Slk* table = assets.table("TerrainArt/CliffTypes.slk", report);
  const std::optional<Slk::Row> row = table != nullptr ? table->row(id) : std::nullopt;
  type.known = table != nullptr ? row.has_value() : stock != nullptr;
  if (!row) return type;
  for (const auto& [column, field] : {std::pair{"cliffModelDir", &type.cliff_models},
                                      {"rampModelDir", &type.ramp_models},
                                      {"texDir", &type.texture_folder},
                                      {"texFile", &type.texture},
                                      {"groundTile", &type.ground_tile}}) {
    if (!row->text(column).empty()) *field = row->text(column);
  }
  type.upper_tile = row->text("upperTile");
  return type;
}

}  // namespace

Tile read_tile(const std::string& id, char tileset, const Assets& assets, Report& report) {
  const StockTile* stock = find_stock_tile(id);
  const Tileset& set = tileset_or_default(tileset);
  const Slk* table = assets.table("TerrainArt/Terrain.slk", report);
  const std::optional<Slk::Row> row = table != nullptr ? table->row(id) : std::nullopt;
  Tile tile{stock != nullptr ? *stock : set.tiles[0], table != nullptr ? row.has_value() : stock != nullptr};
  if (stock == nullptr) {
    const std::optional<SurfaceClass> kind = guess_surface_class(row ? row->text("file") : "");
    if (kind) tile = {*find_stock_tile(set.tile_of_class[static_cast<size_t>(*kind)]), tile.known};
    tile.path.clear();
  }
  tile.id = id;
  if (row && !row->text("file").empty()) tile.path = fmt::format("{}/{}", row->text("dir"), row->text("file"));
  if (row) tile.buildable = SlkNumbers(*table, id, report)("buildable").value_or(tile.buildable) != 0;
  return tile;
}

std::vector<Tile> read_tiles(const W3eHeader& terrain, const Assets& assets, Report& report) {
  std::vector<std::string> ids = terrain.ground_tiles;
  if (ids.empty()) ids.push_back(tileset_or_default(terrain.tileset).tiles[0].id);
  std::vector<Tile> tiles(std::min(ids.size(), max_tiles));
  for (size_t i = 0; i < tiles.size(); ++i) tiles[i] = read_tile(ids[i], terrain.tileset, assets, report);
  return tiles;
}

std::vector<CliffType> read_cliff_types(const W3eHeader& terrain, const Assets& assets, Report& report) {
  std::vector<std::string> ids = terrain.cliff_tiles;
  if (ids.empty()) {
    for (const StockCliff& cliff : tileset_or_default(terrain.tileset).cliffs) ids.push_back(cliff.id);
  }
  std::vector<CliffType> types(std::min(ids.size(), max_listed_cliffs));
  for (size_t i = 0; i < types.size(); ++i) types[i] = read_cliff_type(ids[i], terrain.tileset, assets, report);
  return types;
}

}  // namespace orogen::wc3
