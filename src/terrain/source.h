// Terrain that is read a window at a time, since a continent does not fit in memory.
#pragma once

#include <memory>

#include "orogen/report.h"
#include "orogen/terrain.h"

namespace orogen {

class TerrainSource {
 public:
  virtual ~TerrainSource() = default;

  [[nodiscard]] virtual GridSize cells() const = 0;
  // The window lies within the grid. A vertex has the same values in every window that holds it, though each result
  // has a palette of its own. Safe on any thread.
  [[nodiscard]] virtual Terrain sample(const GridWindow& window, Report& report) const = 0;

  [[nodiscard]] Terrain sample_all(Report& report) const { return sample({0, 0, cells()}, report); }
  // The window may reach outside the grid, where the edge repeats. For normals and filters that need neighbours.
  [[nodiscard]] Terrain sample_padded(const GridWindow& window, Report& report) const;
};
using TerrainSourceRef = std::shared_ptr<const TerrainSource>;

TerrainSourceRef source_of(Terrain terrain);

// A copy of a window; outside the terrain its edge repeats.
Terrain window_of(const Terrain& terrain, const GridWindow& window);

// Bilinear, at a point given in cells; outside the terrain its edge repeats.
float height_at(const Terrain& terrain, double x, double y);
// Rise over run at a vertex, from its neighbours.
float slope_at(const Terrain& terrain, int x, int y);

}  // namespace orogen
