// Turns relief into cliff layers.
#pragma once

#include "games/wc3/edit/version.h"

namespace orogen::wc3 {

struct Terracing {
  std::vector<glm::ivec2> corners;  // Where it acts.
  std::optional<int> levels;        // By default about one for each cell of relief, and three at least.
  std::vector<Motion> copies;       // A ramp is cut on every copy that has the same cliff.
};

// Water keeps its shores and depths, and ramps join what could be walked between before. Returns false, and does
// nothing, where there is no relief to turn.
bool terrace(Version& version, const Terracing& terracing, Report& report);

}  // namespace orogen::wc3
