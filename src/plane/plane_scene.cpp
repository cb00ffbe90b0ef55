#include "plane/plane_scene.h"

#include "art/art.h"
#include "core/parallel.h"
#include "kit/surround.h"

namespace orogen {
namespace {

constexpr int plane_chunk_cells = 32;
constexpr float metres_per_cell = 2;

// Grass, and over it rock, sand and snow by the red, green and blue of `weights`.
MaterialRef plane_material(Image weights) {
  constexpr std::array kinds{SurfaceClass::grass, SurfaceClass::rock, SurfaceClass::sand, SurfaceClass::snow};
  Splat splat{std::vector<Splat::Layer>(kinds.size())};
  parallel_for(kinds.size(),
               [&](size_t i) { splat.layers[i] = {art::ground_texture(kinds[i]), i == 1 ? 0.4F : 1, i == 1}; });
  splat.uv_per_unit = metres_per_cell / 9;
  splat.weights = make_texture({.name = "built-in/plane",
                                .image = std::move(weights),
                                .wrap_u = Wrap::clamp,
                                .wrap_v = Wrap::clamp,
                                .mipmaps = false});
  return std::make_shared<const Material>(Material{"ground", std::move(splat)});
}

Rgba plane_weights(const Plane& plane, std::optional<double> sea_level, float height, float slope, float ragged) {
  const float floor = std::max(plane.min, static_cast<float>(sea_level.value_or(plane.min)));
  const float altitude = (height - floor) / std::max(plane.max - floor, 14.0F) + 0.05F * ragged;
  const float snow = smoothstep(0.72F, 0.8F, altitude) * (1 - smoothstep(1.1F, 1.7F, slope));
  const float rock =
      std::max(smoothstep(0.7F, 1.05F, slope + 0.1F * ragged), smoothstep(0.55F, 0.68F, altitude)) * (1 - snow);
  const float over_sea = sea_level ? height - static_cast<float>(*sea_level) + 0.2F * ragged : infinity;
  return to_rgba({rock, (1 - smoothstep(0.3F, 0.7F, over_sea)) * (1 - rock - snow), snow, 1});
}

std::vector<Part> plane_parts(GridSize cells, const MaterialRef& material, std::vector<uint32_t>& indices) {
  std::vector<Part> parts;
  indices.resize(static_cast<size_t>(cells.width) * cells.height * 6);
  uint32_t* next = indices.data();
  const uint32_t row = cells.width + 1;
  for (int top = 0; top < cells.height; top += plane_chunk_cells) {
    for (int left = 0; left < cells.width; left += plane_chunk_cells) {
      const auto first = static_cast<uint32_t>(next - indices.data());
      for (int y = top; y < std::min(top + plane_chunk_cells, cells.height); ++y) {
        for (int x = left; x < std::min(left + plane_chunk_cells, cells.width); ++x) {
          const uint32_t corner = y * row + x;
          for (const uint32_t offset : {0U, 1U, row + 1, 0U, row + 1, row}) *next++ = corner + offset;
        }
      }
      parts.push_back({material, {first, static_cast<uint32_t>(next - indices.data()) - first}});
    }
  }
  return parts;
}

std::vector<RimEdge> plane_rim(std::span<const Vec3> surface, GridSize cells) {
  std::vector<RimEdge> rim;
  const int row = cells.width + 1;
  int at = 0;
  for (const auto& [stride, count] :
       {std::pair(1, cells.width), {row, cells.height}, {-1, cells.width}, {-row, cells.height}}) {
    for (int i = 0; i < count; ++i, at += stride)
      rim.push_back({RimPoint{surface[at]}, RimPoint{surface[at + stride]}});
  }
  return rim;
}

ModelRef plane_sea(float reach, float level) {
  Mesh mesh{{{-reach, -reach, level}, {reach, -reach, level}, {-reach, reach, level}, {reach, reach, level}}};
  mesh.indices = {0, 1, 3, 0, 3, 2};
  const Stage stage{.color = {.scale = {0.12F, 0.38F, 0.55F}},
                    .alpha = {.scale = 0.85F},
                    .blend = blend_alpha,
                    .depth_write = false,
                    .sunlit = true};
  Material material{
      .name = "sea", .shading = Stages{{stage}}, .sort = sort_blended, .liquid = Liquid{LiquidKind::ocean}};
  return make_model("sea", std::move(mesh), {{std::make_shared<const Material>(std::move(material)), {0, 6}}});
}

}  // namespace

Plane plane_of(std::span<const double> heights, GridSize cells, std::optional<double> sea_level) {
  constexpr double tallest = 1e7;  // Past this a float cannot tell two cells apart.
  Plane plane{nullptr, cells, infinity, -infinity};
  for (const double height : heights) {
    if (std::isinf(height)) continue;
    plane.min = std::min(plane.min, static_cast<float>(std::clamp(height, -tallest, tallest)));
    plane.max = std::max(plane.max, static_cast<float>(std::clamp(height, -tallest, tallest)));
  }
  if (plane.min > plane.max) plane.min = plane.max = 0;
  const int columns = cells.width + 1;
  const auto height_of = [&](int x, int y) {
    return static_cast<float>(std::clamp<double>(heights[static_cast<size_t>(y) * columns + x], plane.min, plane.max));
  };

  const size_t count = cells.vertex_count();
  Mesh mesh{std::vector<Vec3>(count),
            std::vector<Vec3>(count),
            {std::vector<Vec2>(count), std::vector<Vec2>(count)},
            std::vector<Rgba>(count)};
  Image weights(columns, cells.height + 1);
  const Vec2 size(cells.width, cells.height);
  parallel_for(cells.height + 1, [&](size_t row) {
    const auto y = static_cast<int>(row);
    const int south = std::max(y - 1, 0);
    const int north = std::min(y + 1, cells.height);
    for (int x = 0; x < columns; ++x) {
      const int west = std::max(x - 1, 0);
      const int east = std::min(x + 1, cells.width);
      const Vec2 slope = Vec2(height_of(east, y) - height_of(west, y), height_of(x, north) - height_of(x, south)) /
                         Vec2(east - west, north - south);
      const size_t i = row * columns + x;
      const Vec2 at(x, y);
      const float ragged = value_noise(at / 5.3F);
      mesh.positions[i] = {at - size / 2.0F, height_of(x, y)};
      mesh.normals[i] = glm::normalize(Vec3(-slope, 1));
      mesh.uv_sets[0][i] = at * (metres_per_cell / 9);
      mesh.uv_sets[1][i] = (at + 0.5F) / (size + 1.0F);
      mesh.colors[i] = Splat::vertex_color({1 + 0.06F * ragged, 1 + 0.03F * ragged, 1});
      weights.pixels[i] = plane_weights(plane, sea_level, mesh.positions[i].z, glm::length(slope), ragged);
    }
  });
  std::vector<Part> parts = plane_parts(cells, plane_material(std::move(weights)), mesh.indices);
  Region region{{Instance{make_model("plane", std::move(mesh), std::move(parts))}}};

  SceneInfo info{.name = "plane",
                 .bounds = region.instances[0].model->bounds,
                 .units_per_metre = 1 / metres_per_cell,
                 .near_plane = 0.1F};

  info.default_camera = overview_camera(info.bounds, 105, 28);
  add_cut_sides(plane_rim(region.instances[0].model->mesh.positions, cells), info.bounds, region);
  info.daylight.emplace();
  if (sea_level && *sea_level > plane.min) {
    const float seen_from = glm::length(info.default_camera.eye - info.bounds.centre());
    info.daylight->fog_start = 1.5F * seen_from;
    info.daylight->fog_end = 16 * seen_from;
    region.instances.push_back({plane_sea(20 * seen_from, static_cast<float>(*sea_level))});
  }
  plane.scene = make_scene(std::move(info), std::move(region));
  return plane;
}

}  // namespace orogen
