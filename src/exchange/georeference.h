// Turning a grid of samples so that north is up, however its file has them.
#pragma once

#include "exchange/elevation.h"

namespace orogen {

// Where samples lie, with X to the east and Y to the north.
struct Georeference {
  DVec2 first{0};      // The middle of the first sample.
  DVec2 across{1, 0};  // To the next column.
  DVec2 down{0, -1};   // To the next row.
  bool in_degrees = false;
};

// By quarter turns and mirrors; what is left of the angle is a warning. Sets `aspect` and `degrees` too.
void turn_north_up(Elevation& elevation, Georeference place, const std::string& name, Report& report);

}  // namespace orogen
