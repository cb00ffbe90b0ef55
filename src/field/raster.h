// Fields as numbers at the vertices of a grid, and back.
#pragma once

#include "field/field.h"
#include "orogen/report.h"

namespace orogen {

// Row by row from the south-west. Floats, since a landscape's work needs several of these at once.
struct Raster {
  Raster() = default;
  explicit Raster(GridSize size, float value = 0) : cells(size), values(size.vertex_count(), value) {}

  [[nodiscard]] int columns() const { return cells.width + 1; }
  [[nodiscard]] int rows() const { return cells.height + 1; }
  [[nodiscard]] size_t size() const { return values.size(); }
  [[nodiscard]] size_t index(int x, int y) const { return static_cast<size_t>(y) * columns() + x; }
  [[nodiscard]] float at(int x, int y) const { return values[index(x, y)]; }
  float& at(int x, int y) { return values[index(x, y)]; }
  float operator[](size_t index) const { return values[index]; }
  float& operator[](size_t index) { return values[index]; }
  // Bilinear, and exact at a vertex. Outside, the edge repeats.
  [[nodiscard]] double between(DVec2 point) const;

  GridSize cells;
  std::vector<float> values;
};

// The field at the window's vertices, worked out on every core. With a report it shows progress, and can be cancelled.
Raster rasterized(const FieldOf<double>& field, const GridWindow& window, Report* report = nullptr);
// Infinite values become the nearest finite one, and missing ones the lowest. All 0 if none is finite.
void make_finite(Raster& raster);

// With the raster's south-west vertex at `corner`. Outside, its edge repeats.
FieldRef raster_field(Raster raster, glm::ivec2 corner = glm::ivec2(0));

// A field that is worked out at the grid's vertices around each batch, and is bilinear between them. `make` gets the
// raster of `input` over such a window with `margin` more cells all round, where the grid has them, and gives one of
// the same size. So it costs what is asked of it, however large the grid.
FieldRef windowed_field(FieldRef input, GridSize grid, int margin, std::function<Raster(const Raster&)> make);

// A bell-shaped mean with a standard deviation of half the radius, which leaves out what is off the grid or missing.
Raster blurred(const Raster& raster, double radius);
// The same of a field. Up to `widest_local_blur` it costs only what is asked of it; a wider one covers the grid at
// once.
inline constexpr double widest_local_blur = 32;
FieldRef blurred_field(FieldRef field, double radius, GridSize grid);

// Rise over run, from each vertex's neighbours.
Raster slopes_of(const Raster& heights);

}  // namespace orogen
