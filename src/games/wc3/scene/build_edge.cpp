#include "games/wc3/scene/build_edge.h"

#include "art/art.h"
#include "games/wc3/scene/cliff_shapes.h"
#include "kit/surround.h"

namespace orogen::wc3 {
namespace {

constexpr int shelf_cells = 10;  // How far the sea bed goes on sinking past the edge.

// Counter-clockwise, ending where it starts.
std::vector<glm::ivec2> corners_around(glm::ivec2 low, glm::ivec2 high) {
  std::vector<glm::ivec2> rim{low};
  for (const glm::ivec2 step : {glm::ivec2(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
    while (glm::clamp(rim.back() + step, low, high) != rim.back()) rim.push_back(rim.back() + step);
  }
  return rim;
}

// `outline` gives the points from one corner of the map's edge to the next.
template <class Outline>
std::vector<RimEdge> rim_of(const Landform& land, const Outline& outline) {
  const std::vector<glm::ivec2> corners = corners_around({0, 0}, {land.cells().width, land.cells().height});
  std::vector<RimEdge> rim;
  for (size_t i = 0; i + 1 < corners.size(); ++i) {
    const auto points = outline(corners[i], corners[i + 1]);
    for (size_t j = 0; j + 1 < points.size(); ++j) rim.push_back({RimPoint{points[j]}, RimPoint{points[j + 1]}});
  }
  return rim;
}

std::vector<RimEdge> wet_rim(const Ground& ground) {
  const auto point = [&](glm::ivec2 at) {
    const float height = ground.land.height(at);
    const float depth = ground.water_height(at) - height;
    return RimPoint{{ground.land.terrain().to_world(at), height}, ground.depth(at) > 0 ? depth : std::min(depth, 0.0F)};
  };
  return rim_of(ground.land, [&](glm::ivec2 from, glm::ivec2 to) { return RimEdge{point(from), point(to)}; });
}

void add_sea(RimBatches& bed, RimBatches& sea, const Ground& ground, const GroundBuilder& tiles,
             const WaterBuilder& water, float level, float reach) {
  const Landform& land = ground.land;
  const glm::ivec2 size(land.cells().width, land.cells().height);
  const auto bed_vertex = [&](glm::ivec2 cell, glm::ivec2 step) {
    const glm::ivec2 inside = glm::clamp(cell + step, {0, 0}, size);
    const float out = glm::length(Vec2(cell + step - inside));
    const float z = std::min(land.height(inside), level) - out * (24 + 10 * out);
    return GroundVertex{step, z, glm::normalize(glm::mix(land.normal(inside), Vec3(0, 0, 1), saturate(out / 3)))};
  };
  for_each_point(glm::ivec2(-shelf_cells), size + shelf_cells, [&](glm::ivec2 cell) {
    if (land.has_cell(cell)) return;
    const Vec2 middle = land.terrain().to_world(Vec2(cell) + 0.5F);
    std::array<GroundVertex, 4> vertices;
    for (size_t i = 0; i < 4; ++i) {
      vertices[i] = bed_vertex(cell, cell_corners[i]);
      water.add_vertex(sea.at(middle), {land.terrain().to_world(cell + cell_corners[i]), level}, level - vertices[i].z);
    }
    tiles.add_surface(bed.at(middle), cell, tiles.tiles_of(cell), vertices, std::array<uint32_t, 6>{0, 1, 2, 0, 2, 3});
    sea.at(middle).quad(water.material());
  });
  // Wedges out to the horizon, which share every vertex with the shelf so that no crack opens.
  const std::vector<glm::ivec2> rim = corners_around(glm::ivec2(-shelf_cells), size + shelf_cells);
  const Vec2 centre = Vec2(size) / 2.0F;
  const float scale = reach / (std::min(centre.x, centre.y) + shelf_cells) / cell_size;
  constexpr float abyssal_depth = 4000;
  for (size_t i = 0; i + 1 < rim.size(); ++i) {
    Batch& batch = sea.at(land.terrain().to_world(rim[i]));
    for (const glm::ivec2 at : {rim[i], rim[i + 1]}) {
      water.add_vertex(batch, {land.terrain().to_world(centre + (Vec2(at) - centre) * scale), level}, abyssal_depth);
    }
    for (const glm::ivec2 at : {rim[i], rim[i + 1]}) {
      water.add_vertex(batch, {land.terrain().to_world(at), level}, level - bed_vertex(at, {0, 0}).z);
    }
    batch.grid(water.material(), 2, 2);
  }
}

}  // namespace

std::optional<float> open_sea_level(const Ground& ground) {
  if (!ground.water.drawn || ground.water.is_abyss()) return std::nullopt;
  return island_sea_level(wet_rim(ground));
}

Region build_edge(const Ground& ground, const GroundBuilder& tiles, const WaterBuilder& water, const Box& bounds,
                  float reach) {
  Region region;
  const Tileset& tileset = tileset_or_default(ground.land.terrain().tileset);
  const auto over_cliffs = [&](glm::ivec2 from, glm::ivec2 to) { return edge_outline(ground, from, to); };
  add_cut_sides(rim_of(ground.land, over_cliffs), bounds,
                art::painting(tileset.cliffs[tileset.cliffs[0].masonry ? 1 : 0].look).texture,
                2 * TileAtlas::span * cell_size, region);
  if (const std::optional<float> level = open_sea_level(ground)) {
    RimBatches bed(bounds);
    RimBatches sea(bounds);
    add_sea(bed, sea, ground, tiles, water, *level, reach);
    bed.finish("sea bed", region);
    sea.finish("sea", region);
  } else if (water.material()) {
    add_water_sides(wet_rim(ground), bounds, water.deep_color(), region);
  }
  return region;
}

}  // namespace orogen::wc3
