// Straight ramps: finding where one fits, and cutting it.
#pragma once

#include "games/wc3/cliffs/tiers.h"
#include "games/wc3/edit/version.h"

namespace orogen::wc3 {

inline constexpr int usual_ramp_width = 3;  // Cells.

// Its corners lie on `width + 1` lines that run downhill, and on a flank's line at either side of those. Along each
// line, step 0 is the brink and 1 and 2 are the foot; -1 and 3 are the landings.
struct Ramp {
  static constexpr int top_landing = -1;
  static constexpr int low_landing = 3;

  glm::ivec2 brink{0};   // Of the first line.
  glm::ivec2 down{0};    // One step along a line.
  glm::ivec2 across{0};  // To the next line.
  int width = usual_ramp_width;
  int low = 0;  // The layer at its foot.

  [[nodiscard]] glm::ivec2 corner(int line, int step) const { return brink + across * line + down * step; }
  // The middle of its width, so many steps down.
  [[nodiscard]] DVec2 middle(double step = 0.5) const {
    return DVec2(brink) + DVec2(across) * (width / 2.0) + DVec2(down) * step;
  }
  // The cell between a line and a step and the next of each.
  [[nodiscard]] glm::ivec2 cell(int line, int step) const {
    return glm::min(corner(line, step), corner(line + 1, step + 1));
  }
  // By a motion that takes corners to corners.
  [[nodiscard]] Ramp moved(const Motion& motion) const;
};

// How many layers of corners must change for it. Empty if it does not lie on the map.
std::optional<int> straightening_for(const Tiers& tiers, const Ramp& ramp);

struct RampWish {
  DVec2 at{0};
  int width = usual_ramp_width;
  double reach = 0;                          // Cells from there.
  Motion frame;                              // Ties are settled in this, so that copies get the same ramp.
  std::function<bool(DVec2 middle)> allows;  // May be empty.
};
// Near the point, with little straightening.
std::optional<Ramp> best_ramp(const Tiers& tiers, const RampWish& wish);
// The middle of a cell.
std::optional<DVec2> nearest_cliff(const Landform& land, DVec2 at);

// Straightens and flags. Where they overlap the order does not count. The tiers are yet to be mended.
void lay_ramps(Tiers& tiers, std::span<const Ramp> ramps);
// Fells the trees on them and on their landings.
void clear_ramps(Version& version, std::span<const Ramp> ramps, Report& report);

}  // namespace orogen::wc3
