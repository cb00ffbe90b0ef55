#include "edit/symmetry.h"

#include "edit/verb.h"

namespace orogen {

std::span<const Orientation> copies_of(Symmetry symmetry) {
  static const std::array<std::vector<Orientation>, symmetry_names.size()> table{{
      {Orientation()},
      {Orientation(), mirror_x},
      {Orientation(), mirror_y},
      {Orientation(), mirror_x, mirror_y, half_turn},
      {Orientation(), mirror_diagonal},
      {Orientation(), half_turn},
      {Orientation(), quarter_turn, half_turn, quarter_turn.inverse()},
  }};
  return table.at(static_cast<size_t>(symmetry));
}

std::vector<Motion> copies_on_grid(Symmetry symmetry, const Map& map) {
  const GridFrame frame = map.frame();
  const DVec2 stretch = stretch_of(frame);
  std::vector<Motion> motions;
  for (const Orientation& copy : copies_of(symmetry)) {
    Motion motion = frame.on_grid(copy).motion();
    motion.x_to = motion.x_to * stretch.x / stretch;
    motion.y_to = motion.y_to * stretch.y / stretch;
    motions.push_back(motion.about(Extent::of(map.cells()).middle()));
  }
  return motions;
}

std::vector<Motion> copies_in_world(Symmetry symmetry, const Map& map) {
  std::vector<Motion> motions;
  for (const Orientation& copy : copies_of(symmetry))
    motions.push_back(copy.motion().about(map.frame().middle(map.cells())));
  return motions;
}

SymmetricParts::SymmetricParts(Symmetry symmetry, std::optional<DVec2> inside) {
  DVec2 middle(-1, 0);
  if (symmetry == Symmetry::across_y) middle = {0, -1};
  if (symmetry == Symmetry::across_both || symmetry == Symmetry::turn_4) middle = {-1, -1};
  if (symmetry == Symmetry::diagonal) middle = {-1, 1};
  // Half a turn may cut along any line. If the point says nothing against it, that is the Y axis.
  if (symmetry == Symmetry::turn_2 && inside && std::abs(inside->y) > std::abs(inside->x)) middle = {0, -1};
  const bool turns = symmetry == Symmetry::turn_2 || symmetry == Symmetry::turn_4;
  const auto lay_out = [&](std::array<DVec2, 2> first) {
    directions_.clear();
    for (const Orientation& copy : copies_of(symmetry))
      directions_.push_back({copy.motion().direction(first[0]), copy.motion().direction(first[1])});
  };
  lay_out({middle, turns ? DVec2(-middle.y, middle.x) : DVec2(0)});
  if (inside) lay_out(directions_[part_at(*inside)]);
}

size_t SymmetricParts::part_at(DVec2 offset) const {
  constexpr double tie = 1e-6;
  size_t best = 0;
  for (size_t part = 1; part < directions_.size(); ++part) {
    const double lead = glm::dot(offset, directions_[part][0] - directions_[best][0]);
    const double second_lead = glm::dot(offset, directions_[part][1] - directions_[best][1]);
    if (lead > tie || (lead > -tie && second_lead > tie)) best = part;
  }
  return best;
}

double SymmetricParts::depth_in(size_t part, DVec2 offset) const {
  double depth = infinity;
  for (size_t other = 0; other < directions_.size(); ++other) {
    if (other != part)
      depth = std::min(depth, glm::dot(offset, glm::normalize(directions_[part][0] - directions_[other][0])));
  }
  return depth;
}

}  // namespace orogen
