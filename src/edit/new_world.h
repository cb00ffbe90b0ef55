// Steps on a world that is being made, where what no step decides is decided last.
#pragma once

#include "edit/verb.h"
#include "terrain/classify.h"

namespace orogen {

// How the ground that no step paints is painted.
struct DefaultPaint {
  Landscape landscape;     // Its sea and its seed count.
  bool by_biomes = false;  // Those of a temperate climate. If not, by height and slope.
};

// The plane after the steps, ready for Game::create. A game with rules of its own has them run on its draft instead.
MapRef finished_world(const MapRef& plane, std::span<const Step> steps, const DefaultPaint& paint,
                      const ShapeOptions& options, EditState state, Report& report);

}  // namespace orogen
