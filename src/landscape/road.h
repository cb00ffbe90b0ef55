// The least-cost way between two places, after Galin and others 2010.
#pragma once

#include "landscape/course.h"
#include "landscape/land.h"

namespace orogen::landscape {

struct RoadOptions {
  DVec2 from{0};
  DVec2 to{0};
  double half_width = 1.5;
  double grade = 0.3;  // Rise over run, at most.
  // How far under the water it crosses: wading depth for a ford, and 0 for a bridge.
  double ford_depth = 0;
  // Whether it may go straight from one vertex to another nearby. Empty allows all.
  std::function<bool(glm::ivec2 from, glm::ivec2 to)> can_pass;
};

struct Road {
  Course course;        // Empty if there is no way.
  DVec2 stopped_at{0};  // Then the place nearest to the goal that can be reached.
};

Road find_road(const Land& land, const RoadOptions& options, Report& report);

// How far past its edge a road's cuttings and embankments reach.
inline constexpr double earthworks_reach = 6;

// The ground at a point that was `height`, once the road is built.
double ground_beside_road(const Beside& road, double height);

}  // namespace orogen::landscape
