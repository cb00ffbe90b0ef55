#include "exchange/export_region.h"

#include "exchange/bake.h"
#include "exchange/mesh_builder.h"
#include "terrain/decimate.h"

namespace orogen {
namespace {

// Builders in the order of their first use, so that a file never depends on addresses.
template <class Key>
class Builders {
 public:
  MeshBuilder& get(const Key& key, const std::optional<Box>& clip, bool by_position) {
    const auto [entry, added] = places_.try_emplace(key, all.size());
    if (added) all.emplace_back(key, MeshBuilder(clip, by_position));
    return all[entry->second].second;
  }

  std::vector<std::pair<Key, MeshBuilder>> all;

 private:
  std::map<Key, size_t> places_;
};

// `stage` gives the coordinates and colours; without one, the texture is baked.
void add_part(const Instance& instance, const Part& part, const Stage* stage, MeshBuilder& builder) {
  const Mesh& mesh = instance.model->mesh;
  const glm::mat3 turn = glm::transpose(glm::inverse(glm::mat3(instance.transform)));
  const bool lit = lightmap_of(*part.material) && mesh.uv_sets.size() > 1 && !mesh.uv_sets[1].empty();
  const bool reversed = (part.material->sides == Sides::back) != (glm::determinant(instance.transform) < 0);
  for (uint32_t first = part.indices.first; first < part.indices.first + part.indices.count; first += 3) {
    FlatTriangle triangle;
    for (uint32_t corner = 0; corner < 3; ++corner) {
      const uint32_t index = mesh.indices[first + corner];
      FlatVertex& vertex = triangle[reversed ? 2 - corner : corner];
      vertex.position = instance.transform * Vec4(mesh.positions[index], 1);
      if (!mesh.normals.empty()) vertex.normal = normalize_or(turn * mesh.normals[index], vertex.normal);
      if (lit) vertex.light_uv = mesh.uv_sets[1][index];
      if (stage == nullptr) continue;
      vertex.uv = stage_uv(*stage, mesh, index);
      const Vec4 scale(stage->color.kind == ColorSource::Kind::vertex ? Vec3(steady_tint(*stage)) : Vec3(1), 1);
      vertex.color = to_rgba(scale * vertex_tint(*stage, mesh.colors.empty() ? Rgba(255) : mesh.colors[index]));
    }
    builder.add(triangle);
  }
}

void simplify(FlatMesh& mesh, float max_error) {
  std::vector<Vec3> positions(mesh.vertices.size());
  std::ranges::transform(mesh.vertices, positions.begin(), &FlatVertex::position);
  mesh.indices = decimate(positions, mesh.indices, max_error);
  drop_unused_vertices(mesh);
}

class RegionExporter {
 public:
  RegionExporter(const RegionSettings& settings, Flattener& flattener) : settings_(settings), flattener_(flattener) {}

  void add(const Instance& instance) {
    for (const Part& part : instance.model->parts) {
      const Box bounds = part.bounds.transformed(instance.transform);
      const auto clip = settings_.clip;
      if (clip && (bounds.min.x > clip->max.x || bounds.min.y > clip->max.y || bounds.max.x < clip->min.x ||
                   bounds.max.y < clip->min.y))
        continue;
      const Material& material = *part.material;
      const auto* stages = std::get_if<Stages>(&material.shading);
      if (instance.role == Role::ground && needs_baking(material)) {
        to_bake_.push_back({&instance.model->mesh, &part, instance.transform});
        // An overlay adds paint to the ground, but no faces.
        if (stages != nullptr && !stages->stages[0].blend.replaces()) continue;
        const TextureRef light = lightmap_of(material);
        add_part(instance, part, nullptr, ground_.get(light, clip, !light));
      } else if (stages != nullptr && !stages->stages.empty()) {
        auto& builders = material.liquid ? liquid_ : instance.role == Role::entity ? movers_ : solid_;
        add_part(instance, part, &leading_stage(*stages), builders.get(flattener_.flatten(part.material), clip, false));
      }
    }
  }

  ExportedRegion finish(const std::string& name) {
    return {finish_ground(name), meshes_of(solid_), meshes_of(movers_), meshes_of(liquid_)};
  }

 private:
  static std::vector<FlatMesh> meshes_of(Builders<FlatMaterialRef>& builders) {
    std::vector<FlatMesh> meshes;
    for (auto& [material, builder] : builders.all) {
      meshes.push_back(builder.take());
      meshes.back().material = material;
    }
    return meshes;
  }

  std::vector<FlatMesh> finish_ground(const std::string& name) {
    std::vector<FlatMesh> meshes;
    Box area;
    for (auto& [light, builder] : ground_.all) {
      meshes.push_back(builder.take());
      for (const FlatVertex& vertex : meshes.back().vertices) area.add(vertex.position);
    }
    if (area.empty()) return {};
    const BakedGround baked = bake_ground(to_bake_, area, settings_.bake_side);
    const EncodedImageRef image = encoded_image(baked.image, name, false, false);
    for (size_t i = 0; i < meshes.size(); ++i) {
      if (settings_.max_error) simplify(meshes[i], *settings_.max_error);
      for (FlatVertex& vertex : meshes[i].vertices) vertex.uv = baked.uv(vertex.position);
      meshes[i].material =
          std::make_shared<const FlatMaterial>(FlatMaterial{name, image, flattener_.lightmap(ground_.all[i].first)});
    }
    return meshes;
  }

  const RegionSettings& settings_;
  Flattener& flattener_;
  std::vector<BakePart> to_bake_;
  Builders<TextureRef> ground_;  // By lightmap.
  Builders<FlatMaterialRef> solid_;
  Builders<FlatMaterialRef> movers_;
  Builders<FlatMaterialRef> liquid_;
};

}  // namespace

ExportedRegion export_region(const Region& region, const std::string& name, const RegionSettings& settings,
                             Flattener& flattener) {
  RegionExporter exporter(settings, flattener);
  for (const Instance& instance : region.instances) {
    if (instance.role != Role::prop) exporter.add(instance);
  }
  ExportedRegion exported = exporter.finish(name);
  std::ranges::copy_if(region.instances, std::back_inserter(exported.objects), [&](const Instance& instance) {
    const Vec3 origin(Vec2(instance.transform[3]), 0);
    // A prop that was built where it lies is scenery around the map.
    const bool is_placed = instance.is_object || (instance.role == Role::prop && instance.transform != Mat4(1));
    return is_placed && (!settings.clip || settings.clip->distance_to(origin) == 0);
  });
  return exported;
}

}  // namespace orogen
