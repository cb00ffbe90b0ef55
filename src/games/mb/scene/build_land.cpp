#include <map>
#include <unordered_map>

#include "art/art.h"
#include "games/mb/codes.h"
#include "games/mb/scene/build.h"

namespace orogen::mb {
namespace {

// With normals that go on smoothly into the next tile.
Mesh dry_land(const Ground& ground, const TileFaces& faces, const Waters& waters) {
  Mesh mesh;
  std::unordered_map<uint32_t, uint32_t> renumbered(faces.own.size());
  const auto add = [&](const Numbers& triangles) {
    for (const uint32_t triangle : triangles) {
      if (is_wet(ground.code(triangle))) continue;
      for (const uint32_t corner : upward(ground, triangle)) {
        const auto [entry, is_new] = renumbered.try_emplace(corner, mesh.positions.size());
        if (is_new) mesh.positions.emplace_back(ground.vertex(corner));
        mesh.indices.push_back(entry->second);
      }
    }
  };
  add(faces.own);
  const size_t own_vertices = mesh.positions.size();
  const size_t own_indices = mesh.indices.size();
  add(faces.around);
  compute_normals(mesh);
  for (const auto& [vertex, shift] : waters.bank_shifts) {
    if (const auto own = renumbered.find(vertex); own != renumbered.end())
      mesh.positions[own->second] += Vec3(shift, 0);
  }
  mesh.positions.resize(own_vertices);
  mesh.normals.resize(own_vertices);
  mesh.indices.resize(own_indices);
  return mesh;
}

void add_bed(const Waters& waters, Mesh& mesh) {
  Mesh bed{.positions = waters.surface.positions, .indices = waters.surface.indices};
  for (size_t i = 0; i < bed.positions.size(); ++i) bed.positions[i].z -= waters.surface.depths[i];
  compute_normals(bed);
  const auto first = static_cast<uint32_t>(mesh.positions.size());
  mesh.positions.insert(mesh.positions.end(), bed.positions.begin(), bed.positions.begin() + waters.own_vertices);
  mesh.normals.insert(mesh.normals.end(), bed.normals.begin(), bed.normals.begin() + waters.own_vertices);
  for (uint32_t i = 0; i < waters.own_indices; ++i) mesh.indices.push_back(first + bed.indices[i]);
}

}  // namespace

ModelRef build_land(const Ground& ground, const TileFaces& faces, const Waters& waters, const Cover& cover) {
  Mesh mesh = dry_land(ground, faces, waters);
  add_bed(waters, mesh);
  mesh.uv_sets.resize(2);
  for (const Vec3& position : mesh.positions) {
    mesh.uv_sets[0].push_back(Vec2(position) / land_repeat);
    mesh.uv_sets[1].push_back(cover.uv(position));
    mesh.colors.push_back(Splat::vertex_color(art::ground_variation(Vec2(position) * 2.0F)));
  }

  std::map<size_t, Numbers> groups;  // By material.
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    const std::span<const uint32_t> corners = std::span(mesh.indices).subspan(i, 3);
    Box bounds;
    for (const uint32_t corner : corners) bounds.add(mesh.positions[corner]);
    Numbers& group = groups[cover.cheapest_for(bounds)];
    group.insert(group.end(), corners.begin(), corners.end());
  }
  mesh.indices.clear();
  std::vector<Part> parts;
  for (const auto& [material, indices] : groups) {
    const IndexRange range{static_cast<uint32_t>(mesh.indices.size()), static_cast<uint32_t>(indices.size())};
    parts.push_back({cover.material(material), range});
    mesh.indices.insert(mesh.indices.end(), indices.begin(), indices.end());
  }
  return make_model("land", std::move(mesh), std::move(parts));
}

}  // namespace orogen::mb
