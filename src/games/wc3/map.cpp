#include "games/wc3/map.h"

#include "games/wc3/check.h"
#include "games/wc3/edit/layers.h"
#include "games/wc3/edit/merge.h"
#include "games/wc3/edit/object_types.h"
#include "games/wc3/edit/objects.h"
#include "games/wc3/edit/paint.h"
#include "games/wc3/edit/pathing.h"
#include "games/wc3/edit/reframe.h"
#include "games/wc3/edit/retile.h"
#include "games/wc3/edit/save.h"
#include "games/wc3/melee/survey.h"
#include "games/wc3/scene/scene.h"
#include "map/playfield.h"

namespace orogen::wc3 {
namespace {

constexpr double off_map_reach = 32;  // Cells.

// Many maps have water under all their land, which is of no use to another game.
bool is_at_water(const Ground& ground, glm::ivec2 corner) {
  bool wet = false;
  if (!ground.land.corner(corner).has_water()) return wet;
  for_each_point(glm::max(corner - 1, 0), glm::min(corner + 1, ground.land.size()) + 1,
                 [&](glm::ivec2 near) { wet = wet || ground.depth(near) > 0; });
  return wet;
}

class WarcraftMap final : public Map, public Playfield {
 public:
  explicit WarcraftMap(Version version) : version_(std::move(version)) {}

  [[nodiscard]] const Version& version() const { return version_; }
  [[nodiscard]] GridSize cells() const override { return land_.cells(); }
  [[nodiscard]] GridFrame frame() const override { return ground_.frame(); }
  [[nodiscard]] ArchiveRef container() const override { return version_.document->archive; }

  [[nodiscard]] std::vector<Path> files() const override {
    const Document& document = *version_.document;
    if (document.form == Form::nested || document.form == Form::draft) return {};
    if (document.form != Form::folder) return {document.path};
    std::vector<Path> files;
    const auto add = [&](std::string_view name) {
      if (const std::optional<Path> path = document.archive->file_holding(name)) files.push_back(*path);
    };
    add(member::terrain);
    for (const auto& [name, follower] : version_.members->followers) add(name);
    return files;
  }

  [[nodiscard]] MapInfo info(Report& /*report*/) const override {
    const W3e terrain = land_.to_w3e();
    double low = infinity;
    double high = -infinity;
    for (const Corner& corner : terrain.corners) {
      const double height = corner.relief() + layer_height(corner.stored_layer());
      low = std::min(low, height);
      high = std::max(high, height);
    }
    const DVec2 far = frame().to_world({cells().width, cells().height});
    Value details = Value::object({
        {"version", terrain.version},
        {"tileset", std::string(1, terrain.tileset)},
        {"cells", Value::array({cells().width, cells().height})},
        {"ground_tiles", Value::array_of(terrain.ground_tiles)},
        {"cliff_tiles", Value::array_of(terrain.cliff_tiles)},
        {"water_corners", std::ranges::count_if(terrain.corners, &Corner::has_water)},
        {"ramp_corners", std::ranges::count_if(terrain.corners, &Corner::ramp)},
        {"doodads", count_of(List::doodads)},
        {"special_doodads", count_of(List::caves)},
        {"units", count_of(List::units)},
    });
    if (const W3i* info = version_.info.get()) {
      details.set("name", version_.members->title).set("players", info->players.size());
      details.set("playable_cells", Value::array({info->playable.x, info->playable.y}));
    }
    return {"wc3", {{terrain.origin.x, terrain.origin.y, low}, {far.x, far.y, high}}, details};
  }

  [[nodiscard]] Probe probe(DVec2 at, std::optional<double> below_z, Report& /*report*/) const override {
    const DVec2 cell = frame().to_cell(at);
    if (!(cell.x >= 0 && cell.y >= 0 && cell.x <= cells().width && cell.y <= cells().height)) return {};
    const Vec2 point = cell;
    const float height = land_.height_at(point);
    if (below_z && height > *below_z) return {};
    Probe result{.height = height, .surface = ground_.tile(land_.nearest_corner(point)).id};
    result.walkable = (pathing_at(version_, point) & path_bit::no_walking) == 0;
    result.level = land_.corner(land_.nearest_corner(point)).layer();
    const std::optional<float> level = land_.water_level_at(point);
    if (level && *level + ground_.water().offset > height) {
      result.liquid = {LiquidKind::water, *level + ground_.water().offset};
    }
    return result;
  }

  [[nodiscard]] Terrain sample(const GridWindow& window, Report& /*report*/) const override {
    const glm::ivec2 first(window.x, window.y);
    const Ground ground = ground_.focused(first - 1, first + glm::ivec2(window.cells.width, window.cells.height) + 1);
    Terrain result(window.cells);
    std::vector<uint16_t> surfaces;
    for (const Tile& tile : ground.tiles()) surfaces.push_back(result.surface_index({tile.kind, tile.id}));
    for_each_corner(window.cells, [&](glm::ivec2 local) {
      const glm::ivec2 at = first + local;
      const size_t index = result.index(local.x, local.y);
      result.heights[index] = ground.land.height(at) / cell_size;
      result.surfaces[index] = listed(surfaces, ground.land.corner(at).tile());
      if (!is_at_water(ground, at)) return;
      result.liquids[index] = LiquidKind::water;
      result.liquid_heights[index] = ground.water_height(at) / cell_size;
    });
    return result;
  }

  [[nodiscard]] std::vector<Finding> check(Report& /*report*/) const override { return check_map(version_); }
  [[nodiscard]] SceneRef scene(Report& report) const override { return build_scene(shared_version(), nullptr, report); }
  [[nodiscard]] SceneRef scene_after(const Scene& older, Report& report) const override {
    return build_scene(shared_version(), &older, report);
  }

  // ---- Layers

  [[nodiscard]] std::vector<LayerInfo> layers() const override { return terrain_layers(); }
  [[nodiscard]] LayerField read(Layer layer, Report& /*report*/) const override {
    return read_layer(shared_version(), layer);
  }

  [[nodiscard]] MapRef edited(std::span<const Edit> edits, Report& report) const override {
    Version version = version_;
    apply_edits(version, edits, report);
    return make_map(std::move(version));
  }

  [[nodiscard]] Extents changed_since(const Map& other, Report& /*report*/) const override {
    const Version* old = version_of(other);
    if (old == nullptr || other.cells() != cells() || other.frame() != frame()) return {Extent::everywhere()};
    // A corner has a part in the four cells round it.
    Extents extents = grown(ground_.changed_since(old->ground), 1);
    for (const Extent& extent : version_.plan.changed_since(old->plan)) extents.push_back(extent.grown(1));
    // Past the edge, what stands on the ground follows the nearest corners.
    for (Extent& extent : extents) {
      for (int axis = 0; axis < 2; ++axis) {
        if (extent.low[axis] < 0) extent.low[axis] = -off_map_reach;
        if (extent.high[axis] > land_.size()[axis]) extent.high[axis] = land_.size()[axis] + off_map_reach;
      }
    }
    for (const DVec2 place : changed_places(version_, *old))
      extents.push_back(Extent::around(frame().to_cell(place), 0));
    return extents;
  }

  [[nodiscard]] std::optional<Surface> surface_named(std::string_view name, Report& report) const override {
    const std::optional<Tile> tile = find_tile(ground_, name, report);
    return tile ? std::optional(Surface{tile->kind, tile->id}) : std::nullopt;
  }

  [[nodiscard]] std::vector<std::string> surface_names(Report& /*report*/) const override {
    std::vector<std::string> names;
    const auto add = [&](const auto& tiles) {
      for (const StockTile& tile : tiles) {
        if (std::ranges::count(names, tile.id) == 0) names.push_back(tile.id);
      }
    };
    add(ground_.tiles());
    add(ground_.tileset().tiles);
    for (const Tileset& tileset : tilesets()) add(tileset.tiles);
    return names;
  }

  // ---- Objects

  [[nodiscard]] std::vector<Object> objects_in(const Extent& extent, Report& /*report*/) const override {
    const Extent places{frame().origin + extent.low * double{cell_size},
                        frame().origin + extent.high * double{cell_size}};
    std::vector<Object> objects;
    // The table has places finer than the file's floats, and it is the floats that count.
    for (const Object* stored : version_.objects.within(places.grown(1))) {
      Object object = shown(*stored, ground_);
      if (places == Extent::everywhere() || places.contains(object.place())) objects.push_back(std::move(object));
    }
    return objects;
  }

  [[nodiscard]] std::optional<Object> find_object(std::string_view id, Report& /*report*/) const override {
    const Object* stored = version_.objects.find(id);
    return stored != nullptr ? std::optional(shown(*stored, ground_)) : std::nullopt;
  }

  [[nodiscard]] MapRef with_objects(const ObjectChanges& changes, Report& report) const override {
    Version version = version_;
    change_objects(version, changes, report);
    return make_map(std::move(version));
  }

  [[nodiscard]] std::vector<ObjectType> object_types(std::string_view name, Report& report) const override {
    if (version_.document->form == Form::terrain_file) {
      fail(ErrorCode::unsupported, "{} is a terrain file, which holds no objects", version_.document->path.string());
    }
    return find_object_types(version_, name, report);
  }

  [[nodiscard]] bool is_of_family(std::string_view type, std::string_view family, Report& report) const override {
    return type_is_of_family(version_, type, family, report);
  }
  [[nodiscard]] std::vector<std::string> object_names(Report& /*report*/) const override {
    return list_object_names(version_);
  }

  // ---- The whole map

  [[nodiscard]] MapRef reoriented(const Orientation& orientation, Report& report) const override {
    return make_map(reoriented_version(version_, orientation, report));
  }

  [[nodiscard]] MapRef resized(const Growth& growth, Report& report) const override {
    return make_map(resized_version(version_, growth, report));
  }

  [[nodiscard]] MapRef merged_rest(const Map& base, const Map& theirs, std::vector<Conflict>& conflicts,
                                   Report& report) const override {
    const Version* common = version_of(base);
    const Version* other = version_of(theirs);
    if (common == nullptr || other == nullptr) fail(ErrorCode::bad_argument, "only maps of one game can be merged");
    return make_map(merged_version(*common, version_, *other, conflicts, report));
  }

  void save(const Path& path, Report& report) const override { save_version(version_, path, report); }

  // ---- Converting and comparing

  void find_fine_changes(const Map& before, const FineChangeSink& found, Report& /*report*/) const override {
    const Ground old = dynamic_cast<const WarcraftMap&>(before).ground_.focused();
    const Ground ground = ground_.focused();
    if (old.land.cells() != cells()) return;
    const auto cliff_id = [](const Ground& of, glm::ivec2 at) {
      const int index = of.land.corner(at).cliff();
      return index == no_cliff ? "" : std::string_view(listed(of.cliffs(), index).id);
    };
    for_each_corner(cells(), [&](glm::ivec2 at) {
      const Corner& was = old.land.corner(at);
      const Corner& now = ground.land.corner(at);
      // Variations are left to the comparison of members: an editor shuffles them with every stroke.
      const bool cell_differs = was.boundary() != now.boundary() || was.margin() != now.margin();
      // A change of height shows in the Terrain, and tells of these too.
      const bool steps_differ = (was.ramp() != now.ramp() || was.stored_layer() != now.stored_layer()) &&
                                old.land.height(at) == ground.land.height(at);
      if ((cell_differs && land_.has_cell(at)) || steps_differ || was.blight() != now.blight() ||
          cliff_id(old, at) != cliff_id(ground, at)) {
        found({{land_.terrain().to_world(at), ground.land.height(at)}});
      }
    });
  }

  [[nodiscard]] std::vector<std::string> beyond_terrain(Report& /*report*/) const override {
    size_t cliffs = 0;
    size_t blighted = 0;
    for_each_corner(cells(), [&](glm::ivec2 at) {
      cliffs += land_.is_ground(at) ? 0 : 1;
      blighted += land_.corner(at).blight() ? 1 : 0;
    });
    std::vector<std::string> phrases;
    for (const auto& [count, what] : {std::pair<size_t, std::string_view>{count_of(List::doodads), "doodads"},
                                      {count_of(List::caves), "special doodads"},
                                      {count_of(List::units), "units"},
                                      {cliffs, "cliff models, which become slopes"},
                                      {blighted, "corners of blight"}}) {
      if (count > 0) phrases.push_back(fmt::format("{} {}", count, what));
    }
    return phrases;
  }

  // ---- As a playfield

  [[nodiscard]] std::vector<StartMeasures> starts(Report& /*report*/) const override {
    return is_melee(version_) ? Survey(ground_, current_pathing(version_), pieces_of(version_)).measures()
                              : std::vector<StartMeasures>();
  }

  [[nodiscard]] std::vector<Landmark> landmarks(Report& /*report*/) const override { return landmarks_of(version_); }

  [[nodiscard]] Footings footings(Report& /*report*/) const override { return footings_of(version_); }

  [[nodiscard]] MapRef with_symmetry(std::vector<Motion> copies) const override {
    Version version = version_;
    version.symmetry = std::move(copies);
    return make_map(std::move(version));
  }

  [[nodiscard]] std::string tileset() const override {
    const char letter = land_.terrain().tileset;
    return find_tileset(letter) != nullptr ? std::string(1, letter) : "";
  }

  [[nodiscard]] MapRef with_tileset(std::string_view name, Report& report) const override {
    return make_map(retiled_version(version_, tileset_named(name), report));
  }

 private:
  [[nodiscard]] std::shared_ptr<const Version> shared_version() const { return {shared_from_this(), &version_}; }

  [[nodiscard]] size_t count_of(List list) const {
    return std::ranges::count(version_.objects.within(Extent::everywhere()), list,
                              [](const Object* object) { return record_of(*object).list; });
  }

  Version version_;
  const Ground& ground_ = version_.ground;
  const Landform& land_ = ground_.land;
};

}  // namespace

MapRef make_map(Version version) { return std::make_shared<WarcraftMap>(std::move(version)); }

const Version* version_of(const Map& map) {
  const auto* own = dynamic_cast<const WarcraftMap*>(&map);
  return own != nullptr ? &own->version() : nullptr;
}

}  // namespace orogen::wc3
