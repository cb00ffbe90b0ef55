#include "games/mb/edit/edits.h"

#include "core/fail.h"
#include "games/mb/codes.h"

namespace orogen::mb {
namespace {

void edit_heights(Ground& ground, const Grid& grid, const Edit& edit, Report& report) {
  const Numbers vertices = ground.vertices_in(grid.places_of(edit.weight->support()));
  const PointList sites = vertex_sites(ground, grid, vertices);
  const Reached<double> reached = reached_by<double>(edit, sites, Mixing::gradual);
  size_t clamped = 0;
  double extreme = 0;
  for (size_t i = 0; i < reached.size(); ++i) {
    const double old = sites.z[reached.indices[i]];
    const double height = mixed(old, std::clamp(reached.values[i], -1e30, 1e30), reached.weights[i]);
    if (height == old) continue;
    const double wanted = height * grid.frame.cell_size;
    extreme = std::max(extreme, std::abs(wanted));
    clamped += std::abs(wanted) > highest_edit ? 1 : 0;
    store_height(ground, vertices[reached.indices[i]], wanted);
  }
  if (clamped > 0) {
    warn(report, "clamped", "{} vertices were clamped to {:.0f} units; heights scaled by {:.3g} would fit", clamped,
         highest_edit, 0.99 * highest_edit / extreme);
  }
}

void edit_surfaces(Ground& ground, const Grid& grid, const Edit& edit) {
  const Numbers triangles = ground.triangles_in(grid.places_of(edit.weight->support()));
  const auto reached = reached_by<SurfaceMix>(edit, triangle_sites(ground, grid, triangles), Mixing::at_half);
  const Surface* surface = nullptr;
  int32_t code = plain;
  for (size_t i = 0; i < reached.size(); ++i) {
    if (reached.values[i].strongest() != surface) {
      surface = reached.values[i].strongest();
      code = code_for(*surface);
    }
    const uint32_t triangle = triangles[reached.indices[i]];
    if (is_wet(code) || !is_wet(ground.code(triangle))) ground.set_code(triangle, code);
  }
}

}  // namespace

void store_height(Ground& ground, uint32_t vertex, double height) {
  if (std::abs(height - ground.height(vertex)) <= least_change) return;
  ground.set_height(vertex, six_decimals(std::clamp(height, -highest_edit, highest_edit)));
}

void apply_edit(Ground& ground, const Grid& grid, const Edit& edit, Report& report) {
  switch (edit.layer) {
    case Layer::height: return edit_heights(ground, grid, edit, report);
    case Layer::liquid: return edit_liquid(ground, grid, edit, report);
    case Layer::surface: return edit_surfaces(ground, grid, edit);
    default: fail(ErrorCode::unsupported, "a Mount&Blade map has no {}", to_string(edit.layer));
  }
}

}  // namespace orogen::mb
