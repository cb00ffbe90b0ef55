#include "games/wc3/faults.h"

#include "games/wc3/edit/objects.h"

namespace orogen::wc3 {
namespace {

template <class Test>
std::vector<glm::ivec2> corners_where(const Landform& land, const Extents& within, const Test& holds) {
  constexpr int side = 8;
  std::vector<glm::ivec2> found;
  for (const glm::ivec2 block : blocks_reached(within, side, land.size() / side + 1)) {
    for_each_point(block * side, glm::min((block + 1) * side, land.size() + 1), [&](glm::ivec2 at) {
      if (holds(at)) found.push_back(at);
    });
  }
  return found;
}

bool has_hanging_water(const Ground& ground, glm::ivec2 at) {
  constexpr float plain_gap = 48;  // World units; hand-made shores are often less exact than a smaller one.
  const Landform& land = ground.land;
  if (land.corner(at).has_water() || land.corner(at).margin() || ground.water().is_abyss()) return false;
  if (ground.water_height(at) - land.height(at) <= plain_gap) return false;
  return std::ranges::any_of(std::array<glm::ivec2, 4>{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}}, [&](glm::ivec2 step) {
    const glm::ivec2 wet = at + step;
    return land.has_corner(wet) && ground.depth(wet) > 0 && ground.water_height(wet) - land.height(at) > plain_gap;
  });
}

}  // namespace

std::vector<glm::ivec2> hanging_water(const Ground& ground, const Extents& within) {
  return corners_where(ground.land, within, [&](glm::ivec2 at) { return has_hanging_water(ground, at); });
}

std::vector<glm::ivec2> steep_corners(const Landform& land) {
  constexpr float steepest_step = 153;  // World units from one corner to the next.
  return corners_where(land, {Extent::everywhere()}, [&](glm::ivec2 at) {
    const auto step_to = [&](glm::ivec2 next) {
      return std::abs(land.corner(glm::min(next, land.size())).relief() - land.corner(at).relief());
    };
    return std::max(step_to({at.x + 1, at.y}), step_to({at.x, at.y + 1})) > steepest_step;
  });
}

std::vector<glm::ivec2> extreme_corners(const Ground& ground) {
  const Landform& land = ground.land;
  constexpr float lowest = -128;
  constexpr float highest = 1536;
  return corners_where(land, {Extent::everywhere()}, [&](glm::ivec2 at) {
    return (land.corner(at).relief() < lowest && ground.depth(at) <= 0) || land.corner(at).relief() > highest;
  });
}

size_t doodad_count(const Contents& contents) {
  return std::ranges::count(contents.objects.within(Extent::everywhere()), ObjectKind::doodad, &Object::kind);
}

std::string too_many_doodads(size_t count) {
  return fmt::format("the map has {} doodads and trees, and the classic World Editor takes {}", count,
                     most_editor_doodads);
}

void warn_of_new_faults(const Contents& now, const Contents& before, Report& report) {
  if (now.objects.size() > std::max(before.objects.size(), most_editor_doodads)) {
    const size_t count = doodad_count(now);
    if (count > most_editor_doodads && doodad_count(before) <= most_editor_doodads)
      report.warn("many_doodads", too_many_doodads(count));
  }
  if (now.ground.land.cells() != before.ground.land.cells()) return;
  const Extents changed = grown(now.ground.changed_since(before.ground), 1);
  const std::vector<glm::ivec2> hanging = hanging_water(now.ground, changed);
  if (hanging.size() <= hanging_water(before.ground, changed).size()) return;
  const Vec2 place = now.ground.land.terrain().to_world(hanging[hanging.size() / 2]);
  warn(report, "hanging_water",
       "water now ends in the air at {} corners, such as {:g},{:g}: the ground beside it lies lower and is dry; the "
       "step "
       "`water` floods or dries it",
       hanging.size(), place.x, place.y);
}

}  // namespace orogen::wc3
