#include "games/mb/edit/sites.h"

#include <map>

#include "core/fail.h"
#include "games/mb/codes.h"

namespace orogen::mb {
namespace {

// In game units, for going to cells and back.
constexpr double same_place = 5e-7;

// The height of a vertex that lies at the point: the one that is named, else the nearest in height.
std::optional<double> twin_height(const Ground& ground, const Grid& grid, const Points& points, size_t index) {
  const DVec2 place = grid.frame.to_world(points[index]);
  if (!points.sites.empty() && points.sites[index] < ground.vertex_count()) {
    const auto vertex = static_cast<uint32_t>(points.sites[index]);
    if (glm::distance(grid.cell_of(ground.place(vertex)), points[index]) * grid.frame.cell_size < same_place)
      return ground.height(vertex);
  }
  if (points.z.empty()) return std::nullopt;
  const double near = points.z[index] * grid.frame.cell_size;
  std::optional<double> best;
  for (const uint32_t vertex : ground.vertices_in({{place, place}})) {
    if (!best || std::abs(ground.height(vertex) - near) < std::abs(*best - near)) best = ground.height(vertex);
  }
  return best;
}

std::optional<uint32_t> named_triangle(const Ground& ground, const Points& points, size_t index) {
  const uint64_t site = points.sites.empty() ? 0 : points.sites[index];
  const auto triangle = static_cast<uint32_t>(site);
  return site == triangle_site(triangle) && triangle < ground.triangle_count() ? std::optional(triangle) : std::nullopt;
}

// That of a vertex at the point; else of the triangle that is named, if it lies there; else of the topmost.
double height_under(const Ground& ground, const Grid& grid, const Points& points, size_t index) {
  if (const std::optional<double> twin = twin_height(ground, grid, points, index)) return *twin;
  const DVec2 place = grid.frame.to_world(points[index]);
  const std::optional<uint32_t> named = named_triangle(ground, points, index);
  std::optional<GroundHit> hit = named ? ground.on(*named, place) : std::nullopt;
  if (!hit) hit = ground.at(place);
  if (!hit) return no_number;
  for (const DVec3& corner : ground.points(hit->triangle)) {
    if (glm::distance(DVec2(corner), place) < same_place) return corner.z;
  }
  return hit->height;
}

// The triangle that is named, if it lies at the point; else the topmost.
std::optional<GroundHit> face_under(const Ground& ground, const Grid& grid, const Points& points, size_t index) {
  const DVec2 place = grid.frame.to_world(points[index]);
  if (const std::optional<uint32_t> named = named_triangle(ground, points, index)) {
    const DVec3 middle = ground.middle(*named);
    if (glm::distance(DVec2(middle), place) < same_place) return GroundHit{*named, ground.code(*named), middle.z};
    if (const std::optional<GroundHit> hit = ground.on(*named, place)) return hit;
  }
  return ground.at(place);
}

void read_surfaces(const Ground& ground, const Grid& grid, const Points& points, std::span<SurfaceMix> out) {
  std::map<int32_t, const Surface*> known;
  for (size_t i = 0; i < out.size(); ++i) {
    const std::optional<GroundHit> hit = face_under(ground, grid, points, i);
    out[i] = {};
    if (!hit) continue;
    const Surface*& surface = known[hit->code];
    if (surface == nullptr) surface = interned(surface_of(hit->code));
    out[i] = SurfaceMix(surface);
  }
}

void read_liquids(const Ground& ground, const Grid& grid, const Points& points, std::span<LiquidFill> out) {
  for (size_t i = 0; i < out.size(); ++i) {
    const std::optional<GroundHit> hit = face_under(ground, grid, points, i);
    out[i] = hit ? LiquidFill::dry() : LiquidFill();
    if (!hit || !is_wet(hit->code)) continue;
    const LiquidKind kind = is_sea(hit->code) ? LiquidKind::ocean : LiquidKind::water;
    out[i] = {true, kind, hit->height / grid.frame.cell_size, variety_of(hit->code)};
  }
}

}  // namespace

Grid::Grid(const Extent& plan, double cell_size) {
  const DVec2 extent = glm::max(plan.size(), 1e-6);
  cells = {floor_within(extent.x / cell_size + 0.5, 1, max_grid_side),
           floor_within(extent.y / cell_size + 0.5, 1, max_grid_side)};
  frame = {plan.low, {extent.x / cells.width, 0}, {0, extent.y / cells.height}, cell_size};
}

DVec2 Grid::cell_of(DVec2 place) const {
  const DVec2 exact = frame.to_cell(place);
  const DVec2 whole = glm::round(exact);
  return glm::mix(exact, whole, glm::lessThan(glm::abs(exact - whole), DVec2(1e-7)));
}

Extents Grid::places_of(const Extents& extents) const {
  Extents places;
  for (const Extent& extent : extents) {
    const Extent part = extent.within(Extent::of(cells).grown(1));
    if (!part.empty()) places.push_back({frame.to_world(part.low), frame.to_world(part.high)});
  }
  return places;
}

PointList vertex_sites(const Ground& ground, const Grid& grid, std::span<const uint32_t> vertices) {
  PointList sites;
  for (std::vector<double>* list : {&sites.x, &sites.y, &sites.z}) list->reserve(vertices.size());
  sites.sites.assign(vertices.begin(), vertices.end());
  for (const uint32_t vertex : vertices) {
    sites.add(grid.cell_of(ground.place(vertex)));
    sites.z.push_back(ground.height(vertex) / grid.frame.cell_size);
  }
  return sites;
}

PointList triangle_sites(const Ground& ground, const Grid& grid, std::span<const uint32_t> triangles) {
  PointList sites;
  for (const uint32_t triangle : triangles) {
    const DVec3 middle = ground.middle(triangle);
    sites.add(grid.cell_of(middle));
    sites.z.push_back(middle.z / grid.frame.cell_size);
    sites.sites.push_back(triangle_site(triangle));
  }
  return sites;
}

LayerField read_layer(const Ground& ground, const Grid& grid, Layer layer) {
  switch (layer) {
    case Layer::height:
      return make_field<double>([ground, grid](const Points& points, std::span<double> out) {
        for (size_t i = 0; i < out.size(); ++i) out[i] = height_under(ground, grid, points, i) / grid.frame.cell_size;
      });
    case Layer::surface: return make_field<SurfaceMix>(std::bind_front(read_surfaces, ground, grid));
    case Layer::liquid: return make_field<LiquidFill>(std::bind_front(read_liquids, ground, grid));
    default: fail(ErrorCode::unsupported, "a Mount&Blade map has no {}", to_string(layer));
  }
}

}  // namespace orogen::mb
