// Paints corners, and keeps the map's list of tiles.
#pragma once

#include "games/wc3/edit/version.h"

namespace orogen::wc3 {

struct Dab {
  glm::ivec2 at{0};
  const Surface* surface = nullptr;
};

// A tile that the map lacks is added to its list. When that is full it takes the place of one that nothing uses, or
// else becomes the listed tile that is most like it, with a warning. No corner may come twice.
// A class that was asked for is borrowed if the tileset lacks it. In a landscape the tileset has its own way: a
// desert's peaks are sand.
void paint_corners(Version& version, std::span<const Dab> dabs, bool is_landscape, Report& report);

// One of the map's tiles, the game's or the stock ones, by its id in any case.
std::optional<Tile> find_tile(const Ground& ground, std::string_view id, Report& report);

// The higher, the better `other` can stand in for `tile`: in what can be built on it, then in class, pattern and
// colour.
float likeness(const StockTile& tile, const StockTile& other);

}  // namespace orogen::wc3
