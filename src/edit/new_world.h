// Steps on a world that is being made, where what no step decides is decided last.
#pragma once

#include "edit/verb.h"
#include "terrain/classify.h"

namespace orogen {

// The plane after the steps, ready for Game::create. A game with rules of its own has them run on its draft instead.
// Of the landscape, the sea and the seed count.
MapRef shaped_by_steps(const MapRef& plane, std::span<const Step> steps, const Landscape& landscape,
                       const ShapeOptions& options, EditState state, Report& report);

}  // namespace orogen
