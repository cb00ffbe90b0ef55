// The verbs that lay a course over the land: rivers and roads.
#include "edit/ground_fields.h"
#include "edit/land_window.h"
#include "edit/objects.h"
#include "edit/verbs.h"
#include "field/weights.h"
#include "formula/formula_field.h"
#include "landscape/pyramid.h"
#include "landscape/rivers.h"
#include "landscape/road.h"
#include "map/fordable.h"

namespace orogen::verbs {
namespace {

using landscape::Beside;
using landscape::Course;
using landscape::CourseIndex;

// 1 up to `past_edge` cells beyond the courses' edges, where it passes a half, and 0 half a cell further.
FieldRef band_weight(const CourseIndex& index, double past_edge) {
  return field_by_point(
      [&index, past_edge](DVec2 at) { return faded(past_edge + 0.5 - index.nearest(at).past_edge(), 1); },
      index.support());
}

FieldRef within_reach(const CourseIndex& index) {
  return field_by_point([](DVec2) { return 1.0; }, index.support());
}

MapRef without_doodads(const MapRef& map, const FieldRef& weight, Report& report) {
  if (!takes_new_objects(*map, report)) return map;
  ObjectChanges changes;
  for (const Object& object : objects_under(*weight, *map, report)) {
    if (object.kind == ObjectKind::doodad) changes.removed.push_back(object.id);
  }
  return changes.empty() ? map : map->with_objects(changes, report);
}

// The rivers of a window, as fields over the map's cells.
class RiverFields {
 public:
  RiverFields(landscape::Rivers rivers, DVec2 corner, double shore)
      : rivers_(std::move(rivers)),
        corner_(corner),
        shore_(shore),
        index_(on_map(rivers_.courses, corner), landscape::valley_reach) {}

  [[nodiscard]] const CourseIndex& index() const { return index_; }

  [[nodiscard]] FieldRef ground() const {
    return make_field<double>([this](const Points& sites, std::span<double> out) {
      for (size_t i = 0; i < out.size(); ++i) {
        const bool is_under_water = sites.z[i] < standing_near(sites[i], 1, true);
        out[i] = landscape::ground_beside_rivers(index_, sites[i], sites.z[i], is_under_water);
      }
    });
  }

  [[nodiscard]] FieldRefOf<LiquidFill> water() const {
    return field_by_point([this](DVec2 at) {
      const Beside river = index_.nearest(at);
      const double lake = standing_near(at, 1, false);
      // In a lake the river has the lake's level; on its shore, what runs in lies higher and what runs out lower.
      const bool is_river = river.past_edge() <= shore_ + 0.5 && !(has_value(lake) && river.past_edge() > 0);
      return LiquidFill::of(LiquidKind::water, is_river || !has_value(lake) ? river.level : lake);
    });
  }

  // The sea stays the sea.
  [[nodiscard]] FieldRef wet() const {
    const auto weight = [this](DVec2 at) {
      if (is_sea(at)) return 0.0;
      if (has_value(standing_near(at, shore_ > 0 ? 1 : 0, false))) return 1.0;
      return faded(shore_ + 0.5 - index_.nearest(at).past_edge(), 1);
    };
    Extents support = index_.support();
    support.push_back(lakes_extent());
    return field_by_point(weight, std::move(support));
  }

 private:
  static std::vector<Course> on_map(std::vector<Course> courses, DVec2 corner) {
    for (Course& course : courses) course = landscape::moved_course(std::move(course), Motion::shifting(corner));
    return courses;
  }

  [[nodiscard]] size_t vertex_near(DVec2 at) const {
    const Raster& grid = rivers_.standing;
    return grid.index(floor_within(at.x - corner_.x + 0.5, 0, grid.cells.width),
                      floor_within(at.y - corner_.y + 0.5, 0, grid.cells.height));
  }

  [[nodiscard]] bool is_sea(DVec2 at) const { return rivers_.sea[vertex_near(at)] != 0; }

  // The highest standing water within so many vertices, or NaN.
  [[nodiscard]] double standing_near(DVec2 at, int reach, bool with_sea) const {
    double level = no_number;
    for (int y = -reach; y <= reach; ++y) {
      for (int x = -reach; x <= reach; ++x) {
        const size_t vertex = vertex_near(at + DVec2(x, y));
        if (with_sea || rivers_.sea[vertex] == 0) level = std::fmax(level, rivers_.standing[vertex]);
      }
    }
    return level;
  }

  [[nodiscard]] Extent lakes_extent() const {
    Extent extent;
    const Raster& grid = rivers_.standing;
    for (size_t i = 0; i < grid.size(); ++i) {
      if (has_value(grid[i]) && rivers_.sea[i] == 0)
        extent.add(corner_ + DVec2(i % grid.columns(), i / grid.columns()));
    }
    return extent.empty() ? extent : extent.grown(2);
  }

  landscape::Rivers rivers_;
  DVec2 corner_;
  double shore_;
  CourseIndex index_;
};

// A road can change its cliff layer only on a ramp.
std::function<bool(glm::ivec2, glm::ivec2)> cliff_rule(const Map& map, const GridWindow& window, Report& report) {
  if (!map.holds(Layer::cliff)) return {};
  return [levels = rasterized(*map.field(Layer::cliff, report), window),
          ramps = rasterized(*map.field(Layer::ramp, report), window)](glm::ivec2 from, glm::ivec2 to) {
    const glm::ivec2 low = glm::min(from, to);
    const glm::ivec2 high = glm::max(from, to);
    bool is_level = true;
    bool is_ramp = true;
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        is_level = is_level && levels.at(x, y) == levels.at(from.x, from.y);
        is_ramp = is_ramp && ramps.at(x, y) != 0;
      }
    }
    return is_level || is_ramp;
  };
}

Course road_course(const StepCall& call, landscape::RoadOptions options) {
  const Map& map = *call.map;
  Extent ends;
  ends.add(options.from);
  ends.add(options.to);
  constexpr double least_detour = 256;  // Cells that it may stray to either side.
  const Extent area = ends.grown(std::max(least_detour, glm::length(ends.size()) / 2));
  const GridWindow window = window_around(area, map.cells());
  formula::check_function_grid("road", window.cells);
  const auto [land, to_map] = land_within(map, area, formula::max_function_side, call.report);
  options.from -= to_map.shift;
  options.to -= to_map.shift;
  options.can_pass = cliff_rule(map, window, call.report);
  const landscape::Road road = landscape::find_road(land, options, call.report);
  if (!road.course.empty()) return landscape::moved_course(road.course, to_map);
  const DVec2 stop = map.frame().to_world(to_map(road.stopped_at));
  call.fail_at(call.required("to"),
               "there is no way here with a grade of {}: it is stopped at {:.6g},{:.6g}, {:.0f} cells short; allow a "
               "steeper grade, or open a way there",
               options.grade, stop.x, stop.y, std::ceil(glm::distance(road.stopped_at, options.to)));
}

}  // namespace

MapRef rivers(StepCall& call) {
  const Map& before = *call.map;
  const FieldRef weight = call.weight();
  const Extent area = hull_of(weight->support());
  formula::check_function_grid("rivers", window_around(area, before.cells()).cells);
  call.need(Layer::liquid);
  const auto [land, to_map] = land_within(before, area, formula::max_function_side, call.report);
  landscape::RiverOptions options{.scale = call.number_or("width", 1, 0.5, 8), .seed = landscape::folded(call.seed())};
  if (const Word* count = call.option("count")) options.count = static_cast<int>(call.integer(*count, 1, 1000));
  options.copies = call.copies();
  for (Motion& copy : options.copies) copy = to_map.then(copy).then(to_map.inverse());

  landscape::Rivers found = landscape::find_rivers(land, options);
  if (found.count == 0) {
    call.warn("no_effect", "no land here gathers enough water for a river");
    return call.map;
  }
  if (found.count < options.count && call.option("count") != nullptr)
    call.warn("few_rivers", fmt::format("the land has only {} of the {} rivers", found.count, options.count));
  const RiverFields fields(std::move(found), to_map.shift, before.layer_info(Layer::liquid)->shore);
  const auto where = [&](FieldRef own) { return product_weight({std::move(own), weight}); };
  std::vector<Edit> edits{{Layer::height, fields.ground(), where(within_reach(fields.index()))},
                          {Layer::liquid, fields.water(), where(fields.wet())}};
  if (!before.is_mesh()) {
    const SurfaceMix bed(interned({SurfaceClass::sand}));
    edits.push_back({Layer::surface, constant_field(bed), where(band_weight(fields.index(), -0.35))});
  }
  MapRef after = without_doodads(before.edited(edits, call.report), where(fields.wet()), call.report);
  const auto* fordable = dynamic_cast<const Fordable*>(after.get());
  return fordable != nullptr ? fordable->with_fords(before) : after;
}

MapRef road(StepCall& call) {
  constexpr double wading_depth = 0.12;  // Cells.
  const Map& before = *call.map;
  const GridFrame frame = before.frame();
  // A game has bridges if it has a surface of that name.
  const std::optional<Surface> bridge = before.surface_named("bridge", call.report);
  const bool bridges = bridge.has_value();
  const Course course = road_course(call, {.from = typed_cell(frame, call.point_on_map(call.required("from"))),
                                           .to = typed_cell(frame, call.point_on_map(call.required("to"))),
                                           .half_width = call.number_or("width", 3, 1, 32) / 2,
                                           .grade = call.number_or("grade", 0.3, 0.01, 10),
                                           .ford_depth = bridges ? 0 : wading_depth});
  std::vector<Course> courses;
  for (const Motion& copy : call.copies()) courses.push_back(landscape::moved_course(course, copy));
  const CourseIndex index(courses, landscape::earthworks_reach);

  const FieldRef depth = depth_field(before, call.report);
  const auto ground = [&](const Points& sites, std::span<double> out) {
    const std::vector<double> depths = depth->values(sites);
    for (size_t i = 0; i < out.size(); ++i) {
      const Beside beside = index.nearest(sites[i]);
      out[i] = landscape::ground_beside_road(beside, sites.z[i]);
      if (depths[i] <= 0) continue;
      // It must not dam the water that it crosses. Water that is part of a mesh does not move at all.
      const double level = sites.z[i] + depths[i];
      const bool is_deck = bridges && beside.past_edge() <= 0;
      out[i] = before.is_mesh() ? sites.z[i]
               : is_deck        ? level
                                : std::clamp(out[i], sites.z[i], std::max(level - wading_depth, sites.z[i]));
    }
  };
  const Surface paving =
      call.option("surface") != nullptr ? call.surface(*call.option("surface")) : Surface{SurfaceClass::road};
  const SurfaceMix on_land(interned(paving));
  const SurfaceMix over_water = bridges ? SurfaceMix(interned(*bridge)) : on_land;
  const auto surfaces = mapped_field(depth, [&](double water) { return water > 0 ? over_water : on_land; });
  const std::array edits{Edit{Layer::height, make_field<double>(ground), within_reach(index)},
                         Edit{Layer::surface, surfaces, band_weight(index, 0)}};
  return without_doodads(before.edited(edits, call.report), band_weight(index, 1), call.report);
}

}  // namespace orogen::verbs
