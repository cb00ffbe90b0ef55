#include "kit/surround.h"

#include "art/art.h"

namespace orogen {
namespace {

float longer_side(const Box& map) { return std::max({map.size().x, map.size().y, 1e-3F}); }

MaterialRef earth_material(const char* name, TextureRef texture) {
  const Stage stage{.frames = {std::move(texture)}, .color = {ColorSource::Kind::vertex}, .sunlit = true};
  return std::make_shared<const Material>(Material{name, Stages{{stage}}});
}

Vec3 outward_normal(const RimEdge& edge) {
  const Vec3 along = edge[1].ground - edge[0].ground;
  return normalize_or({along.y, -along.x, 0}, {0, 0, 1});
}

// Rings around the map, over a bed that sinks out of sight. They share every vertex, so that no crack opens.
void add_open_sea(std::span<const RimEdge> rim, const SceneInfo& scene, float level, const OpenSea& sea,
                  Region& region) {
  const float size = glm::length(Vec2(scene.bounds.size()));
  const std::array<float, 5> spreads{1, 1.1F, 1.4F, 3, std::max(6 * scene.daylight->fog_end / size, 4.0F)};
  const std::array<float, 5> sinking{0, 0.012F * size, 0.12F * size, 0.5F * size, 0.5F * size};
  const Vec2 centre = scene.bounds.centre();
  const MaterialRef sand = earth_material("built-in/sea-bed", art::ground_texture(SurfaceClass::sand));
  RimBatches waters(scene.bounds);
  RimBatches beds(scene.bounds);
  for (size_t ring = 0; ring + 1 < spreads.size(); ++ring) {
    for (const RimEdge& edge : rim) {
      Batch& water = waters.at(edge[0].ground);
      Batch& bed = beds.at(edge[0].ground);
      for (const size_t step : {ring + 1, ring}) {
        for (const RimPoint& point : edge) {
          const Vec2 at = step == 0 ? Vec2(point.ground) : centre + (Vec2(point.ground) - centre) * spreads[step];
          const float depth = std::max(level - point.ground.z, 0.0F) + sinking[step];
          water.vertex({at, level}, {0, 0, 1}, sea.uv(at), sea.color(depth));
          water.mesh.depths.push_back(depth);
          if (ring < 2) bed.vertex({at, level - depth}, {0, 0, 1}, at * (40 / size), Rgba(255));
        }
      }
      water.grid(sea.material, 2, 2);
      if (ring < 2) bed.grid(sand, 2, 2);
    }
  }
  beds.finish("sea bed", region);
  waters.finish("sea", region);
}

}  // namespace

Batch& RimBatches::at(Vec2 position) {
  const Vec2 way = (position - Vec2(map_.centre())) * Vec2(map_.size().y, map_.size().x);
  return batches_[std::abs(way.x) > std::abs(way.y) ? (way.x > 0 ? 0 : 1) : (way.y > 0 ? 2 : 3)];
}

void RimBatches::finish(const std::string& name, Region& region) {
  for (Batch& batch : batches_) batch.finish(name, Role::prop, region);
}

std::optional<float> island_sea_level(std::span<const RimEdge> rim) {
  Box all;
  Box surface;
  float lowest_dry = infinity;
  size_t wet = 0;
  for (const RimEdge& edge : rim) {
    all.add(edge[0].ground);
    wet += edge[0].depth > 0 ? 1 : 0;
    if (edge[0].depth > 0) surface.add(edge[0].ground + edge[0].depth);
    if (edge[0].depth <= 0) lowest_dry = std::min(lowest_dry, edge[0].ground.z);
  }
  // The sea is drawn outwards from the middle, which takes a rim that is seen whole from there.
  const auto faces_out = [&](const RimEdge& edge) {
    return glm::dot(outward_normal(edge), edge[0].ground - all.centre()) > 0;
  };
  const float slack = 1e-4F * glm::length(all.size());
  const bool island =
      wet > 0 && wet * 3 >= rim.size() * 2 && surface.size().z <= slack && lowest_dry >= surface.min.z - slack;
  return island && std::ranges::all_of(rim, faces_out) ? std::optional(surface.min.z) : std::nullopt;
}

float cut_bottom(const Box& map) { return map.min.z - longer_side(map) / 40; }

void add_cut_sides(std::span<const RimEdge> rim, const Box& map, const TextureRef& texture, float repeat,
                   Region& region) {
  const MaterialRef material = earth_material("built-in/edge", texture);
  RimBatches sides(map);
  for (const RimEdge& edge : rim) {
    const Vec3 normal = outward_normal(edge);
    Batch& batch = sides.at((edge[0].ground + edge[1].ground) / 2.0F);
    for (const bool top : {false, true}) {
      for (const RimPoint& point : edge) {
        const Vec3 at(Vec2(point.ground), top ? point.ground.z : cut_bottom(map));
        batch.vertex(at, normal, Vec2(std::abs(normal.x) > std::abs(normal.y) ? at.y : at.x, -at.z) / repeat,
                     to_rgba({Vec3(1, 0.9F, 0.8F) * (top ? 1 : 0.6F), 1}));
      }
    }
    batch.grid(material, 2, 2);
  }
  sides.finish("edge", region);
}

void add_cut_sides(std::span<const RimEdge> rim, const Box& map, Region& region) {
  add_cut_sides(rim, map, art::painting({art::Pattern::cliff, 0x7A6A58, 0x8E8C88}).texture, longer_side(map) / 10,
                region);
}

void add_water_sides(std::span<const RimEdge> rim, const Box& map, const Vec3& color, Region& region) {
  const Stage stage{.color = {ColorSource::Kind::vertex},
                    .alpha = {AlphaSource::Kind::vertex},
                    .blend = blend_alpha,
                    .depth_write = false};
  const auto material = std::make_shared<const Material>(
      Material{.name = "built-in/water-side", .shading = Stages{{stage}}, .sort = sort_blended + 1});
  const float dark_depth = longer_side(map) / 16;
  RimBatches sides(map);
  for (RimEdge edge : rim) {
    if (edge[0].depth <= 0 && edge[1].depth <= 0) continue;
    for (size_t end = 0; end < 2; ++end) {
      const auto [here, other] = RimEdge{edge[end], edge[1 - end]};
      if (here.depth < 0) edge[end] = {glm::mix(here.ground, other.ground, here.depth / (here.depth - other.depth))};
    }
    Batch& batch = sides.at((edge[0].ground + edge[1].ground) / 2.0F);
    for (const bool top : {false, true}) {
      for (const RimPoint& point : edge) {
        const float light = top ? 1.5F : 1.5F - saturate(point.depth / dark_depth);
        batch.vertex(point.ground + Vec3(0, 0, top ? point.depth : 0), {0, 0, 1}, {0, 0},
                     to_rgba({color * light, 0.94F}));
      }
    }
    batch.grid(material, 2, 2);
  }
  sides.finish("water side", region);
}

void add_surround(std::span<const RimEdge> rim, const SceneInfo& scene, const OpenSea& sea, Region& region) {
  add_cut_sides(rim, scene.bounds, region);
  if (!sea.material) return;
  if (const std::optional<float> level = island_sea_level(rim)) {
    add_open_sea(rim, scene, *level, sea, region);
  } else {
    add_water_sides(rim, scene.bounds, sea.material->liquid.value_or(Liquid()).color, region);
  }
}

}  // namespace orogen
