// Straight-line distances on a grid.
#pragma once

#include "field/raster.h"

namespace orogen::landscape {

// Cells from each vertex to the nearest one that is marked by a number other than 0. Where none is, it is the grid's
// width plus its height, which is further than any.
Raster distances(const Raster& marks);

}  // namespace orogen::landscape
