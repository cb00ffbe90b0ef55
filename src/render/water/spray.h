// Droplets, and the plain discs of splashes on liquids that keep their own material, from one pooled mesh.
#pragma once

#include "render/painter.h"
#include "scene/water/simulation.h"

namespace orogen::water {

class Spray {
 public:
  // With `all_discs`, every splash gets a disc, since no engine water shows its ripple.
  void draw(Painter& painter, const Simulation& simulation, bool all_discs, float brightness);

 private:
  GlObject<GlKind::vertex_array> layout_;
  GlObject<GlKind::buffer> buffer_;
  const Program* program_ = nullptr;
};

}  // namespace orogen::water
