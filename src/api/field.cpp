#include "api/field_recipe.h"
#include "edit/ground_fields.h"
#include "edit/verb.h"
#include "field/weights.h"

namespace orogen {
namespace {

void check_usable(std::string_view what, double number, double least = -1e30) {
  if (!(number >= least && number < 1e30)) fail(ErrorCode::bad_argument, "{} cannot be {}", what, number);
}

template <class Operation>
FieldRef combined(FieldRef a, FieldRef b, Extents support, Operation operation) {
  const auto fill = [a = std::move(a), b = std::move(b), operation](const Points& points, std::span<double> out) {
    a->sample(points, out);
    std::ranges::transform(out, b->values(points), out.begin(), operation);
  };
  return make_field<double>(fill, std::move(support));
}

// The nearer one counts beside an infinity, which is what a liquid's level is on dry land.
double sample_between(double a, double b, double share) {
  if (std::isinf(a) || std::isinf(b)) return share < 0.5 ? a : b;
  return mixed(a, b, share);
}

// Bilinear. A vertex that has no share is not read, as it may be NaN.
double between_samples(const GridWindow& window, std::span<const double> values, DVec2 point) {
  const DVec2 local = point - DVec2(window.x, window.y);
  if (!Extent::of(window.cells).grown(1e-6).contains(local)) return no_number;
  const glm::ivec2 cell(floor_within(local.x, 0, window.cells.width), floor_within(local.y, 0, window.cells.height));
  const DVec2 share = glm::min(local, DVec2(window.cells.width, window.cells.height)) - DVec2(cell);
  const auto along_row = [&](int y) {
    const double* row = &values[static_cast<size_t>(y) * (window.cells.width + 1) + cell.x];
    return share.x > 0 ? sample_between(row[0], row[1], share.x) : row[0];
  };
  return share.y > 0 ? sample_between(along_row(cell.y), along_row(cell.y + 1), share.y) : along_row(cell.y);
}

}  // namespace

Field::Field(double value)
    : Field(FieldRecipe::field_of([value](const Map&, Report&) { return constant_field(value); })) {}

Field Field::formula(std::string text, uint64_t seed) {
  return FieldRecipe::field_of(
      [text = std::move(text), seed](const Map& map, Report& report) { return map_formula(map, text, seed, report); });
}

Field Field::brush(std::vector<std::array<double, 2>> path, double radius, std::optional<double> fade) {
  if (path.empty()) fail(ErrorCode::bad_argument, "a brush needs at least one point");
  for (const auto& point : path)
    std::ranges::for_each(point, [](double number) { check_usable("a brush's point", number); });
  check_usable("a radius", radius, 0);
  check_usable("a fade", fade.value_or(0), 0);
  return FieldRecipe::field_of([path = std::move(path), radius, fade](const Map& map, Report&) {
    std::vector<DVec2> cells;
    cells.reserve(path.size());
    for (const auto& [x, y] : path) cells.push_back(typed_cell(map.frame(), {x, y}));
    return brush_weight(std::move(cells), radius, fade.value_or(radius / 2), stretch_of(map.frame()));
  });
}

Field Field::rectangle(const Area& area, double fade) {
  for (const double number : {area.x0, area.y0, area.x1, area.y1}) check_usable("a rectangle's corner", number);
  check_usable("a fade", fade, 0);
  return FieldRecipe::field_of([area, fade](const Map& map, Report&) {
    Extent extent;
    extent.add(typed_cell(map.frame(), {area.x0, area.y0}));
    extent.add(typed_cell(map.frame(), {area.x1, area.y1}));
    return rectangle_weight(extent, fade, stretch_of(map.frame()));
  });
}

Field Field::samples(const GridWindow& window, std::vector<double> values) {
  if (std::min(window.cells.width, window.cells.height) < 0 || values.size() != window.cells.vertex_count()) {
    fail(ErrorCode::bad_argument, "a window of {}x{} cells does not have {} vertices", window.cells.width,
         window.cells.height, values.size());
  }
  const auto shared = std::make_shared<const std::vector<double>>(std::move(values));
  const Extent covered = Motion::shifting(DVec2(window.x, window.y))(Extent::of(window.cells));
  const FieldRef field =
      field_by_point([window, shared](DVec2 at) { return between_samples(window, *shared, at); }, {covered});
  return FieldRecipe::field_of([field](const Map&, Report&) { return FieldRef(field); });
}

Field Field::function(Function fill) {
  if (!fill) fail(ErrorCode::bad_argument, "a field's function is empty");
  return FieldRecipe::field_of([fill = std::move(fill)](const Map& map, Report&) {
    return make_field<double>([fill, to_world = map.frame().motion()](const Points& points, std::span<double> out) {
      const PointList places = moved_points(points, to_world);
      fill(places.x, places.y, out);
    });
  });
}

Field operator+(const Field& a, const Field& b) {
  return FieldRecipe::field_of([a, b](const Map& map, Report& report) {
    FieldRef first = FieldRecipe::on(a, map, report);
    FieldRef second = FieldRecipe::on(b, map, report);
    Extents support = first->support();
    std::ranges::copy(second->support(), std::back_inserter(support));
    return combined(std::move(first), std::move(second), std::move(support), std::plus());
  });
}

Field operator*(const Field& a, const Field& b) {
  return FieldRecipe::field_of([a, b](const Map& map, Report& report) {
    FieldRef first = FieldRecipe::on(a, map, report);
    FieldRef second = FieldRecipe::on(b, map, report);
    Extents support = product_weight({first, second})->support();
    return combined(std::move(first), std::move(second), std::move(support), std::multiplies());
  });
}

}  // namespace orogen
