#include <map>

#include "art/art.h"
#include "games/mb/codes.h"
#include "games/mb/scene/build.h"
#include "games/mb/scene/cover.h"

namespace orogen::mb {
namespace {

constexpr float land_repeat = 11;
constexpr int patches_a_side = 6;  // The unit of culling.

Mesh land_and_bed(const Ground& ground, const Waters& waters) {
  Mesh mesh;
  mesh.positions.assign(ground.mesh().vertices.begin(), ground.mesh().vertices.end());
  for (const Triangle& triangle : ground.triangles()) {
    if (!is_wet(triangle.code)) std::ranges::copy(upward(ground.mesh(), triangle), std::back_inserter(mesh.indices));
  }
  const auto first = static_cast<uint32_t>(mesh.positions.size());
  for (size_t i = 0; i < waters.surface.positions.size(); ++i) {
    mesh.positions.push_back(waters.surface.positions[i] - Vec3(0, 0, waters.surface.depths[i]));
  }
  for (const uint32_t index : waters.surface.indices) mesh.indices.push_back(first + index);
  compute_normals(mesh);
  return mesh;
}

}  // namespace

ModelRef build_land(const Ground& ground, const Waters& waters) {
  Cover cover(ground);
  Mesh mesh = land_and_bed(ground, waters);
  Box whole;
  mesh.uv_sets.resize(2);
  for (const Vec3& position : mesh.positions) {
    whole.add(position);
    mesh.uv_sets[0].push_back(Vec2(position) / land_repeat);
    mesh.uv_sets[1].push_back(cover.uv(position));
    mesh.colors.push_back(Splat::vertex_color(art::ground_variation(Vec2(position) * 2.0F)));
  }

  std::map<std::pair<std::string, int>, std::pair<MaterialRef, std::vector<uint32_t>>> groups;
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    const std::span<const uint32_t> corners = std::span(mesh.indices).subspan(i, 3);
    Box bounds;
    for (const uint32_t corner : corners) bounds.add(mesh.positions[corner]);
    const Vec3 place = (bounds.centre() - whole.min) / whole.size() * float{patches_a_side};
    const MaterialRef material = cover.material_for(bounds);
    auto& group = groups[{material->name, floor_within(place.y, 0, patches_a_side - 1) * patches_a_side +
                                              floor_within(place.x, 0, patches_a_side - 1)}];
    group.first = material;
    group.second.insert(group.second.end(), corners.begin(), corners.end());
  }
  mesh.indices.clear();
  std::vector<Part> parts;
  for (const auto& [key, group] : groups) {
    parts.push_back(
        {group.first, {static_cast<uint32_t>(mesh.indices.size()), static_cast<uint32_t>(group.second.size())}});
    mesh.indices.insert(mesh.indices.end(), group.second.begin(), group.second.end());
  }
  return make_model("land", std::move(mesh), std::move(parts));
}

}  // namespace orogen::mb
