// Where water goes: each vertex drains to one of its eight neighbours, and in the end to an outlet.
// Everything in landscape/ uses arithmetic and square roots alone, in an order that does not depend on the threads, so
// that its results are the same bits on every machine.
#pragma once

#include <array>
#include <optional>

#include "field/raster.h"

namespace orogen::landscape {

// Anticlockwise from the east, so that a way's opposite is four further on, and the odd ones are diagonal.
inline constexpr std::array<glm::ivec2, 8> ways{{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
inline constexpr float diagonal_length = 1.41421356F;

struct Routing {
  // 1 where water leaves, besides the grid's edge. It may be empty.
  std::span<const uint8_t> outlets;
  // With this, each way down counts by a chance of its own. Plain steepest descent rules valleys along the grid.
  std::optional<uint32_t> wander_seed;
};

// Water in a hollow runs to its bottom and on, uphill, to the lowest pass; so every vertex reaches an outlet.
// It takes time in step with the vertices, and about 10 bytes for each.
class Drainage {
 public:
  // The heights must be finite.
  explicit Drainage(const Raster& heights, const Routing& routing = {});

  [[nodiscard]] bool is_outlet(size_t vertex) const { return way_[vertex] == no_way; }
  // Of a vertex that is no outlet: the one that it drains to, and the cells to there.
  [[nodiscard]] uint32_t receiver(size_t vertex) const { return static_cast<uint32_t>(vertex) + steps_[way_[vertex]]; }
  [[nodiscard]] float run(size_t vertex) const { return way_[vertex] % 2 == 0 ? 1 : diagonal_length; }

  // Calls `visit` on several threads with lists that together hold each vertex but the outlets once. A vertex is in the
  // same list as all that drain through it, and comes before them.
  void for_each_basin(const std::function<void(std::span<const uint32_t> upstream)>& visit) const;

  // How many vertices drain through each, itself included.
  [[nodiscard]] Raster areas() const;
  // The heights, with each hollow filled to its brim.
  [[nodiscard]] Raster filled(Raster heights) const;

 private:
  static constexpr uint8_t no_way = 8;
  static constexpr uint8_t pit = 9;

  void choose_ways(const Raster& heights, const Routing& routing);
  void find_donors();
  void open_hollows(const Raster& heights);
  void turn(uint32_t vertex, uint8_t way);
  void list_upstream_of(uint32_t root, std::vector<uint32_t>& list) const;

  GridSize cells_;
  std::array<uint32_t, 8> steps_{};  // From a vertex's index to its neighbours', modulo 2^32.
  std::vector<uint8_t> way_;
  std::vector<uint8_t> donors_;  // A bit for each way from which water comes.
  std::vector<std::vector<uint32_t>> basins_;
};

// The functions of the formula language.
Raster flow(const Raster& heights);
Raster lake_depths(const Raster& heights);

// Calls visit(first, end) on several threads for bands of rows that cover 0 to `rows`.
void for_each_band(int rows, const std::function<void(int first, int end)>& visit);

}  // namespace orogen::landscape
