// Cliff layers and ramps while they are worked on.
#pragma once

#include <utility>

#include "games/wc3/landform.h"

namespace orogen::wc3 {

inline constexpr int top_layer = 14;
inline constexpr int tallest_cliff = 2;  // Layers in one cell; the game has no model for more.

// The corners of a ground, which must outlive it, with changes that do not yet have to be legal. It costs the corners
// that are looked at. It is for one thread.
class Tiers {
 public:
  explicit Tiers(const Landform& land);

  [[nodiscard]] const Landform& land() const { return land_; }
  [[nodiscard]] glm::ivec2 size() const { return size_; }
  [[nodiscard]] bool has_corner(glm::ivec2 at) const {
    return at.x >= 0 && at.y >= 0 && at.x <= size_.x && at.y <= size_.y;
  }
  [[nodiscard]] bool has_cell(glm::ivec2 at) const {
    return at.x >= 0 && at.y >= 0 && at.x < size_.x && at.y < size_.y;
  }
  [[nodiscard]] const Corner& corner(glm::ivec2 at) const { return entry(at).corner; }
  [[nodiscard]] int layer(glm::ivec2 at) const { return corner(at).layer(); }
  [[nodiscard]] bool ramp(glm::ivec2 at) const { return corner(at).ramp(); }
  [[nodiscard]] bool is_pinned(glm::ivec2 at) const { return entry(at).is_pinned; }
  // Layers from the cell's lowest corner to its highest.
  [[nodiscard]] int span(glm::ivec2 cell) const;
  // False off the map.
  [[nodiscard]] bool is_slope(glm::ivec2 cell) const;

  // A corner whose layer changes loses its ramp, as in the World Editor.
  void set_layer(glm::ivec2 at, int layer);
  void set_ramp(glm::ivec2 at, bool on);
  // For what shapes no cell: relief, water and the kind of cliff.
  Corner& dress(glm::ivec2 at);
  // Its neighbours are to step towards it, rather than it towards them.
  void pin(glm::ivec2 at) { entry(at).is_pinned = true; }
  // Counts it among those whose layer or ramp changed.
  void touch(glm::ivec2 at);

  [[nodiscard]] const std::vector<glm::ivec2>& touched() const { return touched_; }
  [[nodiscard]] std::vector<CornerChange> changes() const;

  // Calls visit(corner) for those within `reach` each way, itself included.
  template <class Visit>
  void for_each_near(glm::ivec2 at, int reach, const Visit& visit) const {
    for_each_point(glm::max(at - reach, 0), glm::min(at + reach, size_) + 1, visit);
  }
  // The touched corners and those within `reach` of them, once each.
  [[nodiscard]] std::vector<glm::ivec2> surroundings(int reach) const;

 private:
  static constexpr int side = 8;

  struct Entry {
    Corner corner;
    bool is_pinned = false;
    bool is_touched = false;
    bool is_listed = false;  // In written_.
    uint32_t visit = 0;      // The last call of surroundings() that took it.
  };
  using Block = std::array<Entry, size_t{side} * side>;

  Entry& entry(glm::ivec2 at) const {
    const glm::uvec2 place(at);
    std::unique_ptr<Block>& block = blocks_[place.y / side * columns_ + place.x / side];
    if (!block) block = read_block(at / side * side);
    return (*block)[place.y % side * side + place.x % side];
  }
  [[nodiscard]] std::unique_ptr<Block> read_block(glm::ivec2 first) const;

  const Landform& land_;
  glm::ivec2 size_;
  size_t columns_;
  mutable std::vector<std::unique_ptr<Block>> blocks_;
  mutable uint32_t visits_ = 0;
  std::vector<glm::ivec2> touched_;
  std::vector<glm::ivec2> written_;
};

}  // namespace orogen::wc3
