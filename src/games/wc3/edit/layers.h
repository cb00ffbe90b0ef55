// A terrain's corners as layers. The sites of `variation` and `boundary` are the middles of the cells, which those
// describe; all others have theirs on the corners.
#pragma once

#include "games/wc3/edit/version.h"
#include "map/edit.h"

namespace orogen::wc3 {

std::vector<LayerInfo> terrain_layers();

// As Map::read and Map::edited.
LayerField read_layer(std::shared_ptr<const Version> version, Layer layer);
void apply_edit(Version& version, const Edit& edit, Report& report);

}  // namespace orogen::wc3
