// Hollows are opened on the graph of their basins, after Cordonnier, Bovy and Braun 2019, so no vertex is ever sorted.
#include "landscape/drainage.h"

#include <bit>

#include "core/disjoint_sets.h"
#include "core/parallel.h"

namespace orogen::landscape {
namespace {

// The lowest crossing from one basin to another. Basin 0 is all that already reaches an outlet.
struct Pass {
  float height = 0;
  uint32_t vertex = 0;
  uint32_t beyond = 0;  // The basin on the other side.
  uint8_t way = 0;      // To there.

  [[nodiscard]] auto rank() const { return std::tuple(height, vertex, way); }
};

uint8_t opposite(uint8_t way) { return (way + 4) % 8; }

// The passes of a tree that joins every basin to basin 0 as low as can be, by the basins at their two ends.
std::vector<std::vector<Pass>> lowest_tree(std::vector<Pass> passes, std::span<const uint32_t> basin_of, size_t basins,
                                           std::span<const uint32_t> steps) {
  std::ranges::sort(passes, {}, &Pass::rank);
  DisjointSets joined(basins);
  std::vector<std::vector<Pass>> tree(basins);
  for (const Pass& pass : passes) {
    const uint32_t own = basin_of[pass.vertex];
    if (joined.first_of(own) == joined.first_of(pass.beyond)) continue;
    joined.join(own, pass.beyond);
    tree[own].push_back(pass);
    tree[pass.beyond].push_back({pass.height, pass.vertex + steps[pass.way], own, opposite(pass.way)});
  }
  return tree;
}

}  // namespace

void for_each_band(int rows, const std::function<void(int first, int end)>& visit) {
  constexpr int band_rows = 32;
  parallel_for((rows + band_rows - 1) / band_rows, [&](size_t band) {
    const int first = static_cast<int>(band) * band_rows;
    visit(first, std::min(first + band_rows, rows));
  });
}

Drainage::Drainage(const Raster& heights, const Routing& routing)
    : cells_(heights.cells), way_(heights.size(), no_way), donors_(heights.size()) {
  for (size_t way = 0; way < ways.size(); ++way) steps_[way] = ways[way].y * heights.columns() + ways[way].x;
  choose_ways(heights, routing);
  find_donors();
  open_hollows(heights);

  std::vector<uint32_t> mouths;
  for (uint32_t vertex = 0; vertex < way_.size(); ++vertex) {
    if (way_[vertex] == no_way && donors_[vertex] != 0) mouths.push_back(vertex);
  }
  constexpr size_t mouths_per_list = 32;
  basins_.resize((mouths.size() + mouths_per_list - 1) / mouths_per_list);
  parallel_for(basins_.size(), [&](size_t list) {
    for (size_t i = list * mouths_per_list; i < std::min((list + 1) * mouths_per_list, mouths.size()); ++i)
      list_upstream_of(mouths[i], basins_[list]);
    basins_[list].shrink_to_fit();
  });
}

// Written a row and a way at a time, without branches, so that it vectorises.
void Drainage::choose_ways(const Raster& heights, const Routing& routing) {
  const int inner = heights.columns() - 2;
  if (inner < 1) return;
  for_each_band(heights.rows() - 2, [&](int first, int end) {
    std::vector<float> best_falls(inner);
    std::vector<int32_t> best_ways(inner);
    std::vector<uint32_t> luck(inner, UINT32_MAX);  // Four bits for each way.
    for (int y = first + 1; y <= end; ++y) {
      const size_t start = heights.index(1, y);
      const float* own = &heights.values[start];
      for (int x = 0; x < inner && routing.wander_seed; ++x) luck[x] = hash(x, y, *routing.wander_seed);
      // Level ground drains to the west or the south, so that a plain is one hollow and not one for each vertex.
      for (int x = 0; x < inner; ++x) {
        best_falls[x] = 0;
        best_ways[x] = own[x - 1] == own[x] ? 4 : own[x - heights.columns()] == own[x] ? 6 : pit;
      }
      for (int way = 0; way < 8; ++way) {
        const float* near = own + static_cast<int32_t>(steps_[way]);
        const float per_cell = way % 2 == 0 ? 1 : 1 / diagonal_length;
        for (int x = 0; x < inner; ++x) {
          const auto chance = static_cast<float>(static_cast<int32_t>(luck[x] >> (4 * way) & 15) + 10);  // 0.4 to 1.
          const float fall = (own[x] - near[x]) * per_cell * chance;
          const int32_t is_steeper = fall > best_falls[x] ? -1 : 0;
          best_ways[x] = (way & is_steeper) | (best_ways[x] & ~is_steeper);
          best_falls[x] = fall > best_falls[x] ? fall : best_falls[x];
        }
      }
      for (int x = 0; x < inner; ++x) way_[start + x] = static_cast<uint8_t>(best_ways[x]);
      for (int x = 0; x < inner && !routing.outlets.empty(); ++x)
        way_[start + x] = routing.outlets[start + x] != 0 ? no_way : way_[start + x];
    }
  });
}

// The edge drains nowhere, so a step that wraps round to the next row finds no donor.
void Drainage::find_donors() {
  const auto count = static_cast<int64_t>(way_.size());
  const int64_t columns = cells_.width + 1;
  for_each_band(cells_.height + 1, [&](int first_row, int end_row) {
    for (uint8_t way = 0; way < 8; ++way) {
      const int64_t step = static_cast<int32_t>(steps_[way]);
      const int64_t end = std::min(end_row * columns, count - step);
      const uint8_t towards_here = opposite(way);
      const auto bit = static_cast<uint8_t>(1 << way);
      const uint8_t* chosen = way_.data();
      uint8_t* donors = donors_.data();
      for (int64_t i = std::max(first_row * columns, -step); i < end; ++i)
        donors[i] |= chosen[i + step] == towards_here ? bit : 0;
    }
  });
}

// Depth first, which keeps neighbours in the list near each other in memory.
void Drainage::list_upstream_of(uint32_t root, std::vector<uint32_t>& list) const {
  std::vector<uint32_t> waiting;
  for (uint32_t vertex = root;;) {
    for (unsigned bits = donors_[vertex]; bits != 0; bits &= bits - 1)
      waiting.push_back(vertex + steps_[std::countr_zero(bits)]);
    if (waiting.empty()) return;
    vertex = waiting.back();
    waiting.pop_back();
    list.push_back(vertex);
  }
}

void Drainage::turn(uint32_t vertex, uint8_t way) {
  if (way_[vertex] < no_way) donors_[receiver(vertex)] &= ~(1 << opposite(way_[vertex]));
  way_[vertex] = way;
  donors_[receiver(vertex)] |= 1 << opposite(way);
}

void Drainage::open_hollows(const Raster& heights) {
  std::vector<uint32_t> pits;
  for (auto at = way_.begin(); (at = std::find(at, way_.end(), pit)) != way_.end(); ++at)
    pits.push_back(at - way_.begin());
  if (pits.empty()) return;

  constexpr size_t pits_per_task = 16;
  const size_t tasks = (pits.size() + pits_per_task - 1) / pits_per_task;
  std::vector<uint32_t> basin_of(way_.size());
  std::vector<std::vector<uint32_t>> members(tasks);  // Basin after basin.
  parallel_for(tasks, [&](size_t task) {
    std::vector<uint32_t>& list = members[task];
    for (size_t i = task * pits_per_task; i < std::min((task + 1) * pits_per_task, pits.size()); ++i) {
      const size_t first = list.size();
      list.push_back(pits[i]);
      list_upstream_of(pits[i], list);
      for (const uint32_t vertex : std::span(list).subspan(first)) basin_of[vertex] = i + 1;
    }
  });

  // Each pair of basins is looked at from the one with the higher number.
  std::vector<std::vector<Pass>> found(tasks);
  parallel_for(tasks, [&](size_t task) {
    std::vector<Pass>& passes = found[task];
    size_t first_own = 0;
    for (const uint32_t vertex : members[task]) {
      if (way_[vertex] == pit) first_own = passes.size();
      for (uint8_t way = 0; way < 8; ++way) {
        const uint32_t near = vertex + steps_[way];
        if (basin_of[near] >= basin_of[vertex]) continue;
        const Pass pass{std::max(heights[vertex], heights[near]), vertex, basin_of[near], way};
        const auto own = std::span(passes).subspan(first_own);
        const auto known = std::ranges::find(own, pass.beyond, &Pass::beyond);
        if (known == own.end()) {
          passes.push_back(pass);
        } else if (pass.rank() < known->rank()) {
          *known = pass;
        }
      }
    }
    members[task] = {};
  });
  std::vector<Pass> passes;
  for (const std::vector<Pass>& some : found) passes.insert(passes.end(), some.begin(), some.end());
  const std::vector<std::vector<Pass>> tree = lowest_tree(std::move(passes), basin_of, pits.size() + 1, steps_);

  // From the outlets inward, the way from each pass down to the pit behind it is turned round.
  std::vector<bool> is_open(tree.size());
  is_open[0] = true;
  for (std::vector<uint32_t> waiting{0}; !waiting.empty();) {
    const uint32_t basin = waiting.back();
    waiting.pop_back();
    for (const Pass& pass : tree[basin]) {
      if (is_open[pass.beyond]) continue;
      is_open[pass.beyond] = true;
      waiting.push_back(pass.beyond);
      uint32_t vertex = pass.vertex;
      for (uint8_t inward = pass.way; inward != pit;) {
        vertex += steps_[inward];
        const uint8_t onward = way_[vertex];
        turn(vertex, opposite(inward));
        inward = onward;
      }
    }
  }
}

void Drainage::for_each_basin(const std::function<void(std::span<const uint32_t> upstream)>& visit) const {
  parallel_for(basins_.size(), [&](size_t list) { visit(basins_[list]); });
}

Raster Drainage::areas() const {
  Raster areas(cells_, 1);
  // An outlet's donors are all in one list, so no two threads add to the same vertex.
  for_each_basin([&](std::span<const uint32_t> upstream) {
    for (size_t i = upstream.size(); i-- > 0;) areas[receiver(upstream[i])] += areas[upstream[i]];
  });
  return areas;
}

Raster Drainage::filled(Raster heights) const {
  for_each_basin([&](std::span<const uint32_t> upstream) {
    for (const uint32_t vertex : upstream) heights[vertex] = std::max(heights[vertex], heights[receiver(vertex)]);
  });
  return heights;
}

Raster flow(const Raster& heights) { return Drainage(heights).areas(); }

Raster lake_depths(const Raster& heights) {
  Raster depths = Drainage(heights).filled(heights);
  for (size_t i = 0; i < depths.size(); ++i) depths[i] -= heights[i];
  return depths;
}

}  // namespace orogen::landscape
