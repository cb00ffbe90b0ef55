#include "terrain/resample.h"

#include "core/math.h"
#include "support/support.h"

namespace orogen {
namespace {

TerrainSourceRef striped_ramp(GridSize cells, float stripes) {
  Terrain terrain(cells);
  for (int y = 0; y <= cells.height; ++y) {
    for (int x = 0; x <= cells.width; ++x)
      terrain.heights[terrain.index(x, y)] = static_cast<float>(x + 2 * y) + (x % 2 == 0 ? stripes : -stripes);
  }
  return source_of(std::move(terrain));
}

TEST(Resample, KeepsASlopeUpToItsEdges) {
  Report report;
  for (const GridSize cells : {GridSize{37, 20}, GridSize{700, 333}}) {
    const Terrain result = resampled(striped_ramp({300, 150}, 0), {0, 0, {300, 150}}, cells)->sample_all(report);
    for (int x = 0; x <= cells.width; ++x)
      EXPECT_NEAR(result.heights[result.index(x, cells.height)], 300.0 * x / cells.width + 300, 0.05);
  }
}

TEST(Resample, FiltersWhatIsTooFineForTheNewGrid) {
  Report report;
  const Terrain result = resampled(striped_ramp({256, 8}, 10), {0, 0, {256, 8}}, {32, 8})->sample_all(report);
  for (int x = 1; x < 32; ++x) EXPECT_NEAR(result.heights[x], 8 * x, 1e-3);
}

TEST(Resample, NeighbouringWindowsShareTheirEdge) {
  Report report;
  const TerrainSourceRef source = striped_ramp({300, 40}, 3);
  const Terrain west = resampled(source, {0, 0, {150, 40}}, {20, 9})->sample_all(report);
  const Terrain east = resampled(source, {150, 0, {150, 40}}, {20, 9})->sample_all(report);
  for (int y = 0; y <= 9; ++y) EXPECT_EQ(west.heights[west.index(20, y)], east.heights[east.index(0, y)]);
}

}  // namespace
}  // namespace orogen
