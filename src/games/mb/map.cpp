#include "games/mb/map.h"

#include <mutex>

#include "core/obj.h"
#include "core/output.h"
#include "core/parallel.h"
#include "games/mb/check.h"
#include "games/mb/codes.h"
#include "games/mb/formats/obj.h"
#include "games/mb/scene/build.h"

namespace orogen::mb {
namespace {

constexpr std::array module_files{"parties.txt", "module.ini"};
constexpr double highest_edit = 1e6;
// The game's water has no depth. It is given this much, in cells, so that other games count it as water.
constexpr float nominal_depth = 0.25F;

// What edits leave alone.
struct Origin {
  Path path;  // Of the file, also when its folder was opened.
  bool opened_as_folder = false;
  std::optional<MapText> text;  // Empty for OBJ.
  Module module;
  OpenOptions options;
  std::string obj_text;
  WorldMesh obj_mesh;  // As it was read from that.
};

LiquidKind liquid_of(int32_t code) {
  return is_sea(code) ? LiquidKind::ocean : code == river ? LiquidKind::water : LiquidKind::none;
}

void save_obj(const WorldMesh& mesh, const Path& path, ObjAxes axes) {
  const std::string materials = obj_safe_stem(path) + ".mtl";
  OutputFolder folder(std::filesystem::absolute(path).parent_path(), OutputFolder::Use::shared);
  folder.write(path.filename(), as_bytes(write_obj(mesh, axes, materials)));
  folder.write(materials, as_bytes(write_materials(mesh)));
  folder.commit();
}

// Its texture coordinates, groups and materials stay as they were written.
void save_patched_obj(const Origin& origin, const WorldMesh& mesh, const Path& path, Report& report) {
  const Path from = std::filesystem::absolute(origin.path).parent_path();
  const Path to = std::filesystem::absolute(path).parent_path();
  OutputFolder folder(to, OutputFolder::Use::shared);
  folder.write(path.filename(), as_bytes(patch_obj(origin.obj_text, origin.obj_mesh, mesh, origin.options.obj_axes)));
  const Path materials = material_file_of(origin.obj_text);
  std::error_code absent;
  if (!materials.has_parent_path() && std::filesystem::is_regular_file(from / materials, absent) &&
      !std::filesystem::exists(to / materials))
    folder.write(materials, read_file(from / materials));
  folder.commit();
  if (origin.obj_text.find("\nvn ") != std::string::npos && mesh.vertices != origin.obj_mesh.vertices)
    warn(report, "stale_normals", "{}: its normals are those of the old ground; recalculate them in a mesh editor",
         path.string());
}

class WorldMap final : public Map {
 public:
  WorldMap(std::shared_ptr<const Origin> origin, WorldMesh mesh)
      : origin_(std::move(origin)), mesh_(std::move(mesh)), bounds_(mesh_.bounds()) {
    frame_.cell_size = origin_->options.cell_size.value_or(1);
    const DVec2 extent = glm::max(DVec2(bounds_.max[0] - bounds_.min[0], bounds_.max[1] - bounds_.min[1]), 1e-6);
    cells_ = {floor_within(extent.x / frame_.cell_size + 0.5, 1, max_grid_side),
              floor_within(extent.y / frame_.cell_size + 0.5, 1, max_grid_side)};
    frame_.origin = {bounds_.min[0], bounds_.min[1]};
    frame_.east = {extent.x / cells_.width, 0};
    frame_.north = {0, extent.y / cells_.height};
  }

  [[nodiscard]] GridSize cells() const override { return cells_; }
  [[nodiscard]] std::vector<Path> files() const override {
    std::vector<Path> files{origin_->path};
    for (const char* name : module_files) {
      const std::optional<Path> beside = find_ignoring_case(origin_->path.parent_path(), name);
      if (beside && origin_->opened_as_folder) files.push_back(*beside);
    }
    return files;
  }

  [[nodiscard]] GridFrame frame() const override { return frame_; }

  [[nodiscard]] MapInfo info(Report& /*report*/) const override {
    std::map<int32_t, size_t> counts;
    for (const Face& face : mesh_.faces) ++counts[face.code];
    Value by_code = Value::object();
    for (const auto& [code, count] : counts) by_code.set(std::to_string(code), count);
    const Module& module = origin_->module;
    const auto area = module.play_area;
    return {"mb", bounds_,
            Value::object({{"vertices", mesh_.vertices.size()},
                           {"faces", mesh_.faces.size()},
                           {"faces_by_code", by_code},
                           {"parties", module.parties.size()},
                           {"settlements", std::ranges::count_if(module.parties, &Party::is_settlement)},
                           {"play_area", area ? Value::array({area->x0, area->y0, area->x1, area->y1}) : Value()}})};
  }

  [[nodiscard]] Probe probe(DVec2 at, std::optional<double> below_z, Report& /*report*/) const override {
    const std::optional<GroundHit> hit = ground().at(at, below_z.value_or(INFINITY));
    if (!hit) return {};
    Probe probe{hit->height, code_name(hit->code)};
    if (liquid_of(hit->code) != LiquidKind::none) probe.liquid = {liquid_of(hit->code), hit->height};
    return probe;
  }

  [[nodiscard]] Terrain sample(const GridWindow& window, Report& /*report*/) const override {
    Terrain terrain(window.cells);
    std::vector<int32_t> codes(terrain.heights.size(), plain);
    const Ground& faces = ground();
    parallel_for(window.cells.height + 1, [&](size_t row) {
      for (int column = 0; column <= window.cells.width; ++column) {
        const size_t index = terrain.index(column, static_cast<int>(row));
        const std::optional<GroundHit> hit =
            faces.at(frame_.to_world(DVec2(window.x + column, window.y + static_cast<int>(row))));
        terrain.heights[index] = static_cast<float>((hit ? hit->height : bounds_.min[2]) / frame_.cell_size);
        terrain.holes[index] = hit ? 0 : 1;
        if (hit) codes[index] = hit->code;
        terrain.liquids[index] = liquid_of(codes[index]);
        terrain.liquid_heights[index] = terrain.heights[index] + nominal_depth;
      }
    });
    for (size_t i = 0; i < codes.size(); ++i) {
      const bool same = i > 0 && codes[i] == codes[i - 1];
      terrain.surfaces[i] =
          same ? terrain.surfaces[i - 1] : terrain.surface_index({class_of(codes[i]), code_name(codes[i])});
    }
    return terrain;
  }

  [[nodiscard]] SceneRef scene(Report& /*report*/) const override {
    return build_scene(ground(), origin_->module, origin_->path.stem().string());
  }

  [[nodiscard]] MapRef reshaped(HeightRuleRef rule, Report& report) const override {
    std::vector<double> x, y, heights;
    for (const DVec3& vertex : mesh_.vertices) {
      // Rounding must not put a vertex that lies on a grid line just short of it.
      const DVec2 exact = frame_.to_cell(vertex);
      const DVec2 cell =
          glm::mix(exact, glm::round(exact), glm::lessThan(glm::abs(exact - glm::round(exact)), DVec2(1e-7)));
      x.push_back(cell.x);
      y.push_back(cell.y);
      heights.push_back(vertex.z / frame_.cell_size);
    }
    rule->apply(x, y, heights, report);
    WorldMesh mesh = mesh_;
    size_t clamped = 0;
    double extreme = 0;
    for (size_t i = 0; i < heights.size(); ++i) {
      if (heights[i] == mesh.vertices[i].z / frame_.cell_size) continue;
      const double wanted = heights[i] * frame_.cell_size;
      extreme = std::max(extreme, std::abs(wanted));
      clamped += std::abs(wanted) > highest_edit ? 1 : 0;
      mesh.vertices[i].z = std::round(std::clamp(wanted, -highest_edit, highest_edit) * 1e6) / 1e6 + 0.0;
    }
    if (clamped > 0) {
      warn(report, "clamped", "{} vertices were clamped to {:.0f} units; --z-scale {:.3g} would fit", clamped,
           highest_edit, 0.99 * highest_edit / extreme);
    }
    return std::make_shared<WorldMap>(origin_, std::move(mesh));
  }

  void save(const Path& path, Report& report) const override {
    const std::string extension = extension_of(path);
    if (extension == ".obj" && !origin_->text) return save_patched_obj(*origin_, mesh_, path, report);
    if (extension == ".obj") return save_obj(mesh_, path, origin_->options.obj_axes);
    const Bytes bytes = origin_->text ? patch_map_text(*origin_->text, mesh_) : write_map_text(mesh_);
    if (!origin_->opened_as_folder || extension == ".txt") return write_file(path, bytes);
    OutputFolder folder(path, OutputFolder::Use::shared);
    folder.write(origin_->path.filename(), bytes);
    for (const char* name : module_files) {
      const std::optional<Path> beside = find_ignoring_case(origin_->path.parent_path(), name);
      if (beside && !find_ignoring_case(path, name)) folder.write(beside->filename(), read_file(*beside));
    }
    folder.commit();
  }

  [[nodiscard]] bool is_mesh() const override { return true; }

  size_t save_own_mesh(const Path& path, const ShapeOptions& options, Report& report) const override {
    WorldMesh mesh = options.region ? mesh_.within(*options.region) : mesh_;
    if (mesh.faces.empty()) fail(ErrorCode::bad_argument, "--region holds the middle of no face of the map");
    for (DVec3& vertex : mesh.vertices)
      vertex.z = std::clamp(vertex.z * options.z_scale.value_or(1), -coordinate_limit, coordinate_limit);
    if (options.max_error)
      report.warn("ignored_option", "the map's own mesh keeps every face; --max-error applies to .glb");
    if (extension_of(path) == ".obj") {
      save_obj(mesh, path, options.obj_axes);
    } else {
      write_file(path, write_map_text(mesh));
    }
    return mesh.corners.size() - 2 * mesh.faces.size();
  }

  [[nodiscard]] std::vector<Finding> check_file_alone() const {
    return check_file(mesh_, origin_->text ? &*origin_->text : nullptr, origin_->path.filename().string());
  }

  [[nodiscard]] std::vector<Finding> check(Report& /*report*/) const override {
    std::vector<Finding> findings = check_file_alone();
    std::ranges::move(check_play(ground(), origin_->module, origin_->path.filename().string()),
                      std::back_inserter(findings));
    return findings;
  }

  void find_fine_changes(const Map& before, const FineChangeSink& found, Report& /*report*/) const override {
    const WorldMesh& old = dynamic_cast<const WorldMap&>(before).mesh_;
    // Editors renumber, so a vertex is known by its place and a face by its middle. Each may have twins there.
    using Place = std::pair<double, double>;
    const auto place_of = [](const DVec3& at) { return Place(std::round(at.x * 1e4), std::round(at.y * 1e4)); };
    const auto compare = [&](const std::multimap<Place, double>& was, const DVec3& at, double now, bool is_height) {
      const auto [first, end] = was.equal_range(place_of(at));
      if (first == end || std::any_of(first, end, [&](const auto& twin) { return twin.second == now; })) return;
      found({at, is_height ? now - first->second : 0});
    };
    std::multimap<Place, double> heights;
    std::multimap<Place, double> codes;
    for (const DVec3& vertex : old.vertices) heights.emplace(place_of(vertex), vertex.z);
    for (const Face& face : old.faces) codes.emplace(place_of(old.middle(old.corners_of(face))), face.code);
    for (const DVec3& vertex : mesh_.vertices) compare(heights, vertex, vertex.z, true);
    for (const Face& face : mesh_.faces) compare(codes, mesh_.middle(mesh_.corners_of(face)), face.code, false);
  }

  // Parties have no height of their own.
  [[nodiscard]] std::vector<Object> objects_in(const Extent& extent, Report& /*report*/) const override {
    std::vector<Object> objects;
    for (const Party& party : origin_->module.parties)
      objects.push_back({{party.id,
                          ObjectKind::party,
                          party.name.empty() ? party.id : party.name,
                          {party.position.x, party.position.y, 0}}});
    std::erase_if(objects, [&](const Object& object) {
      return extent != Extent::everywhere() && !extent.contains(frame().to_cell(object.place()));
    });
    return objects;
  }

  [[nodiscard]] std::vector<std::string> beyond_terrain(Report& /*report*/) const override {
    std::vector<std::string> lost{"the mesh's own triangles, with any river narrower than a cell"};
    if (!origin_->module.parties.empty()) lost.push_back(fmt::format("{} parties", origin_->module.parties.size()));
    return lost;
  }

 private:
  [[nodiscard]] const Ground& ground() const {
    std::call_once(ground_built_, [&] { ground_.emplace(mesh_); });
    return *ground_;
  }

  std::shared_ptr<const Origin> origin_;
  WorldMesh mesh_;
  Bounds bounds_;
  GridSize cells_;
  GridFrame frame_;
  mutable std::once_flag ground_built_;
  mutable std::optional<Ground> ground_;
};

}  // namespace

MapRef open_map(const Path& path, const Vfs& /*data*/, const OpenOptions& options, Report& report) {
  auto origin = std::make_shared<Origin>(Origin{path, std::filesystem::is_directory(path), {}, {}, options});
  if (origin->opened_as_folder) origin->path = find_ignoring_case(path, "map.txt").value_or(path / "map.txt");
  const std::string name = origin->path.string();

  WorldMesh mesh;
  if (extension_of(origin->path) == ".obj") {
    origin->obj_text = read_text_file(origin->path);
    mesh = origin->obj_mesh = read_obj(as_bytes(origin->obj_text), name, options.obj_axes, report);
  } else {
    mesh = read_map_text(read_file(origin->path), name, origin->text.emplace());
  }
  origin->module = read_module(std::filesystem::absolute(origin->path).parent_path());
  if (!origin->module.damage.empty())
    warn(report, "bad_parties", "{}; the map opens without its parties", origin->module.damage);

  auto map = std::make_shared<WorldMap>(std::move(origin), std::move(mesh));
  for (const Finding& finding : map->check_file_alone())
    warn(report, finding.code, "{}: {}", (map->files()[0].parent_path() / finding.file).string(), finding.message);
  return map;
}

}  // namespace orogen::mb
