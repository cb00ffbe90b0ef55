#include "games/q3/create/brushes.h"

#include <bit>

namespace orogen::q3 {
namespace {

// The distance is worked out from the rounded normal, so that the plane passes through the point even far from the
// origin.
Plane plane_through(const DVec3& point, const DVec3& direction) {
  const Vec3 normal(glm::normalize(direction));
  return {normal, static_cast<float>(glm::dot(DVec3(normal), point))};
}

}  // namespace

int32_t BrushWriter::plane(const Plane& plane) {
  const Plane tidy{plane.normal + 0.0F, plane.distance + 0.0F};  // No negative zeros.
  const auto [entry, is_new] = planes_.try_emplace(std::bit_cast<PlaneBits>(tidy), bsp_.planes.size());
  if (is_new) bsp_.planes.push_back(tidy);
  return entry->second;
}

void BrushWriter::add_brush(const Box& box, int32_t shader, std::span<const Plane> more) {
  const auto first = static_cast<int32_t>(bsp_.brush_sides.size());
  for (int axis = 0; axis < 3; ++axis) {
    Vec3 normal(0);
    normal[axis] = 1;
    bsp_.brush_sides.push_back({plane({-normal, -box.min[axis]}), shader});
    bsp_.brush_sides.push_back({plane({normal, box.max[axis]}), shader});
  }
  for (const Plane& cut : more) {
    const auto faces_the_same_way = [&](const BrushSide& side) {
      return glm::distance(bsp_.planes[side.plane].normal, cut.normal) < 1e-6F;
    };
    if (std::ranges::none_of(std::span(bsp_.brush_sides).subspan(first), faces_the_same_way))
      bsp_.brush_sides.push_back({plane(cut), shader});
  }
  bsp_.brushes.push_back({{first, static_cast<int32_t>(bsp_.brush_sides.size()) - first}, shader});
}

// The engine moves a box by pushing each side outwards. That is exact only if every edge also has the bevels along
// which the box would slide; without them a player floats over ridges and trips on level ground.
void BrushWriter::add_column(std::span<const Vec3> top, float bottom, int32_t shader) {
  Box box;
  for (const Vec3& corner : top) box.add(corner);
  box.min.z = bottom;
  std::vector<Plane> cuts{plane_through(top[0], glm::cross(DVec3(top[1] - top[0]), DVec3(top[2] - top[0])))};
  for (size_t i = 0; i < top.size(); ++i) {
    const DVec3 edge = DVec3(top[(i + 1) % top.size()]) - DVec3(top[i]);
    cuts.push_back(plane_through(top[i], {edge.y, -edge.x, 0}));
    for (const DVec3& axis : {DVec3(1, 0, 0), DVec3(0, 1, 0)}) {
      const DVec3 across = glm::cross(edge, axis);
      if (across.z == 0) continue;
      const DVec3 upward = across.z > 0 ? across : -across;
      const auto lies_under = [&](const Vec3& corner) {
        return glm::dot(upward, DVec3(corner) - DVec3(top[i])) <= 1e-6;
      };
      if (std::ranges::all_of(top, lies_under)) cuts.push_back(plane_through(top[i], upward));
    }
  }
  add_brush(box, shader, cuts);
}

void BrushWriter::add_liquids(const CellBlock& block, const Land& land, Look& look) {
  const auto fill = [&](const CellBlock& cells, const Pool& pool) {
    add_brush({{land.to_world(cells.min), land.bounds().min.z}, {land.to_world(cells.max), pool.level}},
              look.liquid(pool.kind));
  };
  Pool common;
  for_each_cell(block, [&](GridPoint cell) {
    if (common.kind == LiquidKind::none) common = land.pool(cell);
  });
  if (common.kind == LiquidKind::none) return;
  bool one_pool = true;
  for_each_cell(block, [&](GridPoint cell) {
    const Pool pool = land.pool(cell);
    one_pool = one_pool && (pool == common || (pool.kind == LiquidKind::none && land.lowest_in(cell) >= common.level));
  });
  if (one_pool) return fill(block, common);
  for_each_cell(block, [&](GridPoint cell) {
    if (const Pool pool = land.pool(cell); pool.kind != LiquidKind::none) fill({cell, cell + 1}, pool);
  });
}

void BrushWriter::add_prop(const Prop& prop, const Land& land, Look& look) {
  const Vec2 middle(prop.foot);
  std::vector<Plane> bevels;
  for (const DVec3& way : {DVec3(1, 1, 0), DVec3(-1, 1, 0), DVec3(-1, -1, 0), DVec3(1, -1, 0)})
    bevels.push_back(plane_through(DVec3(prop.foot) + glm::normalize(way) * double{prop.solid_radius}, way));
  const float bottom = std::max(prop.foot.z - 2 * prop.solid_radius, land.bounds().min.z);
  add_brush({{middle - prop.solid_radius, bottom}, {middle + prop.solid_radius, prop.foot.z + prop.solid_height}},
            look.obstacle(), bevels);
}

void BrushWriter::add_block(const CellBlock& block, const Land& land, Look& look) {
  const float bottom = land.bounds().min.z;
  for_each_cell(block, [&](GridPoint cell) {
    const int32_t shader = look.ground(land.surface(cell), land.surface(cell));
    std::array<Vec3, 4> quad{};
    for (size_t i = 0; i < 4; ++i) quad[i] = land.position(cell + cell_corners[i]);
    if (quad[0].z + quad[2].z == quad[1].z + quad[3].z) return add_column(quad, bottom, shader);
    for (const auto& [a, b, c] : land.triangles(cell))
      add_column(std::array{land.position(a), land.position(b), land.position(c)}, bottom, shader);
  });
  add_liquids(block, land, look);
}

}  // namespace orogen::q3
