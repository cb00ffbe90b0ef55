// Finds the face under a point.
#pragma once

#include <optional>

#include "games/mb/mesh.h"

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
  // A tree of boxes, stored depth first.
  struct Node {
    DVec2 low;
    DVec2 high;
    uint32_t first;  // In order_.
    uint32_t count;
    uint32_t next;  // The first node that is no descendant.
  };

  void build(uint32_t first, uint32_t count, const std::vector<Vec2>& middles);

  const WorldMesh& mesh_;
  std::vector<Triangle> triangles_;
  std::vector<uint32_t> order_;
  std::vector<Node> nodes_;
};

}  // namespace orogen::mb
