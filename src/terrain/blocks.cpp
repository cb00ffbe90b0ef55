#include "terrain/blocks.h"

#include <bit>
#include <numeric>

#include "core/math.h"
#include "core/parallel.h"

namespace orogen {
namespace {

// The start and length of each piece.
std::vector<std::pair<int, int>> cut_span(int start, int length) {
  std::vector<std::pair<int, int>> pieces;
  const int end = start + length;
  do {
    const int next = std::min((start / block_cells + 1) * block_cells, end);
    pieces.emplace_back(start, next - start);
    start = next;
  } while (start < end);
  return pieces;
}

}  // namespace

std::vector<GridWindow> blocks_of(const GridWindow& window) {
  std::vector<GridWindow> blocks;
  for (const auto& [y, height] : cut_span(window.y, window.cells.height)) {
    for (const auto& [x, width] : cut_span(window.x, window.cells.width)) blocks.push_back({x, y, {width, height}});
  }
  return blocks;
}

void for_each_block(const GridWindow& window, std::string_view task, Report& report,
                    const std::function<void(size_t index, const GridWindow& block)>& visit) {
  const std::vector<GridWindow> blocks = blocks_of(window);
  std::atomic<size_t> done = 0;
  parallel_for(blocks.size(), [&](size_t i) {
    visit(i, blocks[i]);
    report.progress(task, static_cast<double>(++done) / static_cast<double>(blocks.size()));
  });
}

TerrainSummary summarize(const TerrainSource& source, Report& report) {
  constexpr int bucket_shift = 19;  // The top bits of a float order it, in steps of a sixteenth of an octave.
  TerrainSummary all;
  std::vector<size_t> slopes(size_t{1} << (32 - bucket_shift));
  std::mutex mutex;
  for_each_block({0, 0, source.cells()}, "Measuring", report, [&](size_t, const GridWindow& block) {
    const Terrain terrain = source.sample(block, report);
    const std::scoped_lock lock(mutex);
    for (size_t i = 0; i < terrain.heights.size(); ++i) {
      all.has_holes |= terrain.holes[i] != 0;
      all.has_liquid |= terrain.liquids[i] != LiquidKind::none;
      if (terrain.holes[i] != 0) continue;
      all.min = std::min(all.min, terrain.heights[i]);
      all.max = std::max(all.max, terrain.heights[i]);
    }
    for (int y = 0; y <= block.cells.height; y += 2) {
      for (int x = 0; x <= block.cells.width; x += 2) {
        const float slope = slope_at(terrain, x, y);
        if (slope > 0) ++slopes[std::bit_cast<uint32_t>(slope) >> bucket_shift];
      }
    }
  });
  if (all.min > all.max) all.min = all.max = 0;
  size_t steeper = std::accumulate(slopes.begin(), slopes.end(), size_t{0}) / 10;
  for (size_t bucket = slopes.size(); bucket-- > 0 && all.steep_slope == 0;) {
    if (slopes[bucket] > steeper) all.steep_slope = std::bit_cast<float>(static_cast<uint32_t>(bucket << bucket_shift));
    steeper -= std::min(steeper, slopes[bucket]);
  }
  return all;
}

}  // namespace orogen
