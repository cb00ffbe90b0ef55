// What each of the common verbs does. The table that names them is in verbs.cpp.
#pragma once

#include "edit/verb.h"

namespace orogen::verbs {

// layer_verbs.cpp
MapRef height(StepCall& call);
MapRef raise(StepCall& call);
MapRef smooth(StepCall& call);
MapRef paint(StepCall& call);
MapRef water(StepCall& call);
MapRef hole(StepCall& call);
MapRef tint(StepCall& call);
MapRef area(StepCall& call);
MapRef blight(StepCall& call);

// landscape_verbs.cpp
MapRef erode(StepCall& call);
MapRef biomes(StepCall& call);

// course_verbs.cpp
MapRef rivers(StepCall& call);
MapRef road(StepCall& call);

// object_verbs.cpp
MapRef place(StepCall& call);
MapRef move(StepCall& call);
MapRef remove(StepCall& call);
MapRef scatter(StepCall& call);

// map_verbs.cpp
MapRef seed(StepCall& call);
MapRef symmetry(StepCall& call);
MapRef mirror(StepCall& call);
MapRef turn(StepCall& call);
MapRef resize(StepCall& call);

// copy_verbs.cpp
MapRef paste(StepCall& call);
MapRef symmetrize(StepCall& call);

}  // namespace orogen::verbs
