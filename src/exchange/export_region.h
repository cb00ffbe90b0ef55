// One region of a scene as flat meshes, still in the game's units.
#pragma once

#include "exchange/flatten.h"
#include "scene/scene.h"

namespace orogen {

struct RegionSettings {
  std::optional<Box> clip;
  std::optional<float> max_error;
  int bake_side = 2048;  // Pixels.
};

struct ExportedRegion {
  std::vector<FlatMesh> ground;  // With baked textures.
  std::vector<FlatMesh> solid;
  std::vector<FlatMesh> movers;
  std::vector<FlatMesh> liquid;
  std::vector<Instance> objects;  // Those whose origin is within the clip, still to be flattened.
};

ExportedRegion export_region(const Region& region, const std::string& name, const RegionSettings& settings,
                             Flattener& flattener);

}  // namespace orogen
