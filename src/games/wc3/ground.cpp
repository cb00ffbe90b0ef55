#include "games/wc3/ground.h"

#include "map/layer.h"

namespace orogen::wc3 {
namespace {

uint8_t drawn_place(Legend& legend, const Tile& tile) {
  auto found = std::ranges::find(legend.tiles, tile.id, &Tile::id);
  // A map may list the same atlas under the cliff's own id.
  if (found == legend.tiles.end() && !tile.path.empty())
    found = std::ranges::find(legend.tiles, tile.path, &Tile::path);
  if (found != legend.tiles.end()) return found - legend.tiles.begin();
  const size_t place = std::ranges::find(legend.unlisted, tile.id, &Tile::id) - legend.unlisted.begin();
  if (place == legend.unlisted.size()) legend.unlisted.push_back(tile);
  return max_tiles + place;
}

std::shared_ptr<const Legend> read_legend(const W3eHeader& header, std::shared_ptr<const Assets> assets,
                                          Report& report) {
  Legend legend{.tiles = read_tiles(header, *assets, report),
                .cliffs = read_cliff_types(header, *assets, report),
                .water = read_water_style(*assets, header.tileset, report)};
  legend.blight = {tileset_or_default(header.tileset).blight};
  for (const CliffType& cliff : legend.cliffs) {
    const auto place_of = [&](const std::string& id) {
      return drawn_place(legend, read_tile(id, header.tileset, *assets, report));
    };
    const uint8_t foot = place_of(cliff.ground_tile);
    legend.cliff_places.push_back({foot, cliff.upper_tile.empty() ? foot : place_of(cliff.upper_tile)});
  }
  legend.assets = std::move(assets);
  for (const Tile& tile : legend.tiles) legend.surfaces.push_back(interned({tile.kind, tile.id}));
  return std::make_shared<Legend>(std::move(legend));
}

}  // namespace

Ground::Ground(const W3e& terrain, std::shared_ptr<const Assets> assets, Report& report)
    : land(terrain), legend(read_legend(terrain, std::move(assets), report)) {}

void Ground::set_header(W3eHeader header, std::shared_ptr<const Assets> assets, Report& report) {
  legend = read_legend(header, std::move(assets), report);
  land.set_header(std::move(header));
}

Ground Ground::focused(glm::ivec2 first, glm::ivec2 last) const {
  Ground result = *this;
  result.land = land.focused(first, last);
  return result;
}

bool Ground::reads_like(const Ground& other) const {
  if (legend == other.legend) return true;
  for (size_t i = 0; i < max_tiles; ++i) {
    const bool both_use = land.tile_uses()[i] > 0 && other.land.tile_uses()[i] > 0;
    if (both_use && listed(legend->surfaces, i) != listed(other.legend->surfaces, i)) return false;
  }
  return water().offset == other.water().offset;
}

Extents Ground::changed_since(const Ground& other) const {
  return reads_like(other) ? land.changed_since(other.land) : Extents{Extent::of(land.cells())};
}

void mark_margins(W3e& terrain, const Margins& margins) {
  const GridSize cells = terrain.cells;
  for_each_corner(cells, [&](glm::ivec2 at) {
    const bool playable = at.x >= margins.left && at.x < cells.width - margins.right && at.y >= margins.bottom &&
                          at.y < cells.height - margins.top;
    terrain.at(at.x, at.y).set_margin(!playable && at.x < cells.width && at.y < cells.height);
  });
}

}  // namespace orogen::wc3
