// The verbs that copy every layer and object.
#include "edit/copy.h"
#include "edit/objects.h"
#include "edit/verbs.h"
#include "field/weights.h"

namespace orogen::verbs {
namespace {

Motion scaling(DVec2 factors) { return {{factors.x, 0}, {0, factors.y}}; }

// From the source's cells to the target's. Cell goes to cell and north stays north, as in a conversion.
Motion paste_motion(const StepCall& call, const GridFrame& source, const Extent& from) {
  const GridFrame target = call.map->frame();
  Motion motion = Motion::shifting(-from.middle()).then(scaling(stretch_of(source)));
  if (const Word* axis = call.option("mirror")) {
    constexpr std::array<std::string_view, 2> axes{"x", "y"};
    motion = motion.then(target.on_grid(call.choice(*axis, axes) == 0 ? mirror_x : mirror_y).motion());
  }
  const double degrees = call.number_or("turn", 0, -360, 360);
  motion = motion.then(Motion::turning(degrees)).then(scaling(1.0 / stretch_of(target)));
  motion = motion.then(Motion::shifting(typed_cell(target, call.point(call.required("to")))));
  // Cliffs stand on the grid, and the ground and the objects must stay in step with them.
  if (call.map->holds(Layer::cliff) && std::fmod(degrees, 90) == 0) motion.shift = glm::round(motion.shift);
  return motion;
}

void warn_of_what_stays_behind(const StepCall& call, const Copying& copying, const Extent& from) {
  if (!copying.is_foreign && takes_new_objects(*call.map, call.report)) return;
  const size_t count = copying.source->objects_in(from, call.report).size();
  if (count > 0) call.warn("lost", fmt::format("the {} objects there cannot be pasted, and stay behind", count));
}

// The mean of the parts' heights within `fade` cells of a seam, so that they meet there without a step.
MapRef blend_seams(const StepCall& call, const MapRef& copied, const SymmetricParts& parts, Symmetry mode,
                   double fade) {
  const Map& before = *call.map;
  const GridFrame frame = before.frame();
  const DVec2 middle = frame.middle(before.cells());
  const auto depth_in_first = [&](DVec2 cell) {
    return parts.depth_in(0, frame.to_world(cell) - middle) / frame.cell_size;
  };
  const FieldRef first_part = field_by_point([&](DVec2 cell) { return faded(depth_in_first(cell) + fade, 2 * fade); });
  const FieldRef near_seam =
      field_by_point([&](DVec2 cell) { return std::abs(depth_in_first(cell)) < fade ? 1.0 : 0.0; });
  const Layer layer = before.holds(Layer::relief) ? Layer::relief : Layer::height;
  const FieldRef heights =
      make_field<double>([old = before.field(layer, call.report)](const Points& at, std::span<double> out) {
        old->sample({at.x, at.y}, out);
      });
  const std::vector<Motion> copies = copies_on_grid(mode, before);
  const FieldRef weight = product_weight({repeated_weight(near_seam, copies), call.own_weight()});
  return copied->with({layer, repeated_value(heights, first_part, copies), weight}, call.report);
}

}  // namespace

MapRef paste(StepCall& call) {
  const Word& name = *call.argument(0);
  const OtherMap other =
      name.text == "." ? OtherMap{call.map, call.state.game} : call.state.open_other(name.text, call.report);
  const GridFrame source = other.map->frame();
  const Word& from_word = call.required("from");
  const Extent from = call.rectangle(from_word, *other.map);
  if (!from.overlaps(Extent::of(other.map->cells()))) {
    const Extent plan = source.motion()(Extent::of(other.map->cells()));
    call.fail_at(from_word, "this rectangle misses the map, which spans {:.6g},{:.6g},{:.6g},{:.6g}", plan.low.x,
                 plan.low.y, plan.high.x, plan.high.y);
  }
  const Motion motion = paste_motion(call, source, from);
  const FieldRef rectangle = rectangle_weight(from, call.number_or("fade", 0, 0), stretch_of(source));
  const FieldRef weight = product_weight({moved_field(rectangle, motion), call.own_weight()});
  if (!hull_of(weight->support()).overlaps(Extent::of(call.map->cells())))
    call.warn("no_effect", "this paste reaches no ground");

  Copying copying{
      .source = other.map, .is_foreign = other.game != call.state.game, .lift = call.number_or("lift", 0, -1e9, 1e9)};
  warn_of_what_stays_behind(call, copying, from);
  std::vector<Copying> copies;
  for (const Motion& copy : call.copies()) {
    copying.motion = motion.then(copy);
    copying.weight = moved_field(weight, copy);
    copies.push_back(copying);
  }
  return copied_onto(call.map, copies, call.report);
}

MapRef symmetrize(StepCall& call) {
  const auto mode = static_cast<Symmetry>(call.choice(*call.argument(0), symmetry_names));
  const GridFrame frame = call.map->frame();
  const GridSize cells = call.map->cells();
  const DVec2 middle = frame.middle(cells);
  const Word* from = call.option("from");
  const SymmetricParts parts(mode, from != nullptr ? std::optional(call.point(*from) - middle) : std::nullopt);
  if (cells.width != cells.height && std::ranges::any_of(copies_of(mode), &Orientation::swaps_axes))
    call.warn("not_square", "the map is not square, so its ends stay as they are");

  const std::vector<Motion> copies = copies_on_grid(mode, *call.map);
  std::vector<Copying> copyings;
  for (size_t part = 1; part < copies.size(); ++part) {
    const auto in_part = [&, part](DVec2 cell) {
      return parts.part_at((frame.to_world(cell) - middle) / frame.cell_size) == part ? 1.0 : 0.0;
    };
    const Extent has_original = copies[part](Extent::of(cells));
    const FieldRef weight =
        product_weight({rectangle_weight(has_original, 0), field_by_point(in_part), call.own_weight()});
    copyings.push_back({.source = call.map, .motion = copies[part], .weight = weight});
  }
  const MapRef map = copied_onto(call.map, copyings, call.report);
  const double fade = call.number_or("fade", 0, 0);
  return fade > 0 && copies.size() > 1 ? blend_seams(call, map, parts, mode, fade) : map;
}

}  // namespace orogen::verbs
