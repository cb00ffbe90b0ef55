#include "games/wow/solids.h"

#include "games/wow/edit/models.h"
#include "games/wow/edit/objects.h"

namespace orogen::wow {
namespace {

struct Foothold {
  double drop = infinity;  // Yards below the start of the line.
  Vec3 normal{0};          // In the model's axes.
};

bool line_meets(const Box& box, const DVec3& from, const DVec3& along) {
  const DVec3 inverse = 1.0 / glm::mix(along, DVec3(1e-30), glm::equal(along, DVec3(0)));
  const DVec3 first = (DVec3(box.min) - 1e-3 - from) * inverse;
  const DVec3 second = (DVec3(box.max) + 1e-3 - from) * inverse;
  const DVec3 enter = glm::min(first, second);
  const DVec3 leave = glm::max(first, second);
  return std::max({enter.x, enter.y, enter.z, 0.0}) <= std::min({leave.x, leave.y, leave.z});
}

// Only the side of a face that is drawn bears anyone.
void try_batch(const Mesh& mesh, const Shape::Batch& batch, const DVec3& from, const DVec3& along, Foothold& best) {
  constexpr double slack = 1e-6;
  for (uint32_t i = batch.indices.first; i < batch.indices.first + batch.indices.count; i += 3) {
    const DVec3 a(mesh.positions[mesh.indices[i]]);
    const DVec3 ab = DVec3(mesh.positions[mesh.indices[i + 1]]) - a;
    const DVec3 ac = DVec3(mesh.positions[mesh.indices[i + 2]]) - a;
    const DVec3 across = glm::cross(along, ac);
    const double facing = glm::dot(ab, across);
    if (facing == 0 || (facing < 0 && !batch.coating.two_sided)) continue;
    const DVec3 side = glm::cross(from - a, ab);
    const double u = glm::dot(from - a, across) / facing;
    const double v = glm::dot(along, side) / facing;
    const double drop = glm::dot(ac, side) / facing;
    if (u >= -slack && v >= -slack && u + v <= 1 + slack && drop >= -1e-3 && drop < best.drop)
      best = {drop, glm::cross(ab, ac)};
  }
}

bool may_lie_over(const Placement& placement, DVec2 at) {
  constexpr double doodad_span = 80;  // Yards from the origin at scale 1: half of a very long bridge.
  if (placement.building) return placement.reach().contains(to_cells(at));
  return glm::distance(DVec2(placement.position()), at) <= doodad_span * placement.size();
}

}  // namespace

Box placed_bounds(const Shape& shape, const Placement& placement) {
  const Mat4 transform = placement.transform();
  const glm::mat3 turn(transform);
  Box box;
  for (const Vec3& position : shape.mesh.positions) box.add(turn * position);
  const Box placed{box.min + Vec3(transform[3]), box.max + Vec3(transform[3])};
  return is_absurd(placed.min) || is_absurd(placed.max) ? Box() : placed;
}

void measure(const Continent& continent, Object& object) {
  const ShapeRef shape = continent.edition().shapes().find(object.name);
  if (!shape && (!object.bounds || continent.edition().lacks_all_models())) return;
  const Box box = shape ? placed_bounds(*shape, *placement_in(object)) : Box();
  object.bounds.reset();
  if (!box.empty()) object.bounds = {{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}};
}

void stand_on_models(const Continent& continent, DVec2 at, double below_z, Probe& probe) {
  constexpr float steepest_normal = 0.643F;  // 50 degrees.
  const TileId id = tile_at(to_cells(at));
  const TileRef tile = continent.edition().tile(id, Detail::inventory);
  if (!tile) return;
  std::vector<Placement> near;
  std::ranges::copy_if(tile->placements, std::back_inserter(near),
                       [&](const Placement& placement) { return may_lie_over(placement, at); });
  const double top = std::min(below_z, 2 * height_limit);
  for (const Listed& listed : listing_of(continent, id, near)) {
    const Placement& placement = listed.placement;
    const ShapeRef shape = may_lie_over(placement, at) ? continent.edition().shapes().find(placement.model) : nullptr;
    if (!shape || shape->bounds.empty()) continue;
    const glm::dmat4 to_model = glm::inverse(glm::dmat4(placement.transform()));
    const DVec3 from(to_model * glm::dvec4(at, top, 1));
    const DVec3 along(-to_model[2]);
    if (!line_meets(shape->bounds, from, along)) continue;
    for (const Shape::Batch& batch : shape->batches) {
      const Coating& coating = batch.coating;
      const bool is_leaves = !placement.building && coating.blending == Coating::Blending::cut_out && coating.two_sided;
      if (!coating.is_solid() || is_leaves || coating.color.a == 0 || !line_meets(batch.bounds, from, along)) continue;
      Foothold hold;
      try_batch(shape->mesh, batch, from, along, hold);
      const double height = top - hold.drop;
      if (!std::isfinite(height) || probe.height >= height) continue;
      probe.height = height;
      probe.hole = false;
      probe.surface = coating.texture.empty() ? placement.model : coating.texture;
      probe.walkable = std::abs(glm::dot(glm::normalize(hold.normal), Vec3(glm::normalize(along)))) >= steepest_normal;
      if (probe.liquid && probe.liquid->height < height) probe.liquid.reset();
    }
  }
}

}  // namespace orogen::wow
