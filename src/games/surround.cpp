#include "games/surround.h"

#include "art/art.h"

namespace orogen {
namespace {

// Quads of one material, each with vertices of its own.
struct Sheet {
  Mesh mesh{.uv_sets = {{}}};

  void add(const Vec3& position, const Vec3& normal, Vec2 uv, Rgba color) {
    mesh.positions.push_back(position);
    mesh.normals.push_back(normal);
    mesh.uv_sets[0].push_back(uv);
    mesh.colors.push_back(color);
    // The outer or lower pair comes first, then the other pair in the same order.
    if (const auto end = static_cast<uint32_t>(mesh.positions.size()); end % 4 == 0) {
      mesh.indices.insert(mesh.indices.end(), {end - 4, end - 3, end - 1, end - 4, end - 1, end - 2});
    }
  }

  void finish(const std::string& name, const MaterialRef& material, std::vector<Instance>& instances) {
    constexpr uint32_t part_indices = 6 * 64;
    const auto count = static_cast<uint32_t>(mesh.indices.size());
    std::vector<Part> parts;
    for (uint32_t first = 0; first < count; first += part_indices)
      parts.push_back({material, {first, std::min(part_indices, count - first)}});
    if (count > 0) instances.push_back({make_model(name, std::move(mesh), std::move(parts)), Mat4(1), Role::prop});
  }
};

MaterialRef earth_material(const char* name, TextureRef texture) {
  const Stage stage{.frames = {std::move(texture)}, .color = {ColorSource::Kind::vertex}, .sunlit = true};
  return std::make_shared<const Material>(Material{name, Stages{{stage}}});
}

Vec3 outward_normal(const RimEdge& edge) {
  const Vec3 along = edge[1].ground - edge[0].ground;
  return normalize_or({along.y, -along.x, 0}, {0, 0, 1});
}

void add_sides(std::span<const RimEdge> rim, float bottom, float size, std::vector<Instance>& instances) {
  Sheet sides;
  for (const RimEdge& edge : rim) {
    const Vec3 normal = outward_normal(edge);
    for (const bool top : {false, true}) {
      for (const RimPoint& point : edge) {
        const Vec3 at(Vec2(point.ground), top ? point.ground.z : bottom);
        sides.add(at, normal, Vec2(std::abs(normal.x) > std::abs(normal.y) ? at.y : at.x, -at.z) * (10 / size),
                  Rgba(top ? 255 : 150));
      }
    }
  }
  sides.finish("edge",
               earth_material("built-in/edge", art::painting({art::Pattern::cliff, 0x7A634A, 0x8E8474}).texture),
               instances);
}

void add_water_sides(std::span<const RimEdge> rim, const Vec3& color, std::vector<Instance>& instances) {
  Sheet sides;
  for (const RimEdge& edge : rim) {
    for (int corner = 0; corner < 4 && edge[0].depth + edge[1].depth > 0; ++corner) {
      const RimPoint& point = edge[corner % 2];
      sides.add(point.ground + Vec3(0, 0, corner < 2 ? 0 : point.depth), {0, 0, 1}, {0, 0},
                to_rgba({color * (corner < 2 ? 0.6F : 1.3F), 1}));
    }
  }
  const Material material{.name = "built-in/water-side", .shading = Stages{{{.color = {ColorSource::Kind::vertex}}}}};
  sides.finish("water side", std::make_shared<const Material>(material), instances);
}

// Rings around the map, over a bed that sinks out of sight. They share every vertex, so that no crack opens.
void add_open_sea(std::span<const RimEdge> rim, const SceneInfo& scene, float level, const OpenSea& sea,
                  std::vector<Instance>& instances) {
  const float size = glm::length(Vec2(scene.bounds.size()));
  const std::array<float, 5> spreads{1, 1.1F, 1.4F, 3, std::max(6 * scene.daylight->fog_end / size, 4.0F)};
  const std::array<float, 5> sinking{0, 0.012F * size, 0.12F * size, 0.5F * size, 0.5F * size};
  const Vec2 centre = scene.bounds.centre();
  Sheet water;
  Sheet bed;
  for (size_t ring = 0; ring + 1 < spreads.size(); ++ring) {
    for (const RimEdge& edge : rim) {
      for (const size_t step : {ring + 1, ring}) {
        for (const RimPoint& point : edge) {
          const Vec2 at = step == 0 ? Vec2(point.ground) : centre + (Vec2(point.ground) - centre) * spreads[step];
          const float depth = std::max(level - point.ground.z, 0.0F) + sinking[step];
          water.add({at, level}, {0, 0, 1}, sea.uv(at), sea.color(depth));
          water.mesh.depths.push_back(depth);
          if (ring < 2) bed.add({at, level - depth}, {0, 0, 1}, at * (40 / size), Rgba(255));
        }
      }
    }
  }
  bed.finish("sea bed", earth_material("built-in/sea-bed", art::ground_texture(SurfaceClass::sand)), instances);
  water.finish("sea", sea.material, instances);
}

}  // namespace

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

std::vector<Instance> build_surround(std::span<const RimEdge> rim, const SceneInfo& scene, const OpenSea& sea) {
  std::vector<Instance> instances;
  const float size = std::max({scene.bounds.size().x, scene.bounds.size().y, 1e-3F});
  add_sides(rim, scene.bounds.min.z - size / 40, size, instances);
  if (!sea.material) return instances;
  if (const std::optional<float> level = island_sea_level(rim)) {
    add_open_sea(rim, scene, *level, sea, instances);
  } else {
    add_water_sides(rim, sea.material->liquid.value_or(Liquid()).color, instances);
  }
  return instances;
}

}  // namespace orogen
