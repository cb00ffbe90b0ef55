#include "exchange/export_scene.h"

#include <bit>
#include <set>

#include "core/parallel.h"
#include "exchange/export_region.h"

namespace orogen {
namespace {

// Joins the regions into objects, in metres.
class Assembly {
 public:
  Assembly(const SceneInfo& scene, const ShapeOptions& options)
      : scale_(scene.is_miniature ? 1 : 1 / scene.units_per_metre),
        stretch_(static_cast<float>(options.z_scale.value_or(1))) {}

  void add(ExportedRegion region, const std::string& name) {
    MeshObject object{name};
    for (FlatMesh& mesh : region.ground) close_seams(mesh);
    has_ground_ = has_ground_ || !region.ground.empty();
    move_into(object, region.ground, stretch_);
    move_into(object, region.solid, stretch_);
    move_into(movers_, region.movers, stretch_);
    move_into(water_, region.liquid, stretch_);
    objects_.push_back(std::move(object));
  }

  // Each model is stored once. --z-scale moves an object with the ground, and does not stretch it.
  void place(const Instance& instance, Flattener& flattener) {
    const auto [entry, is_new] = models_.try_emplace(instance.model, placed_.size());
    if (is_new) {
      ExportedRegion flat = export_region({{{instance.model, Mat4(1), Role::entity}}}, "", {}, flattener);
      MeshObject& object = placed_.emplace_back(MeshObject{instance.model->name});
      move_into(object, flat.movers, 1);
      move_into(object, flat.liquid, 1);
    }
    Mat4 matrix = instance.transform;
    matrix[3] *= Vec4(scale_, scale_, scale_ * stretch_, 1);
    const bool is_first_copy = seen_.emplace(entry->second, std::bit_cast<std::array<uint32_t, 16>>(matrix)).second;
    if (is_first_copy) placed_[entry->second].placements.push_back(matrix);
  }

  ExportedMesh write(const Path& path, const ShapeOptions& options, Report& report) {
    objects_.push_back(std::move(movers_));
    objects_.push_back(std::move(water_));
    std::ranges::move(placed_, std::back_inserter(objects_));
    std::erase_if(objects_, [](const MeshObject& object) { return object.meshes.empty(); });
    if (objects_.empty())
      fail(ErrorCode::bad_argument, "{}: there is nothing to export{}", path.string(),
           options.region ? " in the region" : "");
    if (extension_of(path) == ".glb") {
      write_glb(objects_, path);
    } else {
      write_obj(objects_, path, options.obj_axes);
      if (has_lightmaps_)
        report.warn("lost", "OBJ has no second set of coordinates, so the lightmaps are left out; .glb keeps them");
    }
    if (options.max_error && !has_ground_)
      report.warn("ignored_option", "--max-error simplifies terrain, and this map has none");
    return {triangles_, scale_, !models_.empty()};
  }

 private:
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
      mesh.vertices.shrink_to_fit();
      object.meshes.push_back(std::move(mesh));
    }
  }

  float scale_;
  float stretch_;
  std::vector<MeshObject> objects_;
  std::vector<MeshObject> placed_;
  std::map<ModelRef, size_t> models_;  // Their places in that.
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
  Assembly assembly(info, options);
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
