// One pass of water over the land: what `mountains` and `erode` are both made of.
#pragma once

#include "landscape/drainage.h"

namespace orogen::landscape {

// area ^ (7 / 16). Real streams' slopes fall with about this power of the area that they drain.
inline float stream_power(float area) {
  const float root = std::sqrt(area);
  return root / std::sqrt(std::sqrt(std::sqrt(root)));
}

// The water is routed once, when this is made. Each method then changes the heights along those ways.
class Carving {
 public:
  // The heights must outlive it.
  Carving(Raster& heights, const Routing& routing);

  [[nodiscard]] bool is_outlet(size_t vertex) const { return drainage_.is_outlet(vertex); }
  // Vertices that drain through each.
  [[nodiscard]] const Raster& areas() const { return areas_; }
  // For the caller to fill in: how far a stream in balance falls in one cell at each vertex.
  Raster falls;

  // Lowers the sills that dam hollows by this share of what would drain them.
  void breach(float share);
  // Moves each stream towards its balance with the one below it. One that drains `half_area` vertices goes half the
  // way, and a larger one further, up to `most`. Whatever would be dammed fills up.
  void incise(float half_area, float most = 1);
  // Rounds the slopes between the streams, as creeping soil does.
  void creep(float share, float half_area);
  // Fills each valley with its river's silt, and banks its tributaries' up against that as fans. A river that drained
  // the whole map would lay about `thickness`.
  void lay_floors(float thickness);
  // The edge takes the height of the land inside it, so that the map looks cut out of a larger land.
  void follow_with_edge(float half_area, float lowest);
  // Makes every vertex stand a little above the one that it drains to.
  void restore_fall();

 private:
  Raster& heights_;
  Drainage drainage_;
  Raster areas_;
};

}  // namespace orogen::landscape
