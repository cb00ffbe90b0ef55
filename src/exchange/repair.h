// Mending the usual faults of elevation data.
#pragma once

#include <functional>

#include "exchange/elevation.h"

namespace orogen {

// Makes voids of a value such as -9999 that lies far from all the others, and returns those values.
std::vector<float> void_stray_marks(Elevation& elevation);

// How little the samples look like land: near 0 for smooth ground, and about 2.5 for noise. Scale does not count.
double roughness(int width, int height, const std::function<double(size_t index)>& sample);

// Gives every sample that is not finite a value that blends with its surroundings, and returns how many there were.
size_t fill_voids(Elevation& elevation);

// Turns the stairs of coarse levels into slopes. No sample moves by more than half a step, so cliffs stay.
void smooth_terraces(Elevation& elevation);

}  // namespace orogen
