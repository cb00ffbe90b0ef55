#include "games/q3/ground.h"

#include "games/q3/patches.h"
#include "games/q3/tree.h"

namespace orogen::q3 {
namespace {

bool can_be_stood_on(const Level& level, const BspSurface& surface) {
  const BspShader& compiled = level.bsp.shaders[surface.shader];
  const ShaderScript& script = level.shaders[surface.shader].script;
  const bool solid =
      (compiled.contents & (contents_solid | contents_player_clip)) != 0 && (compiled.contents & contents_fog) == 0;
  return level.is_drawn(surface) && solid && (compiled.surface_flags & surface_sky) == 0 && !script.sky &&
         level.liquid_of(surface.shader) == LiquidKind::none;
}

double cross_2d(DVec2 a, DVec2 b) { return a.x * b.y - a.y * b.x; }

}  // namespace

Ground::Ground(const Level& level) : level_(level) {
  const Bsp& bsp = level.bsp;
  const std::map<size_t, Triangles> patches = tessellate_patches(bsp, bsp.vertices);
  for (const BspSurface& surface : bsp.models[0].surfaces.of(bsp.surfaces)) {
    if (!can_be_stood_on(level, surface)) continue;
    if (const auto patch = patches.find(&surface - bsp.surfaces.data()); patch != patches.end()) {
      add_facets(patch->second.vertices, patch->second.indices, surface.shader);
    } else {
      add_facets(surface.vertices.of(bsp.vertices), surface.indices.of(bsp.indices), surface.shader);
    }
  }
  fill_buckets();
}

void Ground::add_facets(std::span<const Vertex> vertices, std::span<const int32_t> indices, int32_t shader) {
  for (size_t i = 0; i + 2 < indices.size(); i += 3) {
    const Vertex& a = vertices[indices[i]];
    const Vertex& b = vertices[indices[i + 2]];
    const Vertex& c = vertices[indices[i + 1]];
    const Vec3 normal = normalize_or(glm::cross(b.position - a.position, c.position - a.position), Vec3(0));
    if (normal.z > 0.001F)
      facets_.push_back({{a.position, b.position, c.position}, {a.colors[0].a, b.colors[0].a, c.colors[0].a}, shader});
  }
}

glm::ivec2 Ground::bucket_at(DVec2 at) const {
  const Box& world = level_.bsp.models[0].bounds;
  const DVec2 place = (at - DVec2(world.min)) / DVec2(world.size()) * static_cast<double>(side_);
  return {floor_within(place.x, 0, side_ - 1), floor_within(place.y, 0, side_ - 1)};
}

void Ground::fill_buckets() {
  const Bsp& bsp = level_.bsp;
  struct Item {
    Box bounds;
    uint32_t index;
    std::vector<uint32_t> Bucket::* list;
  };
  std::vector<Item> items;
  for (uint32_t i = 0; i < facets_.size(); ++i) {
    items.push_back({{}, i, &Bucket::facets});
    for (const Vec3& corner : facets_[i].corners) items.back().bounds.add(corner);
  }
  for (const Brush& brush : bsp.models[0].brushes.of(bsp.brushes)) {
    if (level_.liquid_of(brush.shader) == LiquidKind::none || brush.sides.count < 6) continue;
    const auto distance = [&](int side) { return bsp.planes[brush.sides.of(bsp.brush_sides)[side].plane].distance; };
    items.push_back({{{-distance(0), -distance(2), 0}, {distance(1), distance(3), 0}},
                     static_cast<uint32_t>(&brush - bsp.brushes.data()),
                     &Bucket::liquid_brushes});
  }
  // Huge triangles would each fill a fine grid, so it is made coarser until they are listed a few times each.
  const auto entry_count = [&] {
    size_t count = 0;
    for (const Item& item : items) {
      const glm::ivec2 span = glm::abs(bucket_at(DVec2(item.bounds.max)) - bucket_at(DVec2(item.bounds.min))) + 1;
      count += static_cast<size_t>(span.x) * span.y;
    }
    return count;
  };
  side_ = floor_within(std::sqrt(items.size() / 4), 1, 512);
  while (side_ > 1 && entry_count() > 32 * items.size()) side_ /= 2;
  buckets_.resize(static_cast<size_t>(side_) * side_);
  for (const Item& item : items) {
    const glm::ivec2 first = bucket_at(DVec2(item.bounds.min));
    const glm::ivec2 last = bucket_at(DVec2(item.bounds.max));
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) (buckets_[y * side_ + x].*item.list).push_back(item.index);
    }
  }
}

std::optional<Ground::Hit> Ground::below(DVec2 at, double top) const {
  const glm::ivec2 bucket = bucket_at(at);
  std::optional<Hit> best;
  for (const uint32_t index : buckets_[bucket.y * side_ + bucket.x].facets) {
    const auto& [corners, alphas, shader] = facets_[index];
    const std::array<DVec2, 3> to{DVec2(corners[0]) - at, DVec2(corners[1]) - at, DVec2(corners[2]) - at};
    DVec3 weights(cross_2d(to[1], to[2]), cross_2d(to[2], to[0]), cross_2d(to[0], to[1]));
    weights /= weights.x + weights.y + weights.z;
    if (!glm::all(glm::greaterThan(weights, DVec3(-1e-9)))) continue;
    const double height =
        corners[0].z + weights.y * (corners[1].z - corners[0].z) + weights.z * (corners[2].z - corners[0].z);
    if (height > top + 1e-3 || (best && height <= best->height)) continue;
    best = Hit{height, shader, static_cast<float>(glm::dot(weights, DVec3(alphas[0], alphas[1], alphas[2])) / 255)};
  }
  return best;
}

std::optional<LiquidLevel> Ground::liquid_over(DVec2 at, double ground) const {
  constexpr float reach = 1 << 16;
  constexpr float gap = 0.25F;  // Between brushes that are stacked.
  const Bsp& bsp = level_.bsp;
  const glm::ivec2 bucket = bucket_at(at);
  const Vec3 bottom(at, ground);
  std::vector<std::pair<Crossing, LiquidKind>> layers;
  for (const uint32_t index : buckets_[bucket.y * side_ + bucket.x].liquid_brushes) {
    const Crossing crossing = cross_brush(bsp, bsp.brushes[index], bottom, bottom + Vec3(0, 0, reach));
    if (crossing.enter < crossing.leave) layers.emplace_back(crossing, level_.liquid_of(bsp.brushes[index].shader));
  }
  std::ranges::sort(layers, {}, [](const auto& layer) { return layer.first.enter; });
  std::optional<LiquidLevel> liquid;
  float depth = 0;
  for (const auto& [crossing, kind] : layers) {
    if (crossing.enter * reach > depth + gap || crossing.leave * reach <= depth) continue;
    depth = crossing.leave * reach;
    liquid = LiquidLevel{kind, std::round((bottom.z + depth) * 64) / 64};
  }
  return liquid;
}

}  // namespace orogen::q3
