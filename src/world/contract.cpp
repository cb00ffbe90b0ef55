#include "world/contract.h"

#include <algorithm>
#include <cmath>

namespace orogen {
namespace {

void check_number(std::string_view name, std::optional<double> value) {
  if (value && !(std::abs(*value) < 1e30)) fail(ErrorCode::bad_argument, "{} cannot be {}", name, *value);
}

void check_cell_size(std::optional<double> size) {
  check_number("--cell-size", size);
  if (size && *size <= 0) fail(ErrorCode::bad_argument, "--cell-size must be above 0");
}

}  // namespace

void check_options(const OpenOptions& options) { check_cell_size(options.cell_size); }

void check_options(const ShapeOptions& options) {
  check_options(EditOptions{options.z_scale, options.seed, options.region, options.input_size});
  check_cell_size(options.cell_size);
  check_number("--sea-level", options.sea_level);
  check_number("--max-error", options.max_error);
  if (options.max_error && *options.max_error < 0) fail(ErrorCode::bad_argument, "--max-error cannot be negative");
}

void check_options(const EditOptions& options) {
  check_number("--z-scale", options.z_scale);
  const Area region = options.region.value_or(Area());
  for (const double corner : {region.x0, region.y0, region.x1, region.y1}) check_number("--region", corner);
  if (const auto size = options.input_size; size && std::min(size->width, size->height) < 1)
    fail(ErrorCode::bad_argument, "--input-size cannot be {}x{}", size->width, size->height);
}

void check_options(const RenderOptions& options) {
  if (std::max(options.width, options.height) > max_grid_side) {
    fail(ErrorCode::limit, "a picture of {}x{} is past the limit of {} pixels a side", options.width, options.height,
         max_grid_side);
  }
  if (std::min(options.width, options.height) < 1) fail(ErrorCode::bad_argument, "a picture needs at least 1x1 pixels");
  if (options.frames < 1) fail(ErrorCode::bad_argument, "--frames must be at least 1");
  const auto eye = options.view.eye.value_or(std::array<double, 3>{});
  for (const double coordinate : eye) check_number("--eye", coordinate);
  check_number("--yaw", options.view.yaw);
  check_number("--pitch", options.view.pitch);
  check_number("--time", options.time);
  if (const auto fov = options.view.fov; fov && !(*fov > 0 && *fov < 180))
    fail(ErrorCode::bad_argument, "--fov must lie between 0 and 180 degrees, and is {}", *fov);
}

void check_terrain(const Terrain& terrain) {
  const auto [least, most] = std::minmax(terrain.cells.width, terrain.cells.height);
  if (least < 1 || most > max_grid_side)
    fail(ErrorCode::bad_argument, "a terrain has 1 to {} cells a side, not {}", max_grid_side,
         least < 1 ? least : most);
  const size_t count = terrain.cells.vertex_count();
  for (const size_t size : {terrain.heights.size(), terrain.surfaces.size(), terrain.liquids.size(),
                            terrain.liquid_heights.size(), terrain.holes.size()}) {
    if (size != count) fail(ErrorCode::bad_argument, "a terrain of {} vertices has a layer of {}", count, size);
  }
  for (size_t i = 0; i < count; ++i) {
    const bool finite = std::isfinite(terrain.heights[i]) && std::isfinite(terrain.liquid_heights[i]);
    if (finite && terrain.surfaces[i] < terrain.palette.size()) continue;
    const size_t columns = terrain.cells.width + 1;
    fail(ErrorCode::bad_argument, "the terrain's vertex {},{} has {}", i % columns, i / columns,
         finite ? "a surface that is not in the palette" : "a height that is not finite");
  }
}

}  // namespace orogen
