// What mirrors and portals show. As in Quake 3, it is drawn first, and the portal's own surface then keeps it.
#pragma once

#include "render/painter.h"
#include "render/target.h"

namespace orogen {

class Portals {
 public:
  // For those among `draws`, into the bound target, whose depth is left clear. Returns how many were drawn.
  size_t draw(Painter& painter, std::span<const Draw> draws, glm::ivec2 target_size);

 private:
  void draw_view(Painter& painter, const Portal& portal, glm::ivec2 target_size);

  DrawList list_;
  std::vector<const Portal*> seen_;
};

}  // namespace orogen
