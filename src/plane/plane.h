// The map of a fifth game, which has no files: a new world while it is shaped, before a real game writes it.
#pragma once

#include "map/game.h"
#include "terrain/classify.h"

namespace orogen {

struct PlaneSetup {
  TerrainSourceRef source;  // It is read a window at a time, and only what steps change is kept in memory.
  // The one that it is meant for, whose names, limits and frame it takes. Null if only the heights are wanted.
  const Game* game = nullptr;
  ShapeOptions options;  // For that game to read; the plane applies none of them.
  // The source's range, and the sea. That floods whatever lies lower in the end, unless a step decided otherwise there.
  Landscape landscape;
  bool classifies = false;  // The source has no surfaces, so ground that no step paints goes by height and slope.
  DVec2 shift{0};           // From where its game puts a new map, in that game's axes.
};

MapRef make_plane(PlaneSetup setup);
// Where such a plane lies. `game` may be null.
GridFrame plane_frame(const Game* game, GridSize cells, const ShapeOptions& options);

// A terrain as it is, for Game::create.
MapRef plane_for(const Game& game, Terrain terrain, const ShapeOptions& options = {});

}  // namespace orogen
