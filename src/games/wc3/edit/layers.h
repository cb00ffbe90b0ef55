// A terrain's corners as layers. The sites of `variation` and `boundary` are the middles of the cells, which those
// describe; all others have theirs on the corners.
#pragma once

#include "games/wc3/edit/version.h"
#include "map/edit.h"

namespace orogen::wc3 {

std::vector<LayerInfo> terrain_layers();

// As Map::read and Map::edited.
LayerField read_layer(std::shared_ptr<const Version> version, Layer layer);
void apply_edits(Version& version, std::span<const Edit> edits, Report& report);
// Where the weight is at least a half.
std::vector<glm::ivec2> corners_under(const FieldRef& weight, const Landform& land);

}  // namespace orogen::wc3
