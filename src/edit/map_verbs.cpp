// The verbs that concern the whole map.
#include "edit/verbs.h"

namespace orogen::verbs {

MapRef seed(StepCall& call) {
  call.state.seed = call.integer(*call.argument(0), INT64_MIN, INT64_MAX);
  return call.map;
}

MapRef symmetry(StepCall& call) {
  call.state.symmetry = static_cast<Symmetry>(call.choice(*call.argument(0), symmetry_names));
  const GridSize cells = call.map->cells();
  if (cells.width != cells.height && std::ranges::any_of(copies_of(call.state.symmetry), &Orientation::swaps_axes))
    call.warn("not_square", "the map is not square, so some copies will fall outside it");
  return call.map;
}

MapRef mirror(StepCall& call) {
  constexpr std::array<std::string_view, 2> axes{"x", "y"};
  return call.map->reoriented(call.choice(*call.argument(0), axes) == 0 ? mirror_x : mirror_y, call.report);
}

MapRef turn(StepCall& call) {
  const Word& word = *call.argument(0);
  const double degrees = call.number(word, -360, 360);
  if (std::fmod(degrees, 90) != 0) call.fail_at(word, "a whole map turns by 90, 180 or 270 degrees");
  const Motion motion = Motion::turning(degrees);
  const Orientation orientation{motion.x_to, motion.y_to};
  return orientation == Orientation() ? call.map : call.map->reoriented(orientation, call.report);
}

MapRef resize(StepCall& call) {
  const Word& word = *call.argument(0);
  const std::vector<double> sides = call.numbers(word, 4, "W,S,E,N");
  for (const double side : sides) {
    if (side != std::floor(side) || std::abs(side) > max_grid_side)
      call.fail_at(word, "each side takes a whole number of cells, up to {}", max_grid_side);
  }
  const Growth growth{static_cast<int>(sides[0]), static_cast<int>(sides[1]), static_cast<int>(sides[2]),
                      static_cast<int>(sides[3])};
  const GridSize before = call.map->cells();
  const bool keeps_columns = before.width + std::min(growth.west, 0) + std::min(growth.east, 0) > 0;
  const bool keeps_rows = before.height + std::min(growth.south, 0) + std::min(growth.north, 0) > 0;
  if (!keeps_columns || !keeps_rows)
    call.fail_at(word, "that leaves nothing of {}x{} cells", before.width, before.height);
  return growth == Growth() ? call.map : call.map->resized(growth, call.report);
}

}  // namespace orogen::verbs
