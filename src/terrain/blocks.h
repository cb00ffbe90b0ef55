// Going over a terrain of any size a block at a time, in flat memory.
#pragma once

#include <functional>
#include <limits>

#include "terrain/source.h"

namespace orogen {

inline constexpr int block_cells = 128;  // A tile of the one game whose terrain is streamed.

// The window, cut along every multiple of block_cells, southern row first. Neighbours share their edge.
std::vector<GridWindow> blocks_of(const GridWindow& window);

// Calls `visit` for each block on several threads, and reports progress as `task`.
void for_each_block(const GridWindow& window, std::string_view task, Report& report,
                    const std::function<void(size_t index, const GridWindow& block)>& visit);

// Of the ground that is not a hole.
struct TerrainSummary {
  float min = std::numeric_limits<float>::infinity();
  float max = -std::numeric_limits<float>::infinity();
  float steep_slope = 0;  // The rise over run that a tenth of the ground exceeds, to within 5%.
  bool has_liquid = false;
  bool has_holes = false;
};
TerrainSummary summarize(const TerrainSource& source, Report& report);

}  // namespace orogen
