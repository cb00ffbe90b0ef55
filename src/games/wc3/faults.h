// What is wrong with a ground, or past what the World Editor does, though the format holds it.
#pragma once

#include "games/wc3/edit/version.h"

namespace orogen::wc3 {

inline constexpr size_t most_editor_doodads = 8192;  // Before patch 1.29.

// Dry corners that lie well below the surface of the water beside them, so that its sheet ends in the air.
std::vector<glm::ivec2> hanging_water(const Ground& ground, const Extents& within);
std::vector<glm::ivec2> steep_corners(const Landform& land);
// A sea's bed may lie lower.
std::vector<glm::ivec2> extreme_corners(const Ground& ground);

size_t doodad_count(const Contents& contents);
std::string too_many_doodads(size_t count);

// Of hanging water and too many doodads, as far as they were not there before.
void warn_of_new_faults(const Contents& now, const Contents& before, Report& report);

}  // namespace orogen::wc3
