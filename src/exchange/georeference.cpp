#include "exchange/georeference.h"

namespace orogen {
namespace {

void transpose_samples(Elevation& grid) {
  std::vector<float> turned(grid.samples.size());
  for (size_t i = 0; i < turned.size(); ++i) turned[i] = grid.samples[i % grid.height * grid.width + i / grid.height];
  grid.samples = std::move(turned);
  std::swap(grid.width, grid.height);
}

void mirror_rows(Elevation& grid) {
  for (auto row = grid.samples.begin(); row != grid.samples.end(); row += grid.width)
    std::reverse(row, row + grid.width);
}

}  // namespace

void turn_north_up(Elevation& elevation, Georeference place, const std::string& name, Report& report) {
  const auto is_sound = [](DVec2 step) { return glm::length(step) > 1e-9 && glm::length(step) < 1e9; };
  if (!is_sound(place.across) || !is_sound(place.down)) return;
  if (std::abs(place.across.y) > std::abs(place.across.x)) {
    transpose_samples(elevation);
    std::swap(place.across, place.down);
  }
  if (place.down.y > 0) {  // Half a turn, whose mirror is undone below.
    std::ranges::reverse(elevation.samples);
    place.first += place.across * (elevation.width - 1.0) + place.down * (elevation.height - 1.0);
    place.across = -place.across;
    place.down = -place.down;
  }
  if (place.across.x < 0) {
    mirror_rows(elevation);
    place.first += place.across * (elevation.width - 1.0);
    place.across = -place.across;
  }
  const DVec2 step(glm::length(place.across), glm::length(place.down));
  const double angle = glm::degrees(std::atan2(place.across.y, place.across.x));
  if (std::abs(angle) > 0.5) {
    warn(report, "turned_grid",
         "{}: its rows run {:.3g} degrees anticlockwise from east, and the result is turned so too", name, angle);
  } else if (place.in_degrees && glm::length(step) < 360 && glm::length(place.first) < 1000) {
    elevation.degrees = DegreeGrid{place.first, step};
  }
  elevation.aspect = ground_aspect(step, elevation);
}

}  // namespace orogen
