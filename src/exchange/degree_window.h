// A window in degrees of latitude and longitude, cut from one elevation file or several.
#pragma once

#include "exchange/elevation.h"

namespace orogen {

// X is longitude and Y latitude; a window may cross the date line, as from 170 to 190. Its samples are as fine as the
// finest file's, up to about `most_samples` a side. What no file covers is at sea level, with a warning, since sets of
// tiles leave the open sea out. The files are read one at a time, and later ones win.
Elevation read_degree_window(std::span<const Path> files, const std::optional<Area>& window, int most_samples,
                             Report& report, SampleType type = SampleType::guess);

}  // namespace orogen
