// Working from a coarse grid to ever finer ones, which is how large valleys come before small.
#pragma once

#include "landscape/drainage.h"

namespace orogen::landscape {

// Grids of the same shape, each about twice the last, from a longer side of `coarsest` cells up to `cells` itself.
// All but the last are the same whatever the size, so that a finer grid only adds to what a coarser one has.
std::vector<GridSize> pyramid_levels(GridSize cells, int coarsest);

// A fine grid has only gullies left to settle, and costs the most.
inline int passes_on(GridSize cells) { return std::max(cells.width, cells.height) <= 400 ? 5 : 3; }

// Tells a report how far the work on a pyramid has come, going by its vertices; and so lets it be cancelled.
class PyramidProgress {
 public:
  PyramidProgress(std::string_view task, std::span<const GridSize> levels, Report& report);
  // One of the `passes` on that level is done.
  void finish_pass(size_t level, int passes);

 private:
  std::string_view task_;
  std::span<const GridSize> levels_;
  Report& report_;
  double total_ = 0;
  double done_ = 0;
};

// On another grid with the same corners: the mean around each vertex when shrinking, a cubic spline when growing.
Raster regridded(const Raster& raster, GridSize cells);
// A number from -1 to 1 at each vertex, which depends on the grid's size too.
Raster white_noise(GridSize cells, uint32_t seed);
// Smooth noise of about that range, whose hills are `width` cells across.
Raster smooth_noise(GridSize cells, int width, uint32_t seed);
// With each vertex read from up to about `reach` cells away, smoothly, so that nothing follows the coarser grid.
Raster warped(const Raster& raster, float reach, uint32_t seed);

// Calls visit(index) for each vertex, on several threads.
template <class Visit>
void for_each_vertex(const Raster& raster, const Visit& visit) {
  for_each_band(raster.rows(), [&](int first, int end) {
    for (size_t i = raster.index(0, first), last = raster.index(0, end); i < last; ++i) visit(i);
  });
}

// The 1-2-1 mean of each vertex and its neighbours. Past the edge, the land goes on as a mirror image.
Raster softened(const Raster& raster);

inline uint32_t folded(uint64_t seed) { return hash(static_cast<int>(seed), static_cast<int>(seed >> 32), 77); }

}  // namespace orogen::landscape
