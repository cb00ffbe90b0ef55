#include "games/wc3/landform.h"

namespace orogen::wc3 {
namespace {

constexpr std::array<std::string_view, 16> flank_names{"AAHL", "AALH", "ABHL", "AHLA", "ALHA", "ALHB", "BALH", "BHLA",
                                                       "HAAL", "HBAL", "HLAA", "HLAB", "LAAH", "LABH", "LHAA", "LHBA"};

}  // namespace

Landform::Landform(W3e terrain)
    : terrain_(std::move(terrain)), kinds_(terrain_.corners.size()), lifted_(terrain_.corners.size()) {
  for_each_cell(cells(), [&](glm::ivec2 cell) { classify(cell); });
  for_each_cell(cells(), [&](glm::ivec2 cell) {
    find_flank(cell, {0, 1});
    find_flank(cell, {1, 0});
  });
}

void Landform::classify(glm::ivec2 cell) {
  const std::array<int, 4> layer = layers(cell);
  const auto [low, high] = std::ranges::minmax(layer);
  if (low == high) return;
  const bool all_ramp = std::ranges::all_of(cell_corners, [&](glm::ivec2 step) { return corner(cell + step).ramp(); });
  const bool is_slope = all_ramp && (layer[0] != layer[2] || layer[1] != layer[3]);
  kinds_[terrain_.index(cell.x, cell.y)] = is_slope ? CellKind::slope : CellKind::cliff;
  for (size_t i = 0; i < 4 && is_slope; ++i) {
    const glm::ivec2 at = cell + cell_corners[i];
    if (layer[i] == low) lifted_[terrain_.index(at.x, at.y)] = 1;
  }
}

void Landform::find_flank(glm::ivec2 cell, glm::ivec2 along) {
  const glm::ivec2 across(along.y, along.x);
  if (corner(cell).ramp() == corner(cell + across).ramp() || !has_cell(cell + along)) return;
  if (kind(cell) == CellKind::flank || kind(cell + along) == CellKind::flank) return;
  for (const glm::ivec2 side : {cell, cell + across}) {
    const Corner& first = corner(side);
    const Corner& middle = corner(side + along);
    const Corner& last = corner(side + along * 2);
    if (middle.ramp() != first.ramp() || last.ramp() != first.ramp()) return;
    if (middle.layer() != std::min(first.layer(), last.layer())) return;
  }
  Flank flank{.cell = cell, .size = along + 1, .base_layer = 15};
  for (const glm::ivec2 step : cell_corners) {
    flank.base_layer = std::min(flank.base_layer, corner(cell + step * flank.size).layer());
  }
  for (size_t i = 4; i-- > 0;) {
    const Corner& outer = corner(cell + cell_corners[i] * flank.size);
    const int rise = outer.layer() - flank.base_layer;
    if (rise > 1) return;
    flank.name += (outer.ramp() ? "LH" : "AB")[rise];
  }
  if (!std::ranges::binary_search(flank_names, flank.name)) return;
  for (const glm::ivec2 covered : {cell, cell + along}) kinds_[terrain_.index(covered.x, covered.y)] = CellKind::flank;
  flanks_.push_back(std::move(flank));
}

bool Landform::has_cell(glm::ivec2 cell) const {
  return cell.x >= 0 && cell.y >= 0 && cell.x < cells().width && cell.y < cells().height;
}

std::array<int, 4> Landform::layers(glm::ivec2 cell) const {
  std::array<int, 4> result{};
  for (size_t i = 0; i < 4; ++i) result[i] = corner(cell + cell_corners[i]).layer();
  return result;
}

int Landform::cliff_index(glm::ivec2 cell) const {
  // The cell's own corners come first, then ever wider rings of those around it.
  const glm::ivec2 end(cells().width + 1, cells().height + 1);
  for (int reach = 0; reach <= 2; ++reach) {
    int found = no_cliff;
    for_each_point(glm::max(cell - reach, 0), glm::min(cell + reach + 2, end), [&](glm::ivec2 at) {
      if (found == no_cliff) found = corner(at).cliff();
    });
    if (found != no_cliff) return found;
  }
  return 0;
}

Vec3 Landform::normal(glm::ivec2 at) const {
  Vec3 result(0, 0, 1);
  for (int axis = 0; axis < 2; ++axis) {
    const glm::ivec2 along(1 - axis, axis);
    float rise = 0;
    float run = 0;
    for (const glm::ivec2 from : {at - along, at}) {
      const glm::ivec2 to = from + along;
      if (from[axis] < 0 || to[axis] > (axis == 0 ? cells().width : cells().height)) continue;
      const bool leans = lift(from) + lift(to) > 0 && corner(from).ramp() && corner(to).ramp();
      rise += leans ? height(to) - height(from) : corner(to).relief() - corner(from).relief();
      run += cell_size;
    }
    result[axis] = -rise / run;
  }
  return glm::normalize(result);
}

float Landform::height_at(Vec2 point) const {
  return bilinear(point, [&](glm::ivec2 at) { return height(at); });
}

float Landform::relief_at(Vec2 point) const {
  return bilinear(point, [&](glm::ivec2 at) { return corner(at).relief(); });
}

glm::ivec2 Landform::cell_at(Vec2 point) const {
  return {floor_within(point.x, 0, cells().width - 1), floor_within(point.y, 0, cells().height - 1)};
}

glm::ivec2 Landform::nearest_corner(Vec2 point) const {
  return {floor_within(point.x + 0.5, 0, cells().width), floor_within(point.y + 0.5, 0, cells().height)};
}

bool Landform::has_water(glm::ivec2 cell) const {
  return std::ranges::any_of(cell_corners, [&](glm::ivec2 step) { return corner(cell + step).has_water(); });
}

std::optional<float> Landform::water_level_at(Vec2 point) const {
  if (!has_water(cell_at(point))) return std::nullopt;
  return bilinear(point, [&](glm::ivec2 at) { return corner(at).water_level(); });
}

}  // namespace orogen::wc3
