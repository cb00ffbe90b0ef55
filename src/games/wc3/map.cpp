#include "games/wc3/map.h"

#include "games/wc3/check.h"
#include "games/wc3/scene/scene.h"

namespace orogen::wc3 {
namespace {

class WarcraftMap final : public Map {
 public:
  WarcraftMap(DocumentRef document, std::shared_ptr<const Ground> ground)
      : document_(std::move(document)), ground_(std::move(ground)), land_(ground_->land), terrain_(land_.terrain()) {}

  [[nodiscard]] GridSize cells() const override { return terrain_.cells; }

  [[nodiscard]] GridFrame frame() const override {
    return {terrain_.origin, {cell_size, 0}, {0, cell_size}, cell_size};
  }

  [[nodiscard]] std::vector<Path> files() const override {
    if (document_->form == Form::nested) return {};
    if (document_->form != Form::folder) return {document_->path};
    std::vector<Path> files;
    for (const auto& [name, file] : document_->originals) {
      if (const auto path = document_->archive->file_holding(name))
        files.insert(name == member::terrain ? files.begin() : files.end(), *path);
    }
    return files;
  }

  [[nodiscard]] ArchiveRef container() const override { return document_->archive; }

  [[nodiscard]] MapInfo info(Report& /*report*/) const override {
    double low = infinity;
    double high = -infinity;
    for (const Corner& corner : terrain_.corners) {
      const double height = corner.relief() + layer_height(corner.stored_layer());
      low = std::min(low, height);
      high = std::max(high, height);
    }
    const DVec2 far = frame().to_world({cells().width, cells().height});
    Value details = Value::object({
        {"version", terrain_.version},
        {"tileset", std::string(1, terrain_.tileset)},
        {"cells", Value::array({cells().width, cells().height})},
        {"ground_tiles", Value::array_of(terrain_.ground_tiles)},
        {"cliff_tiles", Value::array_of(terrain_.cliff_tiles)},
        {"water_corners", std::ranges::count_if(terrain_.corners, &Corner::has_water)},
        {"ramp_corners", std::ranges::count_if(terrain_.corners, &Corner::ramp)},
        {"doodads", document_->doodads.placed.size()},
        {"special_doodads", document_->doodads.special.size()},
        {"units", document_->units.placed.size()},
    });
    if (const std::optional<W3i>& info = document_->info) {
      details.set("name", document_->title).set("players", info->players.size());
      details.set("playable_cells", Value::array({info->playable.x, info->playable.y}));
    }
    return {"wc3", {{terrain_.origin.x, terrain_.origin.y, low}, {far.x, far.y, high}}, details};
  }

  [[nodiscard]] Probe probe(DVec2 at, std::optional<double> below_z, Report& /*report*/) const override {
    const DVec2 cell = frame().to_cell(at);
    if (!(cell.x >= 0 && cell.y >= 0 && cell.x <= cells().width && cell.y <= cells().height)) return {};
    const Vec2 point = cell;
    const float height = land_.height_at(point);
    if (below_z && height > *below_z) return {};
    Probe result{.height = height, .surface = ground_->tile(land_.nearest_corner(point)).id};
    const std::optional<float> level = land_.water_level_at(point);
    if (level && *level + ground_->water.offset > height) {
      result.liquid = {LiquidKind::water, *level + ground_->water.offset};
    }
    return result;
  }

  [[nodiscard]] Terrain sample(const GridWindow& window, Report& /*report*/) const override {
    Terrain result(window.cells);
    std::vector<uint16_t> surfaces;
    for (const Tile& tile : ground_->tiles) surfaces.push_back(result.surface_index({tile.kind, tile.id}));
    for_each_corner(window.cells, [&](glm::ivec2 local) {
      const glm::ivec2 at = local + glm::ivec2(window.x, window.y);
      const size_t index = result.index(local.x, local.y);
      result.heights[index] = land_.height(at) / cell_size;
      result.surfaces[index] = listed(surfaces, land_.corner(at).tile());
      if (!is_at_water(at)) return;
      result.liquids[index] = LiquidKind::water;
      result.liquid_heights[index] = ground_->water_height(at) / cell_size;
    });
    return result;
  }

  [[nodiscard]] SceneRef scene(Report& report) const override { return build_scene(document_, ground_, report); }

  [[nodiscard]] MapRef reshaped(HeightRuleRef rule, Report& report) const override {
    std::vector<double> x;
    std::vector<double> y;
    std::vector<double> heights;
    for_each_corner(cells(), [&](glm::ivec2 at) {
      x.push_back(at.x);
      y.push_back(at.y);
      heights.push_back(land_.height(at) / cell_size);
    });
    rule->apply(x, y, heights, report);
    W3e terrain = terrain_;
    size_t clamped = 0;
    for_each_corner(cells(), [&](glm::ivec2 at) {
      const size_t index = terrain.index(at.x, at.y);
      const double steps = std::round((heights[index] * cell_size - land_.height(at)) * 4);
      if (steps == 0) return;
      const double raw = terrain.corners[index].height + steps;
      terrain.corners[index].height = floor_within(raw, 0, max_raw_height);
      clamped += raw < 0 || raw > max_raw_height ? 1 : 0;
    });
    if (clamped > 0) {
      warn(report, "clamped", "{} heights were clamped: Warcraft III holds 16 cells above or below a cliff layer",
           clamped);
    }
    auto ground = std::make_shared<Ground>(*ground_);
    ground->land = Landform(std::move(terrain));
    return std::make_shared<WarcraftMap>(document_, std::move(ground));
  }

  void save(const Path& path, Report& report) const override { save_document(*document_, *ground_, path, report); }

  [[nodiscard]] std::vector<Finding> check(Report& report) const override {
    return check_map(*document_, *ground_, report);
  }

  void find_fine_changes(const Map& before, const FineChangeSink& found, Report& /*report*/) const override {
    const W3e& old = dynamic_cast<const WarcraftMap&>(before).terrain_;
    if (old.cells != cells()) return;
    for_each_corner(cells(), [&](glm::ivec2 at) {
      const Corner& was = old.at(at.x, at.y);
      const Corner& now = land_.corner(at);
      if (was.blight() != now.blight() || was.boundary() != now.boundary())
        found({{terrain_.to_world(at), land_.height(at)}});
    });
  }

  [[nodiscard]] std::vector<Object> objects_in(const Extent& extent, Report& /*report*/) const override {
    std::vector<Object> objects;
    std::map<std::string, int> uses;  // Some tools give every doodad the same serial.
    const auto add = [&](std::string key, const std::string& id, const Vec3& position) {
      if (const int use = ++uses[key]; use > 1) key += fmt::format(".{}", use);
      objects.push_back({{std::move(key), ObjectKind::doodad, id, {position.x, position.y, position.z}}});
    };
    for (const auto& [kind, list] : {std::pair{"doodad", &document_->doodads}, {"unit", &document_->units}}) {
      for (const Placement& placed : list->placed) {
        add(fmt::format("{} {}", kind, placed.serial), placed.id, position_on(*ground_, *document_, placed));
        objects.back().traits = std::hash<std::string>()(
            fmt::format("{:.3f} {:.3f} {:.3f} {:.3f} {} {} {} {}", placed.angle, placed.scale.x, placed.scale.y,
                        placed.scale.z, placed.variation, placed.life, placed.player, placed.gold));
      }
    }
    for (const SpecialDoodad& special : document_->doodads.special) {
      add(fmt::format("special doodad {},{}", special.cell.x, special.cell.y), special.id,
          {terrain_.to_world(special.cell), land_.height_at(special.cell)});
    }
    std::erase_if(objects, [&](const Object& object) {
      return extent != Extent::everywhere() && !extent.contains(frame().to_cell(object.place()));
    });
    return objects;
  }

  [[nodiscard]] std::vector<std::string> beyond_terrain(Report& /*report*/) const override {
    size_t cliffs = 0;
    for_each_cell(cells(), [&](glm::ivec2 cell) { cliffs += land_.is_ground(cell) ? 0 : 1; });
    std::vector<std::string> phrases;
    for (const auto& [count, what] :
         {std::pair<size_t, std::string_view>{document_->doodads.placed.size(), "doodads"},
          {document_->doodads.special.size(), "special doodads"},
          {document_->units.placed.size(), "units"},
          {cliffs, "cliff models, which become slopes"},
          {std::ranges::count_if(terrain_.corners, &Corner::blight), "corners of blight"}}) {
      if (count > 0) phrases.push_back(fmt::format("{} {}", count, what));
    }
    return phrases;
  }

 private:
  // Many maps have water under all their land, which is of no use to another game.
  [[nodiscard]] bool is_at_water(glm::ivec2 corner) const {
    bool wet = false;
    if (!land_.corner(corner).has_water()) return wet;
    for_each_point(glm::max(corner - 1, 0), glm::min(corner + 2, {cells().width + 1, cells().height + 1}),
                   [&](glm::ivec2 near) { wet = wet || ground_->depth(near) > 0; });
    return wet;
  }

  DocumentRef document_;
  std::shared_ptr<const Ground> ground_;
  const Landform& land_;
  const W3e& terrain_;
};

}  // namespace

MapRef make_map(const DocumentRef& document) { return std::make_shared<WarcraftMap>(document, document->ground); }

}  // namespace orogen::wc3
