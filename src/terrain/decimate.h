// Thins out any ground mesh, with its holes and cliffs, to a stated vertical error.
#pragma once

#include <span>
#include <vector>

#include "core/math.h"

namespace orogen {

// The mesh must be welded. No vertex ends up more than `max_error` above or below the result. Those on an open edge
// stay, so that the mesh still meets its neighbours, and so do those of faces that do not look up.
std::vector<uint32_t> decimate(std::span<const Vec3> positions, std::span<const uint32_t> indices, float max_error);

}  // namespace orogen
