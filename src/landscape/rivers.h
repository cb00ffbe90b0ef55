// Where a land's largest rivers run, and the lakes on their way.
#pragma once

#include "landscape/course.h"
#include "landscape/land.h"

namespace orogen::landscape {

struct RiverOptions {
  int count = 3;
  double scale = 1;  // Multiplies the widths.
  uint32_t seed = 0;
  // The copies that a symmetry makes, the identity first. Each river is laid on all, and counts once.
  std::vector<Motion> copies{Motion()};
};

struct Rivers {
  int count = 0;  // That were found.
  // Each from its source down to its mouth, or to the larger one that it joins. No level ever climbs along one.
  std::vector<Course> courses;
  // The level of the standing water at each vertex: a lake on a river's way, or the sea. NaN elsewhere.
  Raster standing;
  std::vector<uint8_t> sea;
};

Rivers find_rivers(const Land& land, const RiverOptions& options);

// How far past its edge a river shapes the ground.
inline constexpr double valley_reach = 7;

// The ground at a point that was `height`, once the rivers have cut their beds and valleys. Their banks stand above
// the water, unless the point lies in a lake or the sea.
double ground_beside_rivers(const CourseIndex& rivers, DVec2 point, double height, bool in_standing_water);

}  // namespace orogen::landscape
