// Finds the face under a point.
#pragma once

#include <optional>

#include "games/mb/mesh.h"
#include "terrain/footprints.h"

namespace orogen::mb {

struct GroundHit {
  size_t triangle = 0;
  int32_t code = 0;
  double height = 0;
};

// Keeps a reference to the mesh.
class Ground {
 public:
  explicit Ground(const WorldMesh& mesh);

  [[nodiscard]] const WorldMesh& mesh() const { return mesh_; }
  [[nodiscard]] const std::vector<Triangle>& triangles() const { return triangles_; }
  // The highest that is not above `ceiling`; faces may overlap. A point on the outline is on the map.
  [[nodiscard]] std::optional<GroundHit> at(DVec2 point, double ceiling = INFINITY) const;

 private:
  const WorldMesh& mesh_;
  std::vector<Triangle> triangles_;
  FootprintIndex index_;
};

}  // namespace orogen::mb
