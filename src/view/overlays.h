// Works out what r_overlay shows of a map.
#pragma once

#include "map/map.h"
#include "render/overlay.h"

namespace orogen {

// Keeps the last overlay until the map, the name or, on a continent, the camera's neighbourhood changes.
class Overlays {
 public:
  // Null for "none". The map may be null, and then only slope and height show anything.
  const Overlay* find(std::string_view name, const MapRef& map, const SceneInfo& scene, const Vec3& eye,
                      Report& report);

 private:
  Overlay overlay_;
  MapRef map_;
  Extent cells_;
};

}  // namespace orogen
