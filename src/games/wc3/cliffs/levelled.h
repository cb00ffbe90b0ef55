// A cliff whose foot and brink were brought to one height would still bar the way, unseen.
#pragma once

#include "games/wc3/ground.h"

namespace orogen::wc3 {

// After an edit of the heights of these corners, which were as in `before`. The ground round each levelled cliff goes
// to one layer, with its heights kept. Where that would spoil more cliffs than it mends, there is a warning instead.
void dissolve_levelled_cliffs(Ground& ground, const Landform& before, std::span<const glm::ivec2> edited,
                              Report& report);

}  // namespace orogen::wc3
