// Distances on foot, on a grid of half cells.
#pragma once

#include "core/math.h"

namespace orogen::wc3 {

// One flag for each half cell. Places are in cells.
class HalfCells {
 public:
  explicit HalfCells(glm::ivec2 cells)
      : size_(cells * 2), flags_(static_cast<size_t>(size_.x + 2) * (size_.y + 2), 1) {}

  [[nodiscard]] glm::ivec2 size() const { return size_; }
  // A border of set flags lies all round, so a neighbour's index is always valid.
  [[nodiscard]] size_t index(glm::ivec2 at) const { return static_cast<size_t>(at.y + 1) * (size_.x + 2) + at.x + 1; }
  [[nodiscard]] const std::vector<uint8_t>& flags() const { return flags_; }
  [[nodiscard]] bool at(glm::ivec2 half) const { return flags_[index(half)] != 0; }
  void set(glm::ivec2 half, bool on) { flags_[index(half)] = on ? 1 : 0; }
  static DVec2 middle(glm::ivec2 half) { return (DVec2(half) + 0.5) / 2.0; }

  // Sets a square of so many cells a side.
  void stamp(DVec2 place, double cells);
  // The first and the end of the half cells within `reach` each way.
  [[nodiscard]] std::pair<glm::ivec2, glm::ivec2> around(DVec2 place, double reach) const;

 private:
  glm::ivec2 size_;
  std::vector<uint8_t> flags_;
};

// From one place, in eight directions and cutting no corner. `blocked` must outlive it.
class Walks {
 public:
  Walks(const HalfCells& blocked, DVec2 from);

  // In cells; infinite where no way leads.
  [[nodiscard]] float to_half(glm::ivec2 half) const { return lengths_[blocked_->index(half)]; }
  // On foot to within so many cells of the place, and then straight.
  [[nodiscard]] double to(DVec2 place, double within) const;

 private:
  const HalfCells* blocked_;
  std::vector<float> lengths_;
};

}  // namespace orogen::wc3
