#include "games/mb/map.h"

#include "core/output.h"
#include "core/parallel.h"
#include "games/mb/check.h"
#include "games/mb/codes.h"
#include "games/mb/create/thin.h"
#include "games/mb/edit/edits.h"
#include "games/mb/edit/fords.h"
#include "games/mb/edit/versions.h"
#include "games/mb/formats/obj.h"
#include "games/mb/save.h"
#include "games/mb/scene/build.h"
#include "map/fordable.h"
#include "map/terrain_fields.h"

namespace orogen::mb {
namespace {

// The game's water has no depth. It is given this much, in cells, so that other games count it as water.
constexpr float nominal_depth = 0.25F;

LiquidKind liquid_of(int32_t code) {
  return is_sea(code) ? LiquidKind::ocean : code == river ? LiquidKind::water : LiquidKind::none;
}

std::vector<Finding> check_file_of(const Origin& origin, const WorldMesh& mesh) {
  return check_file(mesh, origin.text ? &*origin.text : nullptr, origin.path.filename().string());
}

class WorldMap final : public Map, public Fordable {
 public:
  WorldMap(std::shared_ptr<const Origin> origin, Ground ground, ModuleRef module)
      : origin_(std::move(origin)),
        ground_(std::move(ground)),
        module_(std::move(module)),
        grid_(ground_.plan(), origin_->options.cell_size.value_or(1)) {}

  // ---- Questions

  [[nodiscard]] GridSize cells() const override { return grid_.cells; }
  [[nodiscard]] std::vector<Path> files() const override {
    std::vector<Path> files{origin_->path};
    for (const auto& file : {origin_->module->parties_file, origin_->module->settings_file}) {
      if (file && origin_->opened_as_folder) files.push_back(origin_->path.parent_path() / file->name);
    }
    return files;
  }

  [[nodiscard]] GridFrame frame() const override { return grid_.frame; }

  [[nodiscard]] MapInfo info(Report& /*report*/) const override {
    const WorldMesh mesh = ground_.whole();
    std::map<int32_t, size_t> counts;
    for (const Face& face : mesh.faces) ++counts[face.code];
    Value by_code = Value::object();
    for (const auto& [code, count] : counts) by_code.set(std::to_string(code), count);
    const Module& module = *module_;
    const auto area = module.play_area;
    return {"mb", mesh.bounds(),
            Value::object({{"vertices", mesh.vertices.size()},
                           {"faces", mesh.faces.size()},
                           {"faces_by_code", by_code},
                           {"parties", module.parties.size()},
                           {"settlements", std::ranges::count_if(module.parties, &Party::is_settlement)},
                           {"play_area", area ? Value::array({area->x0, area->y0, area->x1, area->y1}) : Value()}})};
  }

  [[nodiscard]] Probe probe(DVec2 at, std::optional<double> below_z, Report& /*report*/) const override {
    const std::optional<GroundHit> hit = ground_.at(at, below_z.value_or(INFINITY));
    if (!hit) return {};
    Probe probe{hit->height, code_name(hit->code)};
    if (liquid_of(hit->code) != LiquidKind::none) probe.liquid = {liquid_of(hit->code), hit->height};
    probe.walkable = !blocks_parties(hit->code);
    return probe;
  }

  [[nodiscard]] Terrain sample(const GridWindow& window, Report& /*report*/) const override {
    Terrain terrain(window.cells);
    std::vector<int32_t> codes(terrain.heights.size(), plain);
    const GridFrame& frame = grid_.frame;
    parallel_for(window.cells.height + 1, [&](size_t row) {
      for (int column = 0; column <= window.cells.width; ++column) {
        const size_t index = terrain.index(column, static_cast<int>(row));
        const std::optional<GroundHit> hit =
            ground_.at(frame.to_world(DVec2(window.x + column, window.y + static_cast<int>(row))));
        terrain.heights[index] = static_cast<float>((hit ? hit->height : lowest()) / frame.cell_size);
        terrain.holes[index] = hit ? 0 : 1;
        if (hit) codes[index] = hit->code;
        terrain.liquids[index] = liquid_of(codes[index]);
        terrain.liquid_heights[index] = terrain.heights[index] + nominal_depth;
      }
    });
    for (size_t i = 0; i < codes.size(); ++i) {
      const bool same = i > 0 && codes[i] == codes[i - 1];
      terrain.surfaces[i] = same ? terrain.surfaces[i - 1] : terrain.surface_index(surface_of(codes[i]));
    }
    return terrain;
  }

  [[nodiscard]] std::vector<Finding> check(Report& /*report*/) const override {
    std::vector<Finding> findings = check_file_of(*origin_, ground_.whole());
    std::ranges::move(check_play(ground_, *module_, origin_->path.filename().string()), std::back_inserter(findings));
    return findings;
  }

  [[nodiscard]] SceneRef scene(Report& /*report*/) const override {
    return build_scene(ground_, module_, origin_->path.stem().string());
  }

  [[nodiscard]] SceneRef scene_after(const Scene& older, Report& /*report*/) const override {
    return build_scene(ground_, module_, origin_->path.stem().string(), &older);
  }

  // ---- Layers

  [[nodiscard]] std::vector<LayerInfo> layers() const override {
    const double spacing = ground_.usual_edge() / grid_.frame.cell_size;
    const double precision = height_precision / grid_.frame.cell_size;
    return {{Layer::height, spacing, precision}, {Layer::liquid, spacing, precision}, {Layer::surface, spacing}};
  }

  [[nodiscard]] LayerField read(Layer layer, Report& /*report*/) const override {
    return read_layer(ground_, grid_, layer);
  }

  [[nodiscard]] MapRef edited(std::span<const Edit> edits, Report& report) const override {
    Ground ground = ground_;
    for (const Edit& edit : edits) apply_edit(ground, grid_, edit, report);
    return std::make_shared<WorldMap>(origin_, std::move(ground), module_);
  }

  [[nodiscard]] Extents changed_since(const Map& map, Report& /*report*/) const override {
    const auto* other = dynamic_cast<const WorldMap*>(&map);
    if (other == nullptr) return {Extent::everywhere()};
    Extents extents = changed_places(ground_, other->ground_);
    for (const auto& [own, others] : {std::pair(module_, other->module_), std::pair(other->module_, module_)}) {
      for (size_t i = 0; i < own->parties.size() && own != others; ++i) {
        if (i >= others->parties.size() || own->parties[i] != others->parties[i])
          extents.push_back(Extent::around(own->parties[i].position, 0));
      }
    }
    for (Extent& extent : extents) extent = grid_.cells_of(extent).grown(edge_slack);
    return extents;
  }

  [[nodiscard]] std::optional<Surface> surface_named(std::string_view name, Report& /*report*/) const override {
    const std::optional<int32_t> code = code_named(name);
    return code ? std::optional(surface_of(*code)) : std::nullopt;
  }

  [[nodiscard]] std::vector<std::string> surface_names(Report& /*report*/) const override { return code_names(); }

  // ---- Objects

  [[nodiscard]] std::vector<Object> objects_in(const Extent& extent, Report& /*report*/) const override {
    std::vector<Object> objects;
    for (const Party& party : module_->parties) {
      if (extent.contains(grid_.frame.to_cell(party.position))) objects.push_back(object_of(party));
    }
    return objects;
  }

  [[nodiscard]] std::optional<Object> find_object(std::string_view id, Report& /*report*/) const override {
    const auto party = std::ranges::find(module_->parties, id, &Party::id);
    return party == module_->parties.end() ? std::nullopt : std::optional(object_of(*party));
  }

  [[nodiscard]] MapRef with_objects(const ObjectChanges& changes, Report& report) const override {
    if (!changes.added.empty() || !changes.removed.empty()) refuse_new_parties();
    auto module = std::make_shared<Module>(*module_);
    for (const Object& object : changes.changed) {
      const auto party = std::ranges::find(module->parties, object.id, &Party::id);
      if (party == module->parties.end()) fail(ErrorCode::bad_argument, "the map has no party '{}'", object.id);
      for (int axis = 0; axis < 2; ++axis) {
        if (!(std::abs(object.position[axis]) <= coordinate_limit) || !std::isfinite(object.yaw))
          fail(ErrorCode::bad_argument, "{}: a party's place must be within 1e9, and its yaw a number", object.id);
        if (object.position[axis] != party->position[axis]) party->position[axis] = six_decimals(object.position[axis]);
      }
      party->yaw = party_yaw(object.yaw);
      if (object.scale != 1) warn(report, "lost", "{}: a party has no scale; its icon decides its size", object.id);
    }
    return std::make_shared<WorldMap>(origin_, ground_, std::move(module));
  }

  [[nodiscard]] std::vector<ObjectType> object_types(std::string_view /*name*/, Report& /*report*/) const override {
    refuse_new_parties();
  }

  [[nodiscard]] MapRef with_seats(Reseating which, Report& report) const {
    if (module_->parties.empty())
      fail(ErrorCode::bad_argument, "the map has no parties to seat; put the module's parties.txt beside it");
    auto module = std::make_shared<Module>(*module_);
    module->parties = reseated(ground_, *module_, which, report);
    return std::make_shared<WorldMap>(origin_, ground_, std::move(module));
  }

  // ---- The whole map

  [[nodiscard]] MapRef with_fords(const Map& before) const override {
    const Ground& old = dynamic_cast<const WorldMap&>(before).ground_;
    Ground ground = ground_;
    lay_fords(ground, ground.usual_edge(), [&](DVec2 at) { return old.at(at).value_or(GroundHit()).code != river; });
    return std::make_shared<WorldMap>(origin_, std::move(ground), module_);
  }

  [[nodiscard]] MapRef reoriented(const Orientation& orientation, Report& /*report*/) const override {
    const Motion motion = orientation.motion().about(ground_.plan().middle());
    return std::make_shared<WorldMap>(origin_, moved_ground(ground_, motion),
                                      std::make_shared<const Module>(moved_module(*module_, motion)));
  }

  [[nodiscard]] MapRef merged_rest(const Map& base_map, const Map& their_map, std::vector<Conflict>& conflicts,
                                   Report& /*report*/) const override {
    const auto& base = dynamic_cast<const WorldMap&>(base_map);
    const auto& theirs = dynamic_cast<const WorldMap&>(their_map);
    Extents recut;
    Ground ground = merged_faces(base.ground_, ground_, theirs.ground_, recut);
    for (const Extent& place : recut) {
      const double z = ground_.at(place.middle()).value_or(GroundHit()).height;
      conflicts.push_back({"grid", "both cut the same faces, each in another way",
                           Bounds{{place.low.x, place.low.y, z}, {place.high.x, place.high.y, z}}});
    }
    std::vector<std::string> files;
    auto module = std::make_shared<const Module>(merged_module(*base.module_, *module_, *theirs.module_, files));
    for (const std::string& name : files) conflicts.push_back({"member", "both changed " + name});
    return std::make_shared<WorldMap>(origin_, std::move(ground), std::move(module));
  }

  void save(const Path& path, Report& report) const override {
    save_map(*origin_, ground_.whole(), *module_, path, report);
  }

  // ---- Converting and comparing

  [[nodiscard]] bool is_mesh() const override { return true; }

  size_t save_own_mesh(const Path& path, const ShapeOptions& options, Report& report) const override {
    WorldMesh mesh = options.region ? ground_.whole().within(*options.region) : ground_.whole();
    if (mesh.faces.empty()) fail(ErrorCode::bad_argument, "the region holds the middle of no face of the map");
    for (DVec3& vertex : mesh.vertices)
      vertex.z = std::clamp(vertex.z * options.z_scale.value_or(1), -coordinate_limit, coordinate_limit);
    if (options.max_faces) mesh = thinned(mesh, *options.max_faces, report);
    if (options.max_error)
      report.warn("ignored_option", "the map's own mesh keeps every face; a greatest error applies to .glb");
    if (extension_of(path) == ".obj") {
      save_obj(mesh, path, options.obj_axes);
    } else {
      write_file(path, write_map_text(mesh));
    }
    return mesh.corners.size() - 2 * mesh.faces.size();
  }

  void find_fine_changes(const Map& before, const FineChangeSink& found, Report& /*report*/) const override {
    find_site_changes(dynamic_cast<const WorldMap&>(before).ground_, ground_, found);
  }

  [[nodiscard]] std::vector<std::string> beyond_terrain(Report& /*report*/) const override {
    std::vector<std::string> lost{"the mesh's own triangles, with any river narrower than a cell"};
    if (!module_->parties.empty()) lost.push_back(fmt::format("{} parties", module_->parties.size()));
    return lost;
  }

 private:
  [[noreturn]] static void refuse_new_parties() {
    fail(ErrorCode::unsupported,
         "parties can be moved, but not added or removed: the module's other files know them by their numbers");
  }

  // A party has no height of its own.
  [[nodiscard]] Object object_of(const Party& party) const {
    const double z = ground_.at(party.position).value_or(GroundHit()).height;
    return {{party.id,
             ObjectKind::party,
             party.name.empty() ? party.id : party.name,
             {party.position.x, party.position.y, z},
             party.yaw}};
  }

  [[nodiscard]] double lowest() const {
    std::call_once(lowest_found_, [&] { lowest_ = ground_.bounds().min[2]; });
    return lowest_;
  }

  std::shared_ptr<const Origin> origin_;
  Ground ground_;
  ModuleRef module_;
  Grid grid_;
  mutable std::once_flag lowest_found_;
  mutable double lowest_ = 0;
};

}  // namespace

MapRef with_parties_reseated(const Map& map, Reseating which, Report& report) {
  const auto* world = dynamic_cast<const WorldMap*>(&map);
  if (world == nullptr)
    fail(ErrorCode::unsupported, "a new map has no parties yet; write it beside a parties.txt, and `edit` it there");
  return world->with_seats(which, report);
}

MapRef open_map(const Path& path, const Vfs& /*data*/, const OpenOptions& options, Report& report) {
  auto origin = std::make_shared<Origin>();
  origin->path = path;
  origin->opened_as_folder = fs::is_directory(path);
  origin->options = options;
  if (origin->opened_as_folder) origin->path = find_ignoring_case(path, "map.txt").value_or(path / "map.txt");
  const std::string name = origin->path.string();

  if (!options.parties.empty()) read_file_head(options.parties, 1);  // A slip is told before any work.

  WorldMesh mesh;
  if (extension_of(origin->path) == ".obj") {
    origin->obj_text = read_text_file(origin->path);
    mesh = read_obj(origin->obj_text, name, options.obj_axes, report);
  } else {
    mesh = read_map_text(read_file(origin->path), name, origin->text.emplace());
  }
  origin->module = std::make_shared<const Module>(read_module(fs::absolute(origin->path).parent_path()));
  if (!origin->module->damage.empty())
    warn(report, "bad_parties", "{}; the map opens {}", origin->module->damage,
         origin->module->parties.empty() ? "without its parties" : "with every party that can be read");
  const auto& settings = origin->module->settings_file;
  if (const auto key = settings ? missing_bound(settings->bytes) : std::nullopt) {
    warn(report, "bad_settings", "{}: {} has no number, so the play area is not known",
         (origin->path.parent_path() / settings->name).string(), *key);
  }
  for (const Finding& finding : check_file_of(*origin, mesh))
    warn(report, finding.code, "{}: {}", (origin->path.parent_path() / finding.file).string(), finding.message);
  return std::make_shared<WorldMap>(origin, Ground(mesh), origin->module);
}

}  // namespace orogen::mb
