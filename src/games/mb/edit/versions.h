// Comparing, joining and turning whole meshes.
#pragma once

#include "field/motion.h"
#include "games/mb/formats/module.h"
#include "games/mb/ground.h"
#include "map/map.h"

namespace orogen::mb {

// Where the two differ, in game units. For two versions of one mesh it costs what differs.
Extents changed_places(const Ground& ground, const Ground& other);

// A point or the mesh after a motion in game units. They are rounded so that undoing it gives the same numbers back.
DVec2 moved_exactly(DVec2 place, const Motion& motion);
Ground moved_ground(const Ground& ground, const Motion& motion);
Module moved_module(Module module, const Motion& motion);

// `ours`, with its faces cut as `theirs` cut those of `base`. Where both cut the same faces differently, ours stay and
// the place is added to `clashes`. Elsewhere, heights and codes are left to a merge of the layers.
Ground merged_faces(const Ground& base, const Ground& ours, const Ground& theirs, Extents& clashes);
// `ours`, with what `theirs` changed in `base` besides the places of parties. The files that both changed in different
// ways stay, and their names are added to `clashes`.
Module merged_module(const Module& base, Module ours, const Module& theirs, std::vector<std::string>& clashes);

// The changes that the vertices and faces of `now` show against those in the same places of `old`.
void find_site_changes(const Ground& old, const Ground& now, const FineChangeSink& found);

}  // namespace orogen::mb
