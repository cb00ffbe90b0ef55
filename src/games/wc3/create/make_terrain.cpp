#include "games/wc3/create/make_terrain.h"

#include <numeric>

#include "core/text.h"
#include "games/wc3/ground.h"

namespace orogen::wc3 {
namespace {

constexpr size_t max_new_tiles = 16;

const Tileset& chosen_tileset(const ShapeOptions& options) {
  return tileset_named(options.tileset.empty() ? "L" : options.tileset);
}

const StockTile& tile_for(const Surface& surface, const Tileset& tileset, const ShapeOptions& options) {
  if (const StockTile* named = find_stock_tile(surface.name)) return *named;
  const auto tile_in = [&](const Tileset& set) -> const StockTile& {
    return *find_stock_tile(set.tile_of_class[static_cast<size_t>(surface.kind)]);
  };
  // A desert's peaks are sand, unless a paint rule asks for snow by name.
  const bool asked_for = std::ranges::any_of(options.paint, [&](const std::string& rule) {
    return parse_surface_class(trim(split(rule, ':')[0])) == surface.kind;
  });
  return tile_in(asked_for && tile_in(tileset).kind != surface.kind ? tileset_or_default('L') : tileset);
}

// Returns the place in the map's list of each surface of the palette.
std::vector<uint16_t> list_tiles(const Terrain& terrain, const ShapeOptions& options, W3e& w3e, Report& report) {
  const Tileset& tileset = chosen_tileset(options);
  std::vector<size_t> counts(terrain.palette.size());
  for (const uint16_t surface : terrain.surfaces) ++counts[surface];
  std::vector<size_t> by_count(counts.size());
  std::iota(by_count.begin(), by_count.end(), 0);
  std::ranges::stable_sort(by_count, std::greater(), [&](size_t i) { return counts[i]; });

  std::vector<std::string>& list = w3e.ground_tiles;
  const auto add = [&](const std::string& id) {
    if (list.size() < max_new_tiles && std::ranges::count(list, id) == 0) list.push_back(id);
  };
  for (const StockCliff& cliff : tileset.cliffs) add(cliff.ground_tile);
  for (const size_t i : by_count) {
    if (counts[i] > 0) add(tile_for(terrain.palette[i], tileset, options).id);
  }
  for (const StockTile& tile : tileset.tiles) add(tile.id);
  sort_tiles(list, tileset);
  w3e.custom_tiles = list.size() != tileset.tiles.size() ? 1 : 0;

  std::vector<uint16_t> places;
  for (size_t i = 0; i < counts.size(); ++i) {
    const StockTile& tile = tile_for(terrain.palette[i], tileset, options);
    auto found = std::ranges::find(list, tile.id);
    if (found == list.end()) {
      found =
          std::ranges::max_element(list, {}, [&](const auto& id) { return find_stock_tile(id)->kind == tile.kind; });
      if (counts[i] > 0) warn(report, "lost", "a map holds 16 tiles, so {} became {}", tile.id, *found);
    }
    places.push_back(found - list.begin());
  }
  return places;
}

// A vertex of the terrain's only sea, if all that lies lower is under it.
std::optional<size_t> vertex_of_sole_sea(const Terrain& terrain) {
  const size_t first = std::ranges::find(terrain.liquids, LiquidKind::ocean) - terrain.liquids.begin();
  if (first == terrain.liquids.size()) return std::nullopt;
  const float level = terrain.liquid_heights[first];
  for (size_t i = 0; i < terrain.liquids.size(); ++i) {
    if (terrain.liquids[i] == LiquidKind::none ? terrain.heights[i] < level : terrain.liquid_heights[i] != level)
      return std::nullopt;
  }
  return first;
}

}  // namespace

uint8_t pick_variation(glm::ivec2 at, uint64_t seed) {
  constexpr std::array<int, 18> weights{85, 10, 4, 1, 85, 10, 4, 1, 85, 10, 4, 1, 85, 10, 4, 1, 85, 85};
  int left = static_cast<int>(hash(at.x, at.y, seed) % 570);
  uint8_t variation = 0;
  while ((left -= weights[variation]) >= 0) ++variation;
  return variation;
}

void sort_tiles(std::vector<std::string>& ids, const Tileset& tileset) {
  std::ranges::stable_sort(ids, {}, [&](const std::string& id) -> size_t {
    const size_t own = std::ranges::find(tileset.tiles, id, &StockTile::id) - tileset.tiles.begin();
    const StockTile* tile = find_stock_tile(id);
    return own == tileset.tiles.size() && tile != nullptr && tile->kind == SurfaceClass::sand ? 1 : own * 2;
  });
}

W3e make_terrain(const Terrain& terrain, const ShapeOptions& options, Report& report) {
  const Tileset& tileset = chosen_tileset(options);
  W3e w3e = blank_w3e(terrain.cells);
  w3e.tileset = tileset.letter;
  for (const StockCliff& cliff : tileset.cliffs) w3e.cliff_tiles.push_back(cliff.id);
  const std::vector<uint16_t> places = list_tiles(terrain, options, w3e, report);
  const float water_offset = stock_water_style(tileset.letter).offset;
  const GridSize cells = terrain.cells;
  // It runs on under the land, so that ground which is lowered later is flooded.
  const std::optional<size_t> sea = vertex_of_sole_sea(terrain);
  size_t holes = 0;
  size_t other_liquids = 0;
  for_each_corner(cells, [&](glm::ivec2 at) {
    const size_t index = terrain.index(at.x, at.y);
    Corner& corner = w3e.corners[index];
    corner.height = raw_height(double{terrain.heights[index]} * cell_size);
    corner.flags = places[terrain.surfaces[index]];
    corner.variations = pick_variation(at, options.seed);
    holes += terrain.holes[index];
    other_liquids += terrain.liquids[index] > LiquidKind::ocean ? 1 : 0;
    // A cell's water is drawn through all four of its corners, so dry ones take the level of a wet neighbour.
    std::optional<size_t> wet = sea;
    for_each_point(glm::max(at - 1, 0), glm::min(at + 2, {cells.width + 1, cells.height + 1}), [&](glm::ivec2 near) {
      const size_t other = terrain.index(near.x, near.y);
      if (terrain.liquids[other] != LiquidKind::none && wet != index) wet = other;
    });
    if (wet) corner.water = raw_height(double{terrain.liquid_heights[*wet]} * cell_size - water_offset);
    if (sea || wet == index) corner.flags |= Corner::water_bit;
  });
  mark_margins(w3e, editor_margins);
  if (holes > 0) warn(report, "lost", "Warcraft III has no holes: {} vertices were filled", holes);
  if (other_liquids > 0) warn(report, "lost", "lava and slime became water at {} vertices", other_liquids);
  return w3e;
}

}  // namespace orogen::wc3
