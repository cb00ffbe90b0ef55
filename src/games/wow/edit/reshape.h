// Patches new heights into a tile's own bytes, with the normals and the objects that depend on them.
#pragma once

#include "games/wow/formats/adt.h"

namespace orogen::wow {

struct Reshaping {
  // Turns old heights into new ones, in yards, at places in the map's cells. It has no memory, so the tiles on both
  // sides of an edge get the same answer there.
  std::function<void(std::span<const Cells>, std::span<double>)> rule;
  // The heights of any tile before the change, or null where there is none.
  std::function<std::shared_ptr<const Tile>(TileId)> original;
};

struct ReshapeResult {
  bool changed = false;
  size_t clamped = 0;  // Vertices.
  double extreme = 0;  // The greatest distance from 0 that was asked for.
};

ReshapeResult reshape_tile(TileFiles& files, TileId id, const Reshaping& reshaping);

}  // namespace orogen::wow
