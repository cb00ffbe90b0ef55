#include "games/wc3/cliffs/tiers.h"

namespace orogen::wc3 {

Tiers::Tiers(const Landform& land)
    : land_(land), size_(land.size()), columns_(size_.x / side + 1), blocks_(columns_ * (size_.y / side + 1)) {}

std::unique_ptr<Tiers::Block> Tiers::read_block(glm::ivec2 first) const {
  auto block = std::make_unique<Block>();
  for_each_point(first, glm::min(first + side, size_ + 1),
                 [&](glm::ivec2 at) { (*block)[(at.y - first.y) * side + at.x - first.x].corner = land_.corner(at); });
  return block;
}

int Tiers::span(glm::ivec2 cell) const {
  const auto [low, high] = std::minmax(
      {layer(cell), layer(cell + cell_corners[1]), layer(cell + cell_corners[2]), layer(cell + cell_corners[3])});
  return high - low;
}

bool Tiers::is_slope(glm::ivec2 cell) const {
  if (!has_cell(cell) || !std::ranges::all_of(cell_corners, [&](glm::ivec2 step) { return ramp(cell + step); }))
    return false;
  return layer(cell) != layer(cell + cell_corners[2]) || layer(cell + cell_corners[1]) != layer(cell + cell_corners[3]);
}

void Tiers::set_layer(glm::ivec2 at, int layer) {
  if (corner(at).stored_layer() == layer) return;
  Corner& changed = dress(at);
  changed.set_layer(layer);
  changed.set_flag(Corner::ramp_bit, false);
  touch(at);
}

void Tiers::set_ramp(glm::ivec2 at, bool on) {
  if (ramp(at) == on) return;
  dress(at).set_flag(Corner::ramp_bit, on);
  touch(at);
}

Corner& Tiers::dress(glm::ivec2 at) {
  Entry& found = entry(at);
  if (!std::exchange(found.is_listed, true)) written_.push_back(at);
  return found.corner;
}

void Tiers::touch(glm::ivec2 at) {
  if (!std::exchange(entry(at).is_touched, true)) touched_.push_back(at);
}

std::vector<CornerChange> Tiers::changes() const {
  std::vector<CornerChange> all;
  all.reserve(written_.size());
  for (const glm::ivec2 at : written_) all.push_back({at, corner(at)});
  return all;
}

std::vector<glm::ivec2> Tiers::surroundings(int reach) const {
  ++visits_;
  std::vector<glm::ivec2> found = touched_;
  for (const glm::ivec2 at : found) entry(at).visit = visits_;
  size_t first = 0;
  for (int ring = 0; ring < reach; ++ring) {
    for (const size_t end = found.size(); first < end; ++first) {
      for_each_near(found[first], 1, [&](glm::ivec2 near) {
        if (std::exchange(entry(near).visit, visits_) != visits_) found.push_back(near);
      });
    }
  }
  return found;
}

}  // namespace orogen::wc3
