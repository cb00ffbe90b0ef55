#include "games/wow/map.h"

#include "games/wow/check.h"
#include "games/wow/edit/changes.h"
#include "games/wow/edit/layers.h"
#include "games/wow/edit/members.h"
#include "games/wow/edit/models.h"
#include "games/wow/edit/objects.h"
#include "games/wow/edit/reframe.h"
#include "games/wow/edit/relief.h"
#include "games/wow/edit/save.h"
#include "games/wow/edit/sites.h"
#include "games/wow/inventory.h"
#include "games/wow/patch/patch.h"
#include "games/wow/scene/scene.h"
#include "games/wow/solids.h"
#include "games/wow/surfaces.h"
#include "games/wow/terrain.h"

namespace orogen::wow {
namespace {

Continent with_edit(const Continent& continent, const Edit& edit, Report& report) {
  switch (edit.layer) {
    case Layer::height: return with_heights(continent, edit, report);
    case Layer::surface: return with_paint(continent, edit, report);
    case Layer::liquid: return with_liquids(continent, edit, report);
    case Layer::hole: return with_holes(continent, edit, report);
    case Layer::tint: return with_tints(continent, edit, report);
    case Layer::area: return with_areas(continent, edit, report);
    default: fail(ErrorCode::unsupported, "World of Warcraft has no {}", to_string(edit.layer));
  }
}

class WowMap final : public Map {
 public:
  explicit WowMap(Continent continent) : continent_(std::move(continent)) {}

  [[nodiscard]] GridSize cells() const override { return continent_.cells(); }
  [[nodiscard]] std::vector<Path> files() const override { return continent_.files().paths(); }
  [[nodiscard]] GridFrame frame() const override { return continent_.placing().frame(); }
  [[nodiscard]] MapInfo info(Report& report) const override { return describe(continent_, report); }
  [[nodiscard]] Terrain sample(const GridWindow& window, Report& report) const override {
    return sample_continent(continent_, window, report);
  }
  [[nodiscard]] Probe probe(DVec2 at, std::optional<double> below_z, Report& report) const override {
    Probe found = probe_continent(continent_, at, below_z, report);
    if (below_z) stand_on_models(continent_, at, *below_z, found);
    return found;
  }
  [[nodiscard]] std::vector<Finding> check(Report& report) const override {
    return check_continent(continent_, report);
  }
  [[nodiscard]] SceneRef scene(Report& report) const override { return continent_scene(continent_, report); }
  [[nodiscard]] SceneRef scene_after(const Scene& older, Report& report) const override {
    return continent_scene_after(continent_, older, report);
  }

  [[nodiscard]] std::vector<LayerInfo> layers() const override {
    return {{Layer::height, 0.5, height_precision / cell_size},
            {Layer::surface, double{chunk_cells} / texel_steps, share_precision},
            {Layer::liquid, 0.5, height_precision / cell_size, 1},
            {Layer::hole, 1},
            {Layer::tint, 0.5, 0.5},
            {Layer::area, chunk_cells}};
  }
  [[nodiscard]] LayerField read(Layer layer, Report& report) const override {
    return read_layer(continent_, layer, report);
  }
  [[nodiscard]] MapRef edited(std::span<const Edit> edits, Report& report) const override {
    Continent next = continent_;
    for (const Edit& edit : edits) next = with_edit(next, edit, report);
    return make_map(std::move(next));
  }
  [[nodiscard]] Extents changed_since(const Map& other, Report& report) const override {
    const auto* map = dynamic_cast<const WowMap*>(&other);
    return map != nullptr ? wow::changed_since(continent_, map->continent_, report) : Extents{Extent::everywhere()};
  }

  // Any path of a texture will do, and one of the map's own may go by its file name.
  [[nodiscard]] std::optional<Surface> surface_named(std::string_view name, Report& /*report*/) const override {
    const GamePath wanted(name);
    for (const GroundTexture& texture : continent_.edition().survey().textures) {
      const GamePath own(texture.path);
      if (own == wanted || own.filename() == wanted.text() || own.with_extension("").filename() == wanted.text())
        return *texture.surface;
    }
    const std::optional<SurfaceClass> kind = surface_class(name);
    const bool is_path = wanted.filename() != wanted.text() || file_id_in(name);
    return kind && is_path ? std::optional(Surface{*kind, std::string(name)}) : std::nullopt;
  }
  [[nodiscard]] std::vector<std::string> surface_names(Report& /*report*/) const override {
    std::vector<std::string> names;
    for (const GroundTexture& texture : continent_.edition().survey().textures) names.push_back(texture.path);
    for (int kind = 0; kind < surface_class_count; ++kind) {
      const std::string stock(texture_for({static_cast<SurfaceClass>(kind)}));
      if (std::ranges::count(names, stock) == 0) names.push_back(stock);
    }
    return names;
  }

  [[nodiscard]] std::vector<Object> objects_in(const Extent& extent, Report& report) const override {
    std::vector<Object> objects = wow::objects_in(continent_, extent, report);
    for (Object& object : objects) measure(continent_, object);
    return objects;
  }
  [[nodiscard]] std::optional<Object> find_object(std::string_view id, Report& /*report*/) const override {
    std::optional<Object> object = wow::find_object(continent_, id);
    if (object) measure(continent_, *object);
    return object;
  }
  [[nodiscard]] MapRef with_objects(const ObjectChanges& changes, Report& report) const override {
    return make_map(wow::with_objects(continent_, changes, report));
  }
  [[nodiscard]] std::vector<ObjectType> object_types(std::string_view name, Report& /*report*/) const override {
    return types_named(name, continent_.edition().survey());
  }
  [[nodiscard]] bool is_of_family(std::string_view type, std::string_view family, Report& /*report*/) const override {
    return model_is_of_family(type, family);
  }
  [[nodiscard]] std::vector<std::string> object_names(Report& /*report*/) const override {
    return model_names(continent_.edition().survey());
  }

  [[nodiscard]] MapRef reoriented(const Orientation& orientation, Report& report) const override {
    return make_map(wow::reoriented(continent_, orientation, report));
  }
  [[nodiscard]] MapRef resized(const Growth& growth, Report& report) const override {
    return make_map(wow::resized(continent_, growth, report));
  }
  [[nodiscard]] MapRef merged_rest(const Map& base, const Map& theirs, std::vector<Conflict>& conflicts,
                                   Report& report) const override {
    return make_map(wow::merged_rest(continent_, continent_of(base), continent_of(theirs), conflicts, report));
  }
  void save(const Path& path, Report& report) const override {
    (names_a_patch(path) ? write_changes : save_continent)(continent_, path, report);
  }

  void find_fine_changes(const Map& before, const FineChangeSink& found, Report& report) const override {
    wow::find_fine_changes(continent_of(before), continent_, found, report);
  }
  [[nodiscard]] ArchiveRef container() const override { return members_of(continent_); }
  [[nodiscard]] std::vector<std::string> beyond_terrain(Report& report) const override {
    std::vector<std::string> lost{"heights at cell centres", "fine blend maps, baked shadows and vertex colours"};
    const Value details = info(report).details;
    for (const char* kind : {"doodads", "buildings"}) {
      if (details[kind].number() > 0) lost.push_back(fmt::format("{} {}", details[kind].number(), kind));
    }
    return lost;
  }

  [[nodiscard]] const Continent& continent() const { return continent_; }

 private:
  static const Continent& continent_of(const Map& map) { return dynamic_cast<const WowMap&>(map).continent_; }

  Continent continent_;
};

}  // namespace

const Continent* continent_in(const Map& map) {
  const auto* own = dynamic_cast<const WowMap*>(&map);
  return own != nullptr ? &own->continent() : nullptr;
}

MapRef make_map(Continent continent) { return std::make_shared<WowMap>(std::move(continent)); }

}  // namespace orogen::wow
