#include "edit/ground_fields.h"

#include <mutex>

#include "core/parallel.h"
#include "core/text.h"
#include "field/raster.h"
#include "field/weights.h"
#include "formula/formula_field.h"
#include "formula/parser.h"

namespace orogen {

FieldRef own_height(const Map& map, Report& report) {
  return make_field<double>([height = map.field(Layer::height, report)](const Points& points, std::span<double> out) {
    if (points.z.empty()) {
      height->sample(points, out);
    } else {
      std::ranges::copy(points.z, out.begin());
    }
  });
}

FieldRef slope_field(const Map& map, Report& report) {
  return windowed_field(map.field(Layer::height, report), map.cells(), 1, slopes_of);
}

FieldRef depth_field(const Map& map, Report& report) {
  // Where water is part of a mesh it has no depth, yet `depth > 0` must find it.
  const double least_depth = map.is_mesh() ? 0.25 : 0;
  const FieldRef height = own_height(map, report);
  const FieldRefOf<LiquidFill> liquid = map.field<LiquidFill>(Layer::liquid, report);
  return make_field<double>([=](const Points& points, std::span<double> out) {
    height->sample(points, out);
    const std::vector<LiquidFill> fills = liquid->values({points.x, points.y});
    for (size_t i = 0; i < out.size(); ++i)
      out[i] = fills[i].kind == LiquidKind::none ? 0 : std::max(least_depth, fills[i].level - out[i]);
  });
}

FieldRef surface_mask(const FieldRefOf<SurfaceMix>& surfaces, const Surface& surface) {
  return make_field<double>([=](const Points& points, std::span<double> out) {
    const std::vector<SurfaceMix> mixes = surfaces->values({points.x, points.y});
    const Surface* last = nullptr;  // Neighbours are mostly alike, and comparing names is slow.
    bool matches = false;
    for (size_t i = 0; i < out.size(); ++i) {
      const Surface* shown = mixes[i].strongest();
      if (shown != last) {
        matches = shown != nullptr && (surface.name.empty() ? shown->kind == surface.kind
                                                            : equals_ignoring_case(shown->name, surface.name));
      }
      last = shown;
      out[i] = matches ? 1 : 0;
    }
  });
}

Surface surface_called(std::string_view name, const Map& map, std::string_view title, Report& report) {
  if (const std::optional<SurfaceClass> kind = parse_surface_class(name)) return {*kind};
  if (std::optional<Surface> own = map.surface_named(name, report)) return std::move(*own);
  std::vector<std::string> known(surface_class_count);
  for (size_t i = 0; i < known.size(); ++i) known[i] = to_string(static_cast<SurfaceClass>(i));
  const std::string classes = fmt::format("{}", fmt::join(known, ", "));
  std::ranges::move(map.surface_names(report), std::back_inserter(known));
  fail(ErrorCode::bad_argument, "'{}' is neither a surface of {} nor one of {}{}", name.substr(0, 200), title, classes,
       suggestion(name, known));
}

FieldRef map_formula(const Map& map, std::string_view text, uint64_t seed, Report& report) {
  const FormulaOptions options{.seed = seed, .has_slope = true, .placement = placement_of(map.frame())};
  const auto ground = [&](formula::Op variable) -> FieldRef {
    if (variable == formula::Op::z) return own_height(map, report);
    if (variable == formula::Op::slope) return slope_field(map, report);
    if (variable == formula::Op::depth) return depth_field(map, report);
    if (!map.holds(Layer::cliff)) return constant_field(0.0);
    return make_field<double>([level = map.field(Layer::cliff, report)](const Points& points, std::span<double> out) {
      level->sample({points.x, points.y}, out);
    });
  };
  return formula::formula_field(formula::parse_expression(text, report, options), map.cells(), ground, report);
}

FieldRef finite_heights(FieldRef heights, GridSize cells, Report& report) {
  static constexpr double tallest = 1e30;
  struct Range {
    std::mutex mutex;
    bool measured = false;
    double low = infinity;
    double high = -infinity;
  };
  // Measuring takes a pass over the grid, and few formulas need it.
  const auto nearest_finite = [heights, cells, &report, range = std::make_shared<Range>()](double infinite) {
    const std::scoped_lock measuring(range->mutex);
    if (!range->measured) {
      report.warn("infinite_height",
                  "the formula is infinite in places, which get the nearest finite height of the grid");
      std::mutex adding;
      for_each_vertex_block({Extent::everywhere()}, cells, [&](const Points& vertices) {
        const std::vector<double> values = heights->values(vertices);
        const std::scoped_lock lock(adding);
        for (const double value : values) {
          range->low = std::isfinite(value) ? std::min(range->low, value) : range->low;
          range->high = std::isfinite(value) ? std::max(range->high, value) : range->high;
        }
      });
      if (range->low > range->high) range->low = range->high = 0;
      range->measured = true;
    }
    return infinite < 0 ? range->low : range->high;
  };
  return make_field<double>(
      [heights = std::move(heights), nearest_finite](const Points& points, std::span<double> out) {
        heights->sample(points, out);
        for (double& value : out)
          value = std::clamp(std::isinf(value) ? nearest_finite(value) : value, -tallest, tallest);
      });
}

void for_each_vertex_block(const Extents& extents, GridSize cells, const std::function<void(const Points&)>& visit) {
  constexpr int side = 128;  // Vertices.
  const Extent reach = hull_of(extents).grown(1);
  const std::vector<glm::ivec2> blocks =
      blocks_reached(extents, side, glm::ivec2(cells.width, cells.height) / side + 1);
  parallel_for(blocks.size(), [&](size_t i) {
    const DVec2 corner(blocks[i] * side);
    visit(PointList::of(window_around(Extent{corner, corner + (side - 1.0)}.within(reach), cells)));
  });
}

}  // namespace orogen
