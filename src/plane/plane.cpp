#include "plane/plane.h"

#include <mutex>

#include "kit/object_table.h"
#include "map/terrain_fields.h"
#include "plane/plane_ground.h"
#include "plane/plane_scene.h"
#include "terrain/blocks.h"

namespace orogen {
namespace {

using Upto = PlaneGround::Upto;

// What changes from one version to the next.
struct PlaneState {
  GridFrame frame;
  PlaneGround ground;
  ObjectTable objects;  // Their heights count from the ground, so that they follow it.
  uint32_t last_id = 0;
};

class PlaneMap final : public Map {
 public:
  PlaneMap(std::shared_ptr<const PlaneSetup> setup, PlaneState state)
      : setup_(std::move(setup)), game_(*setup_->game), state_(std::move(state)) {}

  [[nodiscard]] GridSize cells() const override { return state_.ground.cells(); }
  [[nodiscard]] GridFrame frame() const override { return state_.frame; }
  [[nodiscard]] std::vector<Path> files() const override { return {}; }
  [[nodiscard]] std::vector<Finding> check(Report& /*report*/) const override { return {}; }
  [[nodiscard]] std::vector<std::string> beyond_terrain(Report& /*report*/) const override { return {}; }

  [[nodiscard]] Terrain sample(const GridWindow& window, Report& report) const override {
    return sample_upto(window, Upto::surfaces, report);
  }

  [[nodiscard]] MapInfo info(Report& report) const override {
    const Extent plan = state_.frame.motion()(Extent::of(cells()));
    const Landscape& range = landscape(report);
    const double cell = state_.frame.cell_size;
    return {"plane",
            {{plan.low.x, plan.low.y, range.min * cell}, {plan.high.x, plan.high.y, range.max * cell}},
            Value::object({{"cells", Value::array({cells().width, cells().height})}})};
  }

  [[nodiscard]] Probe probe(DVec2 at, std::optional<double> below_z, Report& report) const override {
    const DVec2 cell = state_.frame.to_cell(at);
    const double height = field(Layer::height, report)->at(cell) * state_.frame.cell_size;
    if (!has_value(height) || height > below_z.value_or(height)) return {};
    if (field(Layer::hole, report)->at(cell) != 0) return {.hole = true};
    const Surface& surface = *field<SurfaceMix>(Layer::surface, report)->at(cell).strongest();
    Probe probe{height, surface.name.empty() ? std::string(to_string(surface.kind)) : surface.name};
    const LiquidFill fill = field<LiquidFill>(Layer::liquid, report)->at(cell);
    const double level = fill.level * state_.frame.cell_size;
    if (fill.kind != LiquidKind::none && level > height) probe.liquid = {fill.kind, level};
    return probe;
  }

  [[nodiscard]] SceneRef scene(Report& report) const override {
    const Terrain terrain = sample_upto({0, 0, cells()}, Upto::heights, report);
    const std::vector<double> heights(terrain.heights.begin(), terrain.heights.end());
    return plane_of(heights, cells(), setup_->landscape.sea_level).scene;
  }

  [[nodiscard]] std::vector<LayerInfo> layers() const override {
    std::vector<LayerInfo> all{{Layer::height}, {Layer::surface}, {.layer = Layer::liquid, .shore = 1}};
    for (const Layer layer : game_.new_layers) all.push_back({layer});
    return all;
  }

  [[nodiscard]] LayerField read(Layer layer, Report& report) const override {
    const auto self = std::static_pointer_cast<const PlaneMap>(shared_from_this());
    if (layer == Layer::undecided && !setup_->classifies) return constant_field(0.0);
    if (layer == Layer::undecided || layer == Layer::area) {
      return field_by_point([self, layer](DVec2 at) {
        const std::optional<glm::ivec2> vertex = self->nearest_vertex(at);
        return vertex ? self->state_.ground.number_at(layer, *vertex) : no_number;
      });
    }
    if (layer == Layer::tint) return field_by_point([self](DVec2 at) { return self->tint_at(at); });
    const Upto upto = layer == Layer::surface ? Upto::surfaces : layer == Layer::liquid ? Upto::liquids : Upto::heights;
    return terrain_field(std::make_shared<PartialSource>(self, upto), layer, report);
  }

  [[nodiscard]] MapRef edited(std::span<const Edit> edits, Report& report) const override {
    const GameLimits limits = game_.limits(setup_->options);
    PlaneState state = state_;
    for (const Edit& edit : edits) {
      if (!holds(edit.layer)) fail(ErrorCode::unsupported, "{} has no {}", game_.title, to_string(edit.layer));
      if (state.ground.apply(edit, limits, report) == 0) continue;
      warn(report, "clamped", "heights were clamped: {} holds {:.6g} to {:.6g} cells", game_.title, limits.min_height,
           limits.max_height);
    }
    return next(std::move(state));
  }

  [[nodiscard]] Extents changed_since(const Map& other, Report& /*report*/) const override {
    const auto* plane = dynamic_cast<const PlaneMap*>(&other);
    if (plane == nullptr) return {Extent::everywhere()};
    Extents extents = state_.ground.changed_since(plane->state_.ground);
    state_.objects.for_each_difference(plane->state_.objects, [&](const Object* own, const Object* old) {
      for (const Object* object : {own, old}) {
        if (object != nullptr) extents.push_back(Extent::around(state_.frame.to_cell(object->place()), 0));
      }
    });
    return extents;
  }

  [[nodiscard]] std::optional<Surface> surface_named(std::string_view name, Report& /*report*/) const override {
    const std::optional<SurfaceClass> kind = game_.surface_class != nullptr ? game_.surface_class(name) : std::nullopt;
    return kind ? std::optional(Surface{*kind, std::string(name)}) : std::nullopt;
  }

  [[nodiscard]] std::vector<Object> objects_in(const Extent& extent, Report& report) const override {
    std::vector<Object> objects;
    for (const Object* object : state_.objects.within(state_.frame.motion()(extent))) objects.push_back(*object);
    add_ground_heights(objects, 1, report);
    return objects;
  }

  [[nodiscard]] MapRef with_objects(const ObjectChanges& changes, Report& report) const override {
    if (game_.new_object_types == nullptr) refuse_objects();
    PlaneState state = state_;
    for (const std::string& id : changes.removed) state.objects.remove(id);
    std::vector<Object> objects = changes.changed;
    for (const Object& added : changes.added) objects.emplace_back(added).id = std::to_string(++state.last_id);
    add_ground_heights(objects, -1, report);
    for (Object& object : objects) {
      object.bounds.reset();
      state.objects.put(std::move(object));
    }
    return next(std::move(state));
  }

  [[nodiscard]] std::vector<ObjectType> object_types(std::string_view name, Report& /*report*/) const override {
    if (game_.new_object_types == nullptr) refuse_objects();
    return game_.new_object_types(name, setup_->options);
  }

  [[nodiscard]] MapRef reoriented(const Orientation& orientation, Report& /*report*/) const override {
    const Orientation on_grid = state_.frame.on_grid(orientation);
    const glm::ivec2 size = on_grid.size({cells().width, cells().height});
    const GridSize turned{size.x, size.y};
    const auto old_vertex = [back = on_grid.inverse(), size](glm::ivec2 at) { return back.index(at, size); };
    const DVec2 middle = state_.frame.middle(cells());
    PlaneState state{state_.frame, state_.ground.remapped(turned, old_vertex), state_.objects, state_.last_id};
    if (turned != cells()) state.frame.origin += middle - state.frame.middle(turned);
    const Motion motion = orientation.motion().about(middle);
    for (const Object* object : state_.objects.within(Extent::everywhere())) state.objects.put(moved(*object, motion));
    return next(std::move(state));
  }

  [[nodiscard]] MapRef resized(const Growth& growth, Report& /*report*/) const override {
    if (!game_.new_maps_resize)
      fail(ErrorCode::unsupported, "{} cannot be resized; choose its size instead", game_.title);
    const GameLimits limits = game_.limits(setup_->options);
    const GridSize grown = growth.of(cells());
    for (const int side : {growth.west, growth.south, growth.east, growth.north}) {
      if (side % limits.cell_multiple != 0)
        fail(ErrorCode::bad_argument, "{} is resized by multiples of {} cells", game_.title, limits.cell_multiple);
    }
    if (std::max(grown.width, grown.height) > limits.max_cells)
      fail(ErrorCode::limit, "{}x{} cells are past the limit of {} a side", grown.width, grown.height,
           limits.max_cells);
    const glm::ivec2 shift(growth.west, growth.south);
    const auto old_vertex = [shift, last = glm::ivec2(cells().width, cells().height)](glm::ivec2 at) {
      return glm::clamp(at - shift, glm::ivec2(0), last);
    };
    PlaneState state{state_.frame, state_.ground.remapped(grown, old_vertex), state_.objects, state_.last_id};
    state.frame.origin = state_.frame.to_world(-shift);
    for (const Object* object : state_.objects.within(Extent::everywhere())) {
      if (!Extent::of(grown).contains(state.frame.to_cell(object->place()))) state.objects.remove(object->id);
    }
    return next(std::move(state));
  }

  void save(const Path& path, Report& /*report*/) const override {
    fail(ErrorCode::unsupported, "{}: a plane has no form of its own to be saved in; convert it", path.string());
  }

 private:
  // Reading heights must not pay for flooding and painting.
  class PartialSource final : public TerrainSource {
   public:
    PartialSource(std::shared_ptr<const PlaneMap> plane, Upto upto) : plane_(std::move(plane)), upto_(upto) {}
    [[nodiscard]] GridSize cells() const override { return plane_->cells(); }
    [[nodiscard]] Terrain sample(const GridWindow& window, Report& report) const override {
      return plane_->sample_upto(window, upto_, report);
    }

   private:
    std::shared_ptr<const PlaneMap> plane_;
    Upto upto_;
  };

  [[nodiscard]] MapRef next(PlaneState state) const { return std::make_shared<PlaneMap>(setup_, std::move(state)); }

  [[noreturn]] void refuse_objects() const { fail(ErrorCode::unsupported, "{} takes no new objects", game_.title); }

  [[nodiscard]] Terrain sample_upto(const GridWindow& window, Upto upto, Report& report) const {
    const bool needs_range = upto == Upto::surfaces && setup_->classifies;
    return state_.ground.sample(window, upto, needs_range ? landscape(report) : setup_->landscape, setup_->classifies,
                                report);
  }

  // With the range that the heights have now, which decides where snow and rock begin.
  [[nodiscard]] const Landscape& landscape(Report& report) const {
    if (!state_.ground.has_new_heights()) return setup_->landscape;
    const std::scoped_lock lock(measuring_);
    if (!measured_) {
      const auto self = std::static_pointer_cast<const PlaneMap>(shared_from_this());
      const TerrainSummary summary = summarize(PartialSource(self, Upto::heights), report);
      measured_ = {summary.min, summary.max, setup_->landscape.sea_level, setup_->landscape.seed};
    }
    return *measured_;
  }

  [[nodiscard]] std::optional<glm::ivec2> nearest_vertex(DVec2 at) const {
    if (!Extent::of(cells()).grown(edge_slack).contains(at)) return std::nullopt;
    return glm::ivec2(at + 0.5);
  }

  [[nodiscard]] Tint tint_at(DVec2 at) const {
    if (!nearest_vertex(at)) return no_value<Tint>();
    const glm::ivec2 cell(floor_within(at.x, 0, cells().width - 1), floor_within(at.y, 0, cells().height - 1));
    const DVec2 share = glm::clamp(at - DVec2(cell), 0.0, 1.0);
    const auto along_row = [&](int row) {
      return mixed(state_.ground.tint_at({cell.x, row}), state_.ground.tint_at({cell.x + 1, row}), share.x);
    };
    return mixed(along_row(cell.y), along_row(cell.y + 1), share.y);
  }

  void add_ground_heights(std::span<Object> objects, double sign, Report& report) const {
    PointList places;
    for (const Object& object : objects) places.add(state_.frame.to_cell(object.place()));
    const std::vector<double> heights = field(Layer::height, report)->values(places);
    for (size_t i = 0; i < objects.size(); ++i) {
      if (has_value(heights[i])) objects[i].position[2] += sign * heights[i] * state_.frame.cell_size;
    }
  }

  std::shared_ptr<const PlaneSetup> setup_;
  const Game& game_;
  PlaneState state_;
  mutable std::mutex measuring_;
  mutable std::optional<Landscape> measured_;
};

// What a plane is meant for when only its heights are wanted.
const Game& no_game() {
  static const Game row{
      .name = "heights",
      .title = "a height file",
      .limits = [](const ShapeOptions&) { return GameLimits{.min_height = -1e30, .max_height = 1e30}; },
      .new_maps_resize = true};
  return row;
}

}  // namespace

GridFrame plane_frame(const Game* game, GridSize cells, const ShapeOptions& options) {
  if (game != nullptr && game->new_frame != nullptr) return game->new_frame(cells, options);
  return GridFrame::centred(cells, options.cell_size.value_or(1));
}

MapRef make_plane(PlaneSetup setup) {
  constexpr double cells_to_a_square = 8;  // Of the table of objects.
  if (setup.game == nullptr) setup.game = &no_game();
  GridFrame frame = plane_frame(setup.game, setup.source->cells(), setup.options);
  frame.origin += setup.shift;
  PlaneState state{frame, PlaneGround(setup.source), ObjectTable(cells_to_a_square * frame.cell_size)};
  return std::make_shared<PlaneMap>(std::make_shared<PlaneSetup>(std::move(setup)), std::move(state));
}

MapRef plane_for(const Game& game, Terrain terrain, const ShapeOptions& options) {
  const auto [low, high] = std::ranges::minmax(terrain.heights);
  return make_plane({source_of(std::move(terrain)), &game, options, {low, high}});
}

}  // namespace orogen
