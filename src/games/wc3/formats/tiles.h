// The ground tiles and cliff types that one map lists, from the game's tables where it has them, else the stock ones.
#pragma once

#include "games/wc3/formats/assets.h"
#include "games/wc3/formats/tilesets.h"
#include "games/wc3/formats/w3e.h"

namespace orogen::wc3 {

struct Tile : StockTile {
  bool known = true;
};

struct CliffType : StockCliff {
  std::string cliff_models = "Cliffs";  // A folder of Doodads\Terrain, and the start of each name in it.
  std::string ramp_models = "CliffTrans";
  std::string texture_folder = "ReplaceableTextures/Cliff";
  bool known = true;
};

// Never empty: a map that lists none gets its tileset's.
std::vector<Tile> read_tiles(const W3eHeader& terrain, const Assets& assets, Report& report);
std::vector<CliffType> read_cliff_types(const W3eHeader& terrain, const Assets& assets, Report& report);
Tile read_tile(const std::string& id, char tileset, const Assets& assets, Report& report);

// An index past the end of a list stands for its first entry.
template <class T>
const T& listed(const std::vector<T>& list, size_t index) {
  return list[index < list.size() ? index : 0];
}

}  // namespace orogen::wc3
