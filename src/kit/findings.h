// What every game's `check` shares.
#pragma once

#include <vector>

#include "core/math.h"
#include "orogen/results.h"

namespace orogen {

inline Point point_of(const DVec3& at) { return {at.x, at.y, at.z}; }

// The last one that is kept says how many more there are.
std::vector<Finding> first_of_each_code(std::vector<Finding> findings, size_t most);

}  // namespace orogen
