#include "games/wc3/build_edge.h"

#include "games/wc3/cliff_shapes.h"

namespace orogen::wc3 {
namespace {

constexpr int shelf_cells = 10;  // How far the sea bed goes on sinking past the edge.

// Counter-clockwise, ending where it starts.
std::vector<glm::ivec2> rim_of(glm::ivec2 low, glm::ivec2 high) {
  std::vector<glm::ivec2> rim{low};
  for (const glm::ivec2 step : {glm::ivec2(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
    while (glm::clamp(rim.back() + step, low, high) != rim.back()) rim.push_back(rim.back() + step);
  }
  return rim;
}

std::vector<glm::ivec2> rim_of(const Landform& land) {
  return rim_of({0, 0}, {land.cells().width, land.cells().height});
}

// One model for each side of the map, so that a view of its middle draws none of them.
class Surround {
 public:
  explicit Surround(GridSize cells) : size_(cells.width, cells.height) {}

  Batch& at(Vec2 point) {
    const Vec2 way = point / size_ - 0.5F;
    return batches_[std::abs(way.x) > std::abs(way.y) ? (way.x > 0 ? 0 : 1) : (way.y > 0 ? 2 : 3)];
  }
  void finish(const std::string& name, Region& region) {
    for (Batch& batch : batches_) batch.finish(name, Role::prop, region);
  }

 private:
  Vec2 size_;
  std::array<Batch, 4> batches_;
};

void add_skirt(Surround& sides, const Ground& ground, float bottom) {
  const Tileset& tileset = tileset_or_default(ground.land.terrain().tileset);
  const MaterialRef material = wall_material(tileset.cliffs[tileset.cliffs[0].masonry ? 1 : 0].look);
  const std::vector<glm::ivec2> rim = rim_of(ground.land);
  for (size_t i = 0; i + 1 < rim.size(); ++i) {
    const glm::ivec2 along = rim[i + 1] - rim[i];
    Batch& batch = sides.at(Vec2(rim[i] + rim[i + 1]) / 2.0F);
    const std::vector<Vec3> outline = edge_outline(ground, rim[i], rim[i + 1]);
    for (const bool top : {false, true}) {
      for (Vec3 point : outline) {
        if (!top) point.z = bottom;
        batch.vertex(point, {along.y, -along.x, 0}, wall_uv(point, along.x != 0) / 2.0F,
                     half_bright(Vec3(0.95F, 0.84F, 0.72F) * (top ? 1 : 0.6F)));
      }
    }
    batch.grid(material, static_cast<int>(outline.size()), 2);
  }
}

// The cut face of water that reaches the edge.
void add_water_sides(Surround& sides, const Ground& ground, const WaterBuilder& water) {
  const Stage stage{.color = {ColorSource::Kind::vertex},
                    .alpha = {AlphaSource::Kind::vertex},
                    .blend = blend_alpha,
                    .depth_write = false};
  const auto material = std::make_shared<const Material>(
      Material{.name = "built-in/water-side", .shading = Stages{{stage}}, .sort = sort_blended + 1});
  const Landform& land = ground.land;
  const std::vector<glm::ivec2> rim = rim_of(land);
  for (size_t i = 0; i + 1 < rim.size(); ++i) {
    if (ground.depth(rim[i]) <= 0 && ground.depth(rim[i + 1]) <= 0) continue;
    Batch& batch = sides.at(Vec2(rim[i] + rim[i + 1]) / 2.0F);
    // Each end is its position, with the ground's height as z and the water's as w, cut short at the shore.
    std::array<Vec4, 2> ends{};
    for (size_t end = 0; end < 2; ++end) {
      ends[end] = {land.terrain().to_world(rim[i + end]), land.height(rim[i + end]), ground.water_height(rim[i + end])};
    }
    for (size_t end = 0; end < 2; ++end) {
      const float depth = ends[end].w - ends[end].z;
      if (depth < 0)
        ends[end] = glm::mix(ends[end], ends[1 - end], depth / (depth - (ends[1 - end].w - ends[1 - end].z)));
    }
    for (const bool top : {false, true}) {
      for (const Vec4& end : ends) {
        const float light = top ? 1.5F : 1.5F - saturate((end.w - end.z) / 500);
        batch.vertex({end.x, end.y, top ? end.w : end.z}, {0, 0, 1}, {0, 0},
                     to_rgba({water.deep_color() * light, 0.94F}));
      }
    }
    batch.grid(material, 2, 2);
  }
}

void add_sea(Surround& bed, Surround& sea, const Ground& ground, const GroundBuilder& tiles, const WaterBuilder& water,
             float level, float reach) {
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
    const Vec2 middle = Vec2(cell) + 0.5F;
    std::array<GroundVertex, 4> vertices;
    for (size_t i = 0; i < 4; ++i) {
      vertices[i] = bed_vertex(cell, cell_corners[i]);
      water.add_vertex(sea.at(middle), {land.terrain().to_world(cell + cell_corners[i]), level}, level - vertices[i].z);
    }
    tiles.add_surface(bed.at(middle), cell, tiles.tiles_of(cell), vertices, std::array<uint32_t, 6>{0, 1, 2, 0, 2, 3});
    sea.at(middle).quad(water.material());
  });
  // Wedges out to the horizon, which share every vertex with the shelf so that no crack opens.
  const std::vector<glm::ivec2> rim = rim_of(glm::ivec2(-shelf_cells), size + shelf_cells);
  const Vec2 centre = Vec2(size) / 2.0F;
  const float scale = reach / (std::min(centre.x, centre.y) + shelf_cells) / cell_size;
  constexpr float abyssal_depth = 4000;
  for (size_t i = 0; i + 1 < rim.size(); ++i) {
    Batch& batch = sea.at(Vec2(rim[i] + rim[i + 1]) / 2.0F);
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
  const std::vector<glm::ivec2> rim = rim_of(ground.land);
  std::optional<float> level;
  size_t wet = 0;
  for (const glm::ivec2 at : rim) {
    if (ground.depth(at) <= 0) continue;
    ++wet;
    if (level.value_or(ground.water_height(at)) != ground.water_height(at)) return std::nullopt;
    level = ground.water_height(at);
  }
  const auto is_sunken_land = [&](glm::ivec2 at) {
    return ground.depth(at) <= 0 && ground.land.height(at) < *level - 1;
  };
  return wet * 3 < rim.size() * 2 || std::ranges::any_of(rim, is_sunken_land) ? std::nullopt : level;
}

Region build_edge(const Ground& ground, const GroundBuilder& tiles, const WaterBuilder& water, float lowest,
                  float reach) {
  const GridSize cells = ground.land.cells();
  Surround land(cells);
  Surround sea(cells);
  add_skirt(land, ground, lowest - skirt_depth(cells));
  if (const std::optional<float> level = open_sea_level(ground)) {
    add_sea(land, sea, ground, tiles, water, *level, reach);
  } else if (water.material()) {
    add_water_sides(sea, ground, water);
  }
  Region region;
  land.finish("edge", region);
  sea.finish("sea", region);
  return region;
}

}  // namespace orogen::wc3
