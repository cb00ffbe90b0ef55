#include "games/wow/scene/prop_models.h"

#include <unordered_map>

#include "games/wow/scene/build.h"

namespace orogen::wow {
namespace {

using Blending = Coating::Blending;

Blend blend_of(Blending blending) {
  switch (blending) {
    case Blending::alpha: return blend_alpha;
    case Blending::add: return blend_add;
    case Blending::add_by_alpha: return {BlendFactor::source_alpha, BlendFactor::one};
    case Blending::multiply: return blend_multiply;
    case Blending::multiply_twice: return {BlendFactor::target_color, BlendFactor::source_color};
    default: return {};
  }
}

// Null for what is better left out: the unseen, and a glow or a veil whose texture is missing.
MaterialRef material_of(const Coating& coating, Materials& materials, Report& report) {
  if (coating.color.a == 0) return nullptr;
  const TextureRef texture = materials.of_model(coating.texture, coating.clamps_u, coating.clamps_v, report);
  if (!texture && !coating.is_solid()) return nullptr;
  Stage stage{.blend = blend_of(coating.blending), .depth_write = coating.is_solid()};
  if (texture) stage.frames = {texture};
  const Vec3 bare = coating.blending == Blending::cut_out ? Vec3(0.27F, 0.36F, 0.2F) : Vec3(0.52F, 0.49F, 0.44F);
  stage.color.scale = Vec3(coating.color) * (texture ? Vec3(1) : bare);
  if (!coating.is_solid()) stage.alpha.scale = coating.color.a;
  if (coating.blending == Blending::add) stage.color.scale *= coating.color.a;
  if (coating.is_sphere_mapped) stage.coords.kind = CoordSource::Kind::environment;
  // The client cuts at 224/255, but on mip levels that were made for it. On plain averages, far leaves would vanish.
  if (coating.blending == Blending::cut_out) stage.alpha_test = {AlphaTest::Kind::at_least, 0.5F};
  if (coating.light == Coating::Light::vertex) stage.color.kind = ColorSource::Kind::vertex;
  stage.sunlit = coating.light <= Coating::Light::sun_and_vertex && coating.blending <= Blending::alpha;

  Stages stages{{stage}};
  if (coating.light == Coating::Light::sun_and_vertex && coating.is_solid()) {
    Stage& lamps = stages.stages.emplace_back(stage);
    lamps.color.kind = ColorSource::Kind::vertex;
    lamps.blend = blend_add;
    lamps.sunlit = lamps.depth_write = false;
    lamps.depth_equal = true;
  }
  return std::make_shared<const Material>(Material{
      .name = fmt::format("{} {}{}{}", coating.texture.empty() ? "untextured" : GamePath(coating.texture).text(),
                          static_cast<int>(coating.blending), static_cast<int>(coating.light),
                          coating.two_sided ? "b" : ""),
      .shading = std::move(stages),
      .sort = coating.is_solid() ? sort_opaque : sort_blended,
      .order = coating.layer,
      .sides = coating.two_sided ? Sides::both : Sides::front});
}

IndexRange add_pool(const Shape::Pool& pool, Mesh& mesh) {
  constexpr auto yards_per_repeat = static_cast<float>(4 * cell_size);
  const size_t first_index = mesh.indices.size();
  for (size_t i = 0; i < pool.corners.size(); ++i) {
    const auto at = static_cast<uint32_t>(mesh.positions.size());
    if (i % 4 == 0) mesh.indices.insert(mesh.indices.end(), {at, at + 1, at + 2, at, at + 2, at + 3});
    mesh.positions.push_back(pool.corners[i]);
    mesh.normals.emplace_back(0, 0, 1);
    mesh.uv_sets[0].push_back(Vec2(pool.corners[i]) / yards_per_repeat);
    mesh.colors.emplace_back(190, 210, 230, 190);
  }
  return range_from(mesh, first_index);
}

// Draws the vertices in each cube of a grid together, and drops the triangles that this flattens. Each vertex keeps its
// own texture coordinates, so leaves stay leaves. Null where it would save little.
ModelRef distant_version(const std::string& name, const Mesh& fine, std::vector<Part> parts, const Box& bounds) {
  constexpr float cubes_in_height = 12;  // It is shown when a cube is about two pixels.
  const float cube = bounds.size().z / cubes_in_height;
  if (!(cube > 0)) return nullptr;
  std::unordered_map<uint64_t, uint32_t> first_in_cube;
  std::vector<uint32_t> leaders(fine.positions.size());
  for (uint32_t i = 0; i < leaders.size(); ++i) {
    const Vec3 at = (fine.positions[i] - bounds.min) / cube;
    const auto step = [&](int axis) { return static_cast<uint64_t>(floor_within(at[axis], 0, 0xFFFFF)) << 20 * axis; };
    leaders[i] = first_in_cube.try_emplace(step(0) | step(1) | step(2), i).first->second;
  }
  Mesh mesh{.uv_sets = {{}}};
  std::vector<uint32_t> copies(leaders.size(), UINT32_MAX);
  const auto add_corner = [&](uint32_t vertex) {
    if (copies[vertex] == UINT32_MAX) {
      copies[vertex] = static_cast<uint32_t>(mesh.positions.size());
      mesh.positions.push_back(fine.positions[leaders[vertex]]);
      mesh.normals.push_back(fine.normals[vertex]);
      mesh.uv_sets[0].push_back(fine.uv_sets[0][vertex]);
      if (!fine.colors.empty()) mesh.colors.push_back(fine.colors[vertex]);
    }
    mesh.indices.push_back(copies[vertex]);
  };
  for (Part& part : parts) {
    const size_t first_index = mesh.indices.size();
    for (uint32_t i = part.indices.first; i < part.indices.first + part.indices.count; i += 3) {
      const std::span corners = std::span(fine.indices).subspan(i, 3);
      const glm::uvec3 led(leaders[corners[0]], leaders[corners[1]], leaders[corners[2]]);
      if (led.x != led.y && led.y != led.z && led.z != led.x) std::ranges::for_each(corners, add_corner);
    }
    part.indices = range_from(mesh, first_index);
  }
  if (mesh.indices.empty() || 5 * mesh.indices.size() > 4 * fine.indices.size()) return nullptr;
  return make_model(name + " (distant)", std::move(mesh), std::move(parts));
}

}  // namespace

ModelRef build_prop(std::string name, const Shape& shape, Materials& materials, Report& report) {
  Mesh mesh = shape.mesh;
  mesh.uv_sets.resize(1);
  mesh.indices.clear();
  // Batches that look alike become one part, and so one call.
  std::vector<Part> parts;
  std::vector<const Shape::Batch*> left;
  left.reserve(shape.batches.size());
  for (const Shape::Batch& batch : shape.batches) left.push_back(&batch);
  while (!left.empty()) {
    const Coating& coating = left.front()->coating;
    const auto is_alike = [&](const Shape::Batch* batch) { return batch->coating == coating; };
    const MaterialRef material = material_of(coating, materials, report);
    const size_t first_index = mesh.indices.size();
    for (const Shape::Batch* batch : left) {
      const std::span corners = std::span(shape.mesh.indices).subspan(batch->indices.first, batch->indices.count);
      if (material && is_alike(batch)) mesh.indices.insert(mesh.indices.end(), corners.begin(), corners.end());
    }
    if (material) parts.push_back({material, range_from(mesh, first_index)});
    std::erase_if(left, is_alike);
  }
  for (const Shape::Pool& pool : shape.pools)
    parts.push_back({materials.liquid(pool.kind, pool.variety, DVec2(0), report), add_pool(pool, mesh)});
  ModelRef distant = distant_version(name, mesh, parts, shape.bounds);
  return make_model(std::move(name), std::move(mesh), std::move(parts), std::move(distant));
}

ModelRef plain_block() {
  static const ModelRef block = [] {
    Mesh mesh{.uv_sets = {{}}};
    for (uint32_t face = 0; face < 6; ++face) {
      const glm::mat3 axes(face < 3 ? 1 : -1);
      const auto axis = static_cast<int>(face % 3);
      const Vec3 normal = axes[axis];
      const Vec3 across = axes[(axis + 1) % 3];
      const Vec3 up = glm::cross(normal, across);
      for (const Vec2 corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)}) {
        mesh.positions.push_back((normal + across * corner.x + up * corner.y) * 0.5F);
        mesh.normals.push_back(normal);
        mesh.uv_sets[0].push_back(corner);
      }
      for (const uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(4 * face + corner);
    }
    const Stage plaster{.color = {.scale = {0.68F, 0.64F, 0.57F}}, .sunlit = true};
    const Part whole{std::make_shared<const Material>(Material{"built-in/block", Stages{{plaster}}}),
                     range_from(mesh, 0)};
    return make_model("building", std::move(mesh), {whole});
  }();
  return block;
}

}  // namespace orogen::wow
