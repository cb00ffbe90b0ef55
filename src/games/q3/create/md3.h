// A still model as an MD3, which editors show and q3map2 bakes into a map.
#pragma once

#include "core/bytes.h"
#include "scene/model.h"

namespace orogen::q3 {

// Once scaled, the mesh must lie within 512 units of its origin.
Bytes write_md3(const Mesh& mesh, float scale, std::string_view shader);

}  // namespace orogen::q3
