#include "exchange/export_scene.h"

#include <bit>
#include <set>

#include "core/parallel.h"
#include "exchange/export_region.h"
#include "exchange/vertex_light.h"

namespace orogen {
namespace {

// `scale` takes the scene's units to metres.
MeshSurroundings surroundings_of(const SceneInfo& scene, const Vec3& scale, const std::optional<Area>& region) {
  MeshSurroundings all{scene.default_camera, scene.near_plane * scale.x, 1, scene.daylight};
  Box shown = scene.bounds;
  if (region) {
    shown = Box();
    shown.add(Vec3(region->x0, region->y0, scene.bounds.min.z));
    shown.add(Vec3(region->x1, region->y1, scene.bounds.max.z));
    shown = {glm::max(shown.min, scene.bounds.min), glm::min(shown.max, scene.bounds.max)};
    if (scene.daylight && !shown.empty()) all.camera = overview_camera(shown, scene.default_camera.yaw, 40);
  }
  const float reach = glm::distance(all.camera.eye, scene.bounds.centre()) + glm::length(scene.bounds.size());
  all.far_plane = std::clamp(reach * std::max(scale.x, std::abs(scale.z)), 2 * all.near_plane, 1e30F);
  all.camera.eye *= scale;
  for (Place place : scene.places) {
    if (region && shown.distance_to(Vec3(Vec2(place.position), shown.min.z)) > 0) continue;
    place.position *= scale;
    all.places.push_back(std::move(place));
  }
  return all;
}

// Writes the regions as they come, in metres.
class Assembly {
 public:
  Assembly(const SceneInfo& scene, const Path& path, const ShapeOptions& options)
      : scale_(scene.is_miniature ? 1 : 1 / scene.units_per_metre),
        stretch_(static_cast<float>(options.z_scale.value_or(1))),
        is_glb_(extension_of(path) == ".glb"),
        writer_(is_glb_ ? glb_writer(path, surroundings_of(scene, {scale_, scale_, scale_ * stretch_}, options.region))
                        : obj_writer(path, options.obj_axes)) {}

  void add(ExportedRegion region, const std::string& name) {
    MeshObject object{name};
    for (FlatMesh& mesh : region.ground) close_seams(mesh);
    if (is_glb_) bake_light(region);
    has_ground_ = has_ground_ || !region.ground.empty();
    move_into(object, region.ground, stretch_);
    move_into(object, region.solid, stretch_);
    move_into(movers_, region.movers, stretch_);
    move_into(water_, region.liquid, stretch_);
    flush(object);
    if (!is_glb_) return;  // An OBJ cannot come back to an object.
    flush(movers_);
    flush(water_);
  }

  // Each model is stored once. --z-scale moves an object with the ground, and does not stretch it.
  void place(const Instance& instance, Flattener& flattener) {
    constexpr float tint_steps = 6;  // Few, as each tint needs a copy of the model.
    const Vec4 tint(glm::round(glm::clamp(instance.tint, 0.0F, 1.0F) * tint_steps) / tint_steps, 1);
    const auto [entry, is_new] = models_.try_emplace({instance.model, {tint.r, tint.g, tint.b}}, placed_.size());
    if (is_new) {
      ExportedRegion flat = export_region({{{instance.model, Mat4(1), Role::entity}}}, "", {}, flattener);
      MeshObject& object = placed_.emplace_back(MeshObject{instance.model->name});
      move_into(object, flat.movers, 1);
      move_into(object, flat.liquid, 1);
      for (FlatMesh& mesh : object.meshes) {
        for (FlatVertex& vertex : mesh.vertices) vertex.color = to_rgba(to_color(vertex.color) * tint);
      }
    }
    Mat4 matrix = instance.transform;
    matrix[3] *= Vec4(scale_, scale_, scale_ * stretch_, 1);
    const bool is_first_copy = seen_.emplace(entry->second, std::bit_cast<std::array<uint32_t, 16>>(matrix)).second;
    if (is_first_copy) placed_[entry->second].placements.push_back(matrix);
  }

  ExportedMesh write(const Path& path, const ShapeOptions& options, Report& report) {
    flush(movers_);
    flush(water_);
    for (MeshObject& object : placed_) flush(object);
    if (triangles_ == 0)
      fail(ErrorCode::bad_argument, "{}: there is nothing to export{}", path.string(),
           options.region ? " in the region" : "");
    writer_->finish();
    if (has_lightmaps_ && !is_glb_)
      report.warn("lost", "OBJ has no second set of coordinates, so the lightmaps are left out; .glb keeps them");
    if (options.max_error && !has_ground_)
      report.warn("ignored_option", "--max-error simplifies terrain, and this map has none");
    return {triangles_, scale_, !models_.empty()};
  }

 private:
  static void bake_light(ExportedRegion& region) {
    constexpr float finest_edge = 32;  // Quake's units: two texels of a lightmap.
    std::vector<FlatMesh*> meshes;
    for (std::vector<FlatMesh>* list : {&region.ground, &region.solid, &region.movers, &region.liquid}) {
      for (FlatMesh& mesh : *list) meshes.push_back(&mesh);
    }
    light_vertices(meshes, finest_edge);
  }

  void flush(MeshObject& object) {
    if (!object.meshes.empty()) writer_->add(object);
    object.meshes.clear();
  }

  // Two tiles may round their common edge differently; the one that came first settles it.
  void close_seams(FlatMesh& mesh) {
    constexpr float rounding = 0.01F;
    Box bounds;
    for (const FlatVertex& vertex : mesh.vertices) bounds.add(vertex.position);
    for (FlatVertex& vertex : mesh.vertices) {
      Vec3& at = vertex.position;
      if (at.x != bounds.min.x && at.x != bounds.max.x && at.y != bounds.min.y && at.y != bounds.max.y) continue;
      const float first = edge_heights_.try_emplace({at.x, at.y}, at.z).first->second;
      if (std::abs(first - at.z) <= rounding) at.z = first;
    }
  }

  void move_into(MeshObject& object, std::vector<FlatMesh>& meshes, float stretch) {
    for (FlatMesh& mesh : meshes) {
      if (mesh.indices.empty()) continue;
      for (FlatVertex& vertex : mesh.vertices) {
        vertex.position = glm::clamp(vertex.position * Vec3(scale_, scale_, scale_ * stretch), -1e30F, 1e30F);
        vertex.normal = normalize_or(vertex.normal * Vec3(stretch, stretch, 1), {0, 0, 1});
      }
      triangles_ += mesh.indices.size() / 3;
      has_lightmaps_ = has_lightmaps_ || mesh.material->lightmap;
      object.meshes.push_back(std::move(mesh));
    }
  }

  float scale_;
  float stretch_;
  bool is_glb_;
  std::unique_ptr<MeshWriter> writer_;
  std::vector<MeshObject> placed_;
  std::map<std::pair<ModelRef, std::array<float, 3>>, size_t> models_;  // Their places in that, by tint.
  std::set<std::pair<size_t, std::array<uint32_t, 16>>> seen_;
  MeshObject movers_{"movers"};
  MeshObject water_{"water"};
  std::map<std::pair<float, float>, float> edge_heights_;
  size_t triangles_ = 0;
  bool has_ground_ = false;
  bool has_lightmaps_ = false;
};

}  // namespace

bool is_mesh_output(const Path& path) { return extension_of(path) == ".glb" || extension_of(path) == ".obj"; }

ExportedMesh export_scene(const Scene& scene, const Path& path, const ShapeOptions& options, Report& report) {
  const SceneInfo& info = scene.info();
  RegionSettings settings;
  if (options.max_error) {
    if (!(*options.max_error >= 0))
      fail(ErrorCode::bad_argument, "--max-error is a distance, and cannot be {}", *options.max_error);
    // It is the error of the result, which --z-scale stretches.
    settings.max_error =
        static_cast<float>(std::min(*options.max_error / std::max(std::abs(options.z_scale.value_or(1)), 1e-9), 1e30));
  }
  if (const auto region = options.region) {
    settings.clip.emplace().add(Vec3(region->x0, region->y0, 0));
    settings.clip->add(Vec3(region->x1, region->y1, 0));
  }
  std::vector<RegionId> wanted;
  for (RegionId id = 0; id < info.regions.size(); ++id) {
    const Box& box = info.regions[id];
    const auto clip = settings.clip;
    if (!clip ||
        (box.min.x < clip->max.x && box.min.y < clip->max.y && box.max.x > clip->min.x && box.max.y > clip->min.y))
      wanted.push_back(id);
  }
  // A scene that is not streamed is divided only so that edits are quick, and stays one object.
  const bool is_one_piece = info.streaming_tile_size == 0 && wanted.size() > 1;
  Region whole;
  if (is_one_piece) {
    std::vector<Region> parts(wanted.size());
    std::atomic<size_t> built = 0;
    parallel_for(parts.size(), [&](size_t i) {
      parts[i] = scene.load(wanted[i], report);
      report.progress("Building the scene", static_cast<double>(++built) / static_cast<double>(parts.size()));
    });
    for (Region& part : parts) std::ranges::move(part.instances, std::back_inserter(whole.instances));
    wanted.resize(1);
  }
  // A 3D program must hold all the textures at once.
  settings.bake_side = wanted.size() <= 2 ? 4096 : wanted.size() <= 36 ? 2048 : wanted.size() <= 256 ? 1024 : 512;

  Flattener flattener;
  Assembly assembly(info, path, options);
  const auto name_of = [&](RegionId id) { return wanted.size() == 1 ? "ground" : fmt::format("ground_{}", id); };
  std::vector<ExportedRegion> batch(thread_count());
  for (size_t first = 0; first < wanted.size(); first += batch.size()) {
    const std::span<const RegionId> ids =
        std::span(wanted).subspan(first, std::min(batch.size(), wanted.size() - first));
    parallel_for(ids.size(), [&](size_t i) {
      batch[i] = export_region(is_one_piece ? whole : scene.load(ids[i], report), name_of(ids[i]), settings, flattener);
    });
    for (size_t i = 0; i < ids.size(); ++i) {
      if (options.objects && extension_of(path) == ".glb") {
        for (const Instance& object : batch[i].objects) assembly.place(object, flattener);
      }
      assembly.add(std::move(batch[i]), name_of(ids[i]));
    }
    report.progress("Exporting", static_cast<double>(first + ids.size()) / static_cast<double>(wanted.size()));
  }
  return assembly.write(path, options, report);
}

}  // namespace orogen
