// The 18 stock tilesets: what is known of their tiles and cliffs with no game installed, and the built-in look of each.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "art/look.h"
#include "orogen/terrain.h"

namespace orogen::wc3 {

struct StockTile {
  std::string id;    // "Ldrt"
  std::string path;  // Of its atlas, with no extension.
  SurfaceClass kind = SurfaceClass::dirt;
  bool buildable = true;
  art::Look look;
};

struct StockCliff {
  std::string id;  // "CLdi"
  std::string ground_tile;
  std::string upper_tile;  // Empty unless the high corners differ.
  std::string texture;     // "Cliff0" or "Cliff1".
  bool masonry = false;    // Built walls, which take the city models.
  art::Look look;
};

struct Tileset {
  char letter = 'L';
  std::string name;
  std::vector<StockTile> tiles;  // In the editor's order.
  std::vector<StockCliff> cliffs;
  StockTile blight;
  std::vector<std::string> tile_of_class;  // By SurfaceClass; some are borrowed from another tileset.
  std::string tree;                        // A destructable's id.
  std::string ambience;                    // As in "LordaeronSummerDay".
  std::string lighting;                    // As in "DNCLordaeron".
  bool expansion_only = false;
};

std::span<const Tileset> tilesets();
// Null for an unknown letter.
const Tileset* find_tileset(char letter);
// Lordaeron Summer for an unknown letter.
const Tileset& tileset_or_default(char letter);

// By its letter or its name, in any case. Throws Error(bad_argument), listing them all.
const Tileset& tileset_named(std::string_view name);
// Whether it is the id of one of the game's trees that can be felled.
bool is_stock_tree(std::string_view id);

// Null for an unknown id. The ground of a cliff type, such as "cLc1", gives the tile that it shares an atlas with.
const StockTile* find_stock_tile(std::string_view id);
const StockCliff* find_stock_cliff(std::string_view id);

}  // namespace orogen::wc3
