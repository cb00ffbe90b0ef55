#include "games/q3/ground.h"

#include "games/q3/scene/patches.h"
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

constexpr double facet_slack = 1e-6;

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
  std::vector<Footprint> footprints(facets_.size());
  for (size_t i = 0; i < facets_.size(); ++i) {
    for (const Vec3& corner : facets_[i].corners) footprints[i].add(DVec2(corner), facet_slack);
  }
  facet_index_ = FootprintIndex(footprints);
  index_liquids();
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

// A brush's first sides are those of its bounds.
void Ground::index_liquids() {
  const Bsp& bsp = level_.bsp;
  std::vector<Footprint> footprints;
  for (const Brush& brush : bsp.models[0].brushes.of(bsp.brushes)) {
    if (level_.liquid_of(brush.shader) == LiquidKind::none || brush.sides.count < 6) continue;
    const auto distance = [&](int side) { return bsp.planes[brush.sides.of(bsp.brush_sides)[side].plane].distance; };
    footprints.push_back({{-distance(0), -distance(2)}, {distance(1), distance(3)}});
    liquids_.push_back(&brush);
  }
  liquid_index_ = FootprintIndex(footprints);
}

std::optional<Ground::Hit> Ground::below(DVec2 at, double top) const {
  std::optional<Hit> best;
  uint32_t best_facet = 0;
  facet_index_.for_each_at(at, [&](uint32_t number) {
    const auto& [corners, alphas, shader] = facets_[number];
    const auto hit = hit_from_above({DVec3(corners[0]), DVec3(corners[1]), DVec3(corners[2])}, at, facet_slack);
    if (!hit || hit->height > top + 1e-3) return;
    // Of two at one height, the earlier wins.
    if (best && std::pair(hit->height, best_facet) < std::pair(best->height, number)) return;
    best = Hit{hit->height, shader,
               static_cast<float>(glm::dot(hit->weights, DVec3(alphas[0], alphas[1], alphas[2])) / 255)};
    best_facet = number;
  });
  return best;
}

std::optional<LiquidLevel> Ground::liquid_over(DVec2 at, double ground) const {
  constexpr float reach = 1 << 16;
  constexpr float gap = 0.25F;  // Between brushes that are stacked.
  const Bsp& bsp = level_.bsp;
  const Vec3 bottom(at, ground);
  std::vector<std::pair<Crossing, LiquidKind>> layers;
  liquid_index_.for_each_at(at, [&](uint32_t number) {
    const Crossing crossing = cross_brush(bsp, *liquids_[number], bottom, bottom + Vec3(0, 0, reach));
    if (crossing.enter < crossing.leave) layers.emplace_back(crossing, level_.liquid_of(liquids_[number]->shader));
  });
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
