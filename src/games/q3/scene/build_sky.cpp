#include "games/q3/scene/build_sky.h"

#include "games/q3/cube.h"
#include "games/q3/scene/substitutes.h"

namespace orogen::q3 {
namespace {

constexpr float sky_half_size = 2048;
constexpr int cloud_cells = 8;  // The engine interpolates between the corners of this many, and so must we.

template <class Coordinates>
IndexRange add_sky_side(Mesh& mesh, const CubeSide& side, int cells, const Coordinates& coordinates) {
  const auto first_index = static_cast<uint32_t>(mesh.indices.size());
  for (int row = 0; row <= cells; ++row) {
    for (int column = 0; column <= cells; ++column) {
      const auto here = static_cast<uint32_t>(mesh.positions.size());
      const Vec3 direction = side.direction(Vec2(column, row) / Vec2(cells));
      mesh.positions.push_back(direction * sky_half_size);
      mesh.uv_sets[0].push_back(coordinates(direction));
      const uint32_t below = here + cells + 1;
      if (row < cells && column < cells)
        mesh.indices.insert(mesh.indices.end(), {here, below, below + 1, here, below + 1, here + 1});
    }
  }
  return {first_index, static_cast<uint32_t>(mesh.indices.size()) - first_index};
}

}  // namespace

Vec2 cloud_coordinates(const Vec3& direction, float cloud_height) {
  constexpr float radius = 4096;
  const Vec3 unit = glm::normalize(direction);
  const float rise = radius * unit.z;
  const float reach = std::sqrt(std::max(rise * rise + (2 * radius + cloud_height) * cloud_height, 0.0F)) - rise;
  const Vec3 point = normalize_or(unit * reach + Vec3(0, 0, radius), {0, 0, 1});
  return glm::acos(glm::clamp(Vec2(point), -1.0F, 1.0F));
}

ModelRef build_sky(const Shader& shader, Stages clouds, float cloud_height, Textures& textures) {
  Mesh mesh{.uv_sets = {{}}};
  std::vector<Part> parts;
  const auto add_part = [&](Stages stages, IndexRange indices) {
    for (Stage& stage : stages.stages) stage.depth_write = stage.depth_equal = false;
    const Material material{.name = shader.name,
                            .shading = std::move(stages),
                            .sort = sort_blended,
                            .order = static_cast<int>(parts.size()),
                            .sides = Sides::both};
    parts.push_back({std::make_shared<Material>(material), indices});
  };
  const std::vector<ImageUse>& images = shader.images;
  const bool built_in = shader.script.sky->prefix == substitute_sky;
  const bool has_box = images.size() >= 6 && images[0].role == ImageUse::Role::sky_side && images[0].file;
  for (size_t i = 0; i < 6 && (built_in || has_box); ++i) {
    const CubeSide& layout = (built_in ? sky_sides : sides_named(images[0].name))[i];
    const TextureRef side = built_in ? substitute_sky_sides()[i] : textures.image(images[i], {.clamp = true});
    add_part({{Stage{.frames = {side}}}},
             add_sky_side(mesh, sky_sides[i], 1, [&](const Vec3& direction) { return layout.uv(direction); }));
  }
  if (!clouds.stages.empty()) {
    IndexRange indices{static_cast<uint32_t>(mesh.indices.size())};
    // The engine leaves the bottom to the box. With no box it shows stale pixels there, and clouds are better.
    for (const CubeSide& side : std::span(sky_sides).first(parts.empty() ? 6 : 5)) {
      indices.count += add_sky_side(mesh, side, cloud_cells, [&](const Vec3& direction) {
                         return cloud_coordinates(direction, cloud_height);
                       }).count;
    }
    clouds.deforms.clear();
    add_part(std::move(clouds), indices);
  }
  mesh.colors.assign(mesh.positions.size(), Rgba(255));
  return make_model(shader.name, std::move(mesh), std::move(parts));
}

}  // namespace orogen::q3
