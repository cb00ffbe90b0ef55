#include "games/wc3/landform.h"

namespace orogen::wc3 {
namespace {

constexpr std::array<std::string_view, 16> flank_names{"AAHL", "AALH", "ABHL", "AHLA", "ALHA", "ALHB", "BALH", "BHLA",
                                                       "HAAL", "HBAL", "HLAA", "HLAB", "LAAH", "LABH", "LHAA", "LHBA"};

// A flank looks at three corners in line, and gives way to the one that starts a cell before it.
constexpr int classifying_reach = 3;

bool shapes_cells_alike(const Corner& a, const Corner& b) { return a.layer() == b.layer() && a.ramp() == b.ramp(); }

}  // namespace

Landform::Landform(const W3e& terrain) : header_(std::make_shared<W3eHeader>(terrain)) {
  bool is_one_layer = true;
  for_each_point({0, 0}, size() / Sites::side + 1, [&](glm::ivec2 square) {
    Sites::Block& block = sites_.edit_block(square);
    for_each_point(square * Sites::side, glm::min((square + 1) * Sites::side, size() + 1), [&](glm::ivec2 at) {
      const Corner& corner = terrain.at(at.x, at.y);
      block[Sites::index_in_block(at)].corner = corner;
      ++tile_uses_[corner.tile()];
      is_one_layer = is_one_layer && corner.layer() == terrain.corners[0].layer();
    });
  });
  if (!is_one_layer) classify({0, 0}, size());
}

W3e Landform::to_w3e() const {
  W3e terrain{*header_, {}};
  terrain.corners.reserve(cells().vertex_count());
  for_each_corner(cells(), [&](glm::ivec2 at) { terrain.corners.push_back(corner(at)); });
  return terrain;
}

Landform Landform::focused(glm::ivec2 first, glm::ivec2 last) const {
  first = glm::clamp(first, {0, 0}, size());
  last = glm::clamp(last, first, size());
  const glm::ivec2 count = last - first + 1;
  std::vector<Site> sites;
  sites.reserve(static_cast<size_t>(count.x) * count.y);
  for_each_point(first, last + 1, [&](glm::ivec2 at) { sites.push_back(site(at)); });
  Landform result = *this;
  result.focus_ = std::make_shared<std::vector<Site>>(std::move(sites));
  result.focus_first_ = first;
  result.focus_size_ = count;
  return result;
}

void Landform::change(std::span<const CornerChange> changes) {
  focus_.reset();
  focus_size_ = {0, 0};
  // By squares, so that a dab and its mirror image do not cost the land between them.
  constexpr int square_side = 64;
  std::map<uint32_t, Extent> reshaped;
  for (const auto& [at, wanted] : changes) {
    const Corner old = corner(at);
    if (old == wanted) continue;
    sites_.edit(at).corner = wanted;
    --tile_uses_[old.tile()];
    ++tile_uses_[wanted.tile()];
    if (!shapes_cells_alike(old, wanted)) reshaped[square_key(at / square_side)].add(DVec2(at));
  }
  for (const auto& [square, corners] : reshaped) classify(corners.low, corners.high);
}

void Landform::classify(glm::ivec2 first, glm::ivec2 last) {
  Landform near = focused(first - classifying_reach, last + classifying_reach);
  const bool has_ramps = std::ranges::any_of(*near.focus_, [](const Site& site) {
    return site.corner.ramp() || site.lifted || site.kind == CellKind::slope || site.kind == CellKind::flank;
  });
  // Without ramps, a corner shapes only its own four cells.
  first = glm::max(first - (has_ramps ? classifying_reach : 1), 0);
  last = glm::min(last + (has_ramps ? classifying_reach : 0), size());
  if (has_ramps) near = focused(first - classifying_reach, last + classifying_reach);
  near.sites_ = Sites();  // All that it needs is in its focus, and blocks that it shared would be copied.
  for_each_point(first, last + 1, [&](glm::ivec2 at) {
    const Site& old = near.site(at);
    const Site wanted{old.corner, has_cell(at) ? near.find_kind(at) : CellKind::level, near.is_lifted(at)};
    if (wanted != old) sites_.edit(at) = wanted;
  });
}

bool Landform::is_slope(glm::ivec2 cell) const {
  if (!std::ranges::all_of(cell_corners, [&](glm::ivec2 step) { return corner(cell + step).ramp(); })) return false;
  const std::array<int, 4> layer = layers(cell);
  return layer[0] != layer[2] || layer[1] != layer[3];
}

bool Landform::is_lifted(glm::ivec2 at) const {
  return corner(at).ramp() && std::ranges::any_of(cell_corners, [&](glm::ivec2 step) {
           const glm::ivec2 cell = at - step;
           return has_cell(cell) && is_slope(cell) && corner(at).layer() == std::ranges::min(layers(cell));
         });
}

CellKind Landform::find_kind(glm::ivec2 cell) const {
  if (flank_at(cell)) return CellKind::flank;
  const auto [low, high] = std::ranges::minmax(layers(cell));
  if (low == high) return CellKind::level;
  return is_slope(cell) ? CellKind::slope : CellKind::cliff;
}

std::optional<Flank> Landform::flank_at(glm::ivec2 cell) const {
  for (const glm::ivec2 along : {glm::ivec2(0, 1), glm::ivec2(1, 0)}) {
    if (corner(cell).ramp() == corner(cell + glm::ivec2(along.y, along.x)).ramp()) continue;
    // Two ramps that face each other over one low cell both have the shape of a flank there. The first keeps it.
    for (const glm::ivec2 start : {cell - along, cell}) {
      std::optional<Flank> flank = flank_shape(start, along);
      if (flank && !flank_shape(start - along, along)) return flank;
    }
  }
  return std::nullopt;
}

std::optional<Flank> Landform::flank_shape(glm::ivec2 cell, glm::ivec2 along) const {
  const glm::ivec2 across(along.y, along.x);
  if (!has_cell(cell) || !has_cell(cell + along)) return std::nullopt;
  if (corner(cell).ramp() == corner(cell + across).ramp()) return std::nullopt;
  for (const glm::ivec2 side : {cell, cell + across}) {
    const Corner& first = corner(side);
    const Corner& middle = corner(side + along);
    const Corner& last = corner(side + along * 2);
    if (middle.ramp() != first.ramp() || last.ramp() != first.ramp()) return std::nullopt;
    if (middle.layer() != std::min(first.layer(), last.layer())) return std::nullopt;
  }
  Flank flank{.cell = cell, .size = along + 1, .base_layer = 15};
  for (const glm::ivec2 step : cell_corners) {
    flank.base_layer = std::min(flank.base_layer, corner(cell + step * flank.size).layer());
  }
  for (size_t i = 4; i-- > 0;) {
    const Corner& outer = corner(cell + cell_corners[i] * flank.size);
    const int rise = outer.layer() - flank.base_layer;
    if (rise > 1) return std::nullopt;
    flank.name += (outer.ramp() ? "LH" : "AB")[rise];
  }
  return std::ranges::binary_search(flank_names, flank.name) ? std::optional(flank) : std::nullopt;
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

float Landform::steps_at(Vec2 point) const {
  return bilinear(point, [&](glm::ivec2 at) { return layer_height(corner(at).layer()) + lift(at); });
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
