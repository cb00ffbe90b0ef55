// An adaptive mesh from a fine one.
#pragma once

#include "games/mb/mesh.h"
#include "orogen/report.h"

namespace orogen::mb {

// Drops the vertices that are missed least, by height and by the course of coasts, banks and borders, until no more
// than `max_faces` triangles are left. The rest keep their places, and the mesh stays welded and keeps its outline.
// Throws Error(limit) if it cannot get there.
WorldMesh thinned(const WorldMesh& mesh, size_t max_faces, Report& report);

}  // namespace orogen::mb
