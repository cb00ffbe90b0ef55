// Grids are counted in cells, and have one more vertex than cells each way. Columns run east and rows north in
// every game, and data is stored row by row from the south-west corner.
#pragma once

#include <array>
#include <cstddef>

namespace orogen {

inline constexpr int max_grid_side = 16384;  // Cells of a grid, or pixels of an image.

struct GridSize {
  int width = 0;
  int height = 0;

  [[nodiscard]] size_t vertex_count() const { return (static_cast<size_t>(width) + 1) * (height + 1); }
  bool operator==(const GridSize&) const = default;
};

// A rectangle of a grid: vertices x..x+cells.width by y..y+cells.height, so neighbours share their edge.
struct GridWindow {
  int x = 0;
  int y = 0;
  GridSize cells;
};

// Where a map's grid lies in the game's own X and Y: vertex (x, y) is at origin + x * east + y * north.
struct GridPlacement {
  std::array<double, 2> origin{};
  std::array<double, 2> east{};
  std::array<double, 2> north{};
  double cell_size = 1;  // Game units in one cell of height.
};

}  // namespace orogen
