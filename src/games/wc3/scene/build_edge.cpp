#include "games/wc3/scene/build_edge.h"

#include "art/art.h"
#include "games/wc3/scene/cliff_shapes.h"
#include "games/wc3/scene/fringes.h"
#include "kit/surround.h"

namespace orogen::wc3 {
namespace {

constexpr int shelf_cells = 10;  // How far the sea bed goes on sinking past the edge.

// Calls visit(from, to) counter-clockwise for each step round the rectangle low..high that is also one round the
// rectangle first..end, which lies within it.
template <class Visit>
void for_each_rim_step(glm::ivec2 low, glm::ivec2 high, glm::ivec2 first, glm::ivec2 end, const Visit& visit) {
  glm::ivec2 at = first;
  for (const glm::ivec2 step : {glm::ivec2(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
    const glm::ivec2 outside = at + glm::ivec2(step.y, -step.x);
    const bool is_rim = glm::clamp(outside, low, high) != outside;
    for (; glm::clamp(at + step, first, end) != at; at += step) {
      if (is_rim) visit(at, at + step);
    }
  }
}

// `outline` gives the points from one corner of the map's edge to the next.
template <class Outline>
std::vector<RimEdge> rim_of(const Landform& land, glm::ivec2 first, glm::ivec2 end, const Outline& outline) {
  std::vector<RimEdge> rim;
  for_each_rim_step({0, 0}, land.size(), first, end, [&](glm::ivec2 from, glm::ivec2 to) {
    const auto points = outline(from, to);
    for (size_t j = 0; j + 1 < points.size(); ++j) rim.push_back({RimPoint{points[j]}, RimPoint{points[j + 1]}});
  });
  return rim;
}

std::vector<RimEdge> wet_rim(const Ground& ground, glm::ivec2 first, glm::ivec2 end) {
  const auto point = [&](glm::ivec2 at) {
    const float height = ground.land.height(at);
    const float depth = ground.water_height(at) - height;
    return RimPoint{{ground.land.terrain().to_world(at), height}, ground.depth(at) > 0 ? depth : std::min(depth, 0.0F)};
  };
  return rim_of(ground.land, first, end,
                [&](glm::ivec2 from, glm::ivec2 to) { return RimEdge{point(from), point(to)}; });
}

}  // namespace

std::optional<float> open_sea_level(const Ground& ground) {
  if (!ground.water().drawn || ground.water().is_abyss()) return std::nullopt;
  return island_sea_level(wet_rim(ground, {0, 0}, ground.land.size()));
}

Region build_sides(const Ground& ground, const WaterBuilder& water, glm::ivec2 first, glm::ivec2 end, const Box& bounds,
                   bool has_sea) {
  Region region;
  const Tileset& tileset = ground.tileset();
  const auto over_cliffs = [&](glm::ivec2 from, glm::ivec2 to) { return edge_outline(ground, from, to); };
  add_cut_sides(rim_of(ground.land, first, end, over_cliffs), bounds,
                art::painting(tileset.cliffs[tileset.cliffs[0].masonry ? 1 : 0].look).texture,
                2 * tile_span * cell_size, region);
  const std::vector<RimEdge> rim = wet_rim(ground, first, end);
  const auto is_wet = [](const RimEdge& edge) { return edge[0].depth > 0 || edge[1].depth > 0; };
  if (!has_sea && std::ranges::any_of(rim, is_wet) && water.material()) {
    add_water_sides(rim, bounds, water.deep_color(), region);
  }
  return region;
}

Region build_sea(const Ground& ground, const GroundBuilder& tiles, const WaterBuilder& water, glm::ivec2 first,
                 glm::ivec2 end, float level, float reach) {
  const Landform& land = ground.land;
  const glm::ivec2 size = land.size();
  for (int axis = 0; axis < 2; ++axis) {
    if (first[axis] == 0) first[axis] -= shelf_cells;
    if (end[axis] == size[axis]) end[axis] += shelf_cells;
  }
  const auto bed_vertex = [&](glm::ivec2 cell, glm::ivec2 step) {
    const glm::ivec2 inside = glm::clamp(cell + step, {0, 0}, size);
    const float out = glm::length(Vec2(cell + step - inside));
    const float z = std::min(land.height(inside), level) - out * (24 + 10 * out);
    return GroundVertex{step, z, glm::normalize(glm::mix(land.normal(inside), Vec3(0, 0, 1), saturate(out / 3)))};
  };
  Batch bed;
  Batch sea;
  for_each_point(first, end, [&](glm::ivec2 cell) {
    if (land.has_cell(cell)) return;
    std::array<GroundVertex, 4> vertices;
    for (size_t i = 0; i < 4; ++i) {
      vertices[i] = bed_vertex(cell, cell_corners[i]);
      water.add_vertex(sea, {land.terrain().to_world(cell + cell_corners[i]), level}, level - vertices[i].z);
    }
    tiles.add_surface(bed, cell, tiles.tiles_of(cell), vertices, std::array<uint32_t, 6>{0, 1, 2, 0, 2, 3});
    sea.quad(water.material());
  });
  // Wedges out to the horizon, which share every vertex with the shelf so that no crack opens.
  const Vec2 centre = Vec2(size) / 2.0F;
  const float scale = reach / (std::min(centre.x, centre.y) + shelf_cells) / cell_size;
  constexpr float abyssal_depth = 4000;
  for_each_rim_step(glm::ivec2(-shelf_cells), size + shelf_cells, first, end, [&](glm::ivec2 from, glm::ivec2 to) {
    for (const glm::ivec2 at : {from, to}) {
      water.add_vertex(sea, {land.terrain().to_world(centre + (Vec2(at) - centre) * scale), level}, abyssal_depth);
    }
    for (const glm::ivec2 at : {from, to}) {
      water.add_vertex(sea, {land.terrain().to_world(at), level}, level - bed_vertex(at, {0, 0}).z);
    }
    sea.grid(water.material(), 2, 2);
  });
  Region region;
  bed.finish("sea bed", Role::prop, region);
  sea.finish("sea", Role::prop, region);
  return region;
}

}  // namespace orogen::wc3
