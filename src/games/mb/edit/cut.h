// Makes the edges of a mesh follow the edge of a zone, so that a bank is a smooth line and not the saw teeth of the
// faces that happened to be there.
#pragma once

#include "field/field.h"
#include "games/mb/ground.h"

namespace orogen::mb {

// A part of the plan, in game units.
struct Zone {
  Extents support;  // It lies within these.
  // Whether each point lies in it. A point inside a triangle comes with that one's triangle_site.
  std::function<std::vector<bool>(const PointList& places)> holds;
  // Whether the zone matters to a face of this code. Others are split only to keep the mesh welded, and do not move.
  std::function<bool(int32_t code)> cuts;
};

// Afterwards each face lies in the zone or outside it, to a twentieth of the usual edge. Faces are halved until the
// zone's edge crosses them as one straight line; a vertex near that line then slides onto it, and other crossings split
// their edges. Where the zone's edge already follows the mesh's, nothing changes. No face changes its code.
void cut_along_edge(Ground& ground, const Zone& zone);

}  // namespace orogen::mb
