#include "terrain/resample.h"

#include "core/math.h"
#include "core/parallel.h"
#include "terrain/blocks.h"

namespace orogen {
namespace {

// The source vertices that make one new vertex, along one axis.
struct Taps {
  int first = 0;
  int nearest = 0;
  std::vector<double> weights;

  [[nodiscard]] int last() const { return first + static_cast<int>(weights.size()) - 1; }
};

double catmull_rom(double distance) {
  const double d = std::abs(distance);
  return d < 1 ? (1.5 * d - 2.5) * d * d + 1 : d < 2 ? ((-0.5 * d + 2.5) * d - 4) * d + 2 : 0;
}

// Past the source's edge, heights are mirrored through the edge vertex, which keeps both it and the slope there.
std::vector<Taps> taps_along(int start, int length, int new_length, int source_length) {
  const double step = static_cast<double>(length) / new_length;
  const double radius = step > 1 ? step : length == new_length ? 0 : 2;
  std::vector<Taps> all(new_length + 1);
  for (int i = 0; i <= new_length; ++i) {
    const double centre = start + static_cast<double>(i) * length / new_length;
    const auto low = static_cast<int>(std::ceil(centre - radius));
    const auto high = static_cast<int>(std::floor(centre + radius));
    Taps& taps = all[i];
    taps.first = std::max(low, 0);
    taps.nearest = static_cast<int>(std::lround(centre));
    taps.weights.resize(std::min(high, source_length) - taps.first + 1);
    double sum = 0;
    for (int at = low; at <= high; ++at) {
      const double weight = step > 1 ? 1 - std::abs(at - centre) / step : catmull_rom(at - centre);
      const int edge = std::clamp(at, 0, source_length);
      taps.weights[edge - taps.first] += 2 * weight;
      taps.weights[std::clamp(2 * edge - at, taps.first, taps.last()) - taps.first] -= weight;
      sum += weight;
    }
    for (double& weight : taps.weights) weight /= sum;
  }
  return all;
}

// The source vertices that a block answers for along one axis; a shared edge belongs to the later block.
struct Share {
  int first;
  int last;

  [[nodiscard]] bool holds(int at) const { return at >= first && at <= last; }
  // The new vertices that draw on it.
  [[nodiscard]] std::pair<int, int> users(std::span<const Taps> taps) const {
    return {std::ranges::partition_point(taps, [&](const Taps& t) { return t.last() < first; }) - taps.begin(),
            std::ranges::partition_point(taps, [&](const Taps& t) { return t.first <= last; }) - taps.begin()};
  }
  template <class ValueAt>
  [[nodiscard]] double filter(const Taps& taps, const ValueAt& value_at) const {
    double sum = 0;
    for (int at = std::max(first, taps.first); at <= std::min(last, taps.last()); ++at)
      sum += taps.weights[at - taps.first] * value_at(at - first);
    return sum;
  }
};

class ResampledTerrain final : public TerrainSource {
 public:
  ResampledTerrain(TerrainSourceRef source, const GridWindow& window, GridSize cells)
      : source_(std::move(source)),
        cells_(cells),
        columns_(taps_along(window.x, window.cells.width, cells.width, source_->cells().width)),
        rows_(taps_along(window.y, window.cells.height, cells.height, source_->cells().height)) {}

  [[nodiscard]] GridSize cells() const override { return cells_; }

  [[nodiscard]] Terrain sample(const GridWindow& window, Report& report) const override {
    const std::span columns = std::span(columns_).subspan(window.x, window.cells.width + 1);
    const std::span rows = std::span(rows_).subspan(window.y, window.cells.height + 1);
    const GridWindow needed{columns.front().first,
                            rows.front().first,
                            {columns.back().last() - columns.front().first, rows.back().last() - rows.front().first}};
    const std::vector<GridWindow> blocks = blocks_of(needed);
    Terrain result(window.cells);
    std::vector<double> sums(result.heights.size());
    // Blocks are read in parallel but added in order, so that the sums never depend on timing.
    std::vector<Terrain> batch(std::min<size_t>(blocks.size(), 2 * thread_count()));
    for (size_t first = 0; first < blocks.size(); first += batch.size()) {
      const size_t count = std::min(batch.size(), blocks.size() - first);
      parallel_for(count, [&](size_t i) { batch[i] = source_->sample(blocks[first + i], report); });
      for (size_t i = 0; i < count; ++i) {
        const GridWindow& block = blocks[first + i];
        const int right = block.x + block.cells.width;
        const int top = block.y + block.cells.height;
        add_block(batch[i], {block.x, right == columns.back().last() ? right : right - 1},
                  {block.y, top == rows.back().last() ? top : top - 1}, columns, rows, sums, result);
      }
    }
    std::ranges::transform(sums, result.heights.begin(), [](double sum) { return static_cast<float>(sum); });
    return result;
  }

 private:
  static void add_block(const Terrain& block, Share across, Share along, std::span<const Taps> columns,
                        std::span<const Taps> rows, std::span<double> sums, Terrain& result) {
    const std::pair xs = across.users(columns);
    const std::pair ys = along.users(rows);
    std::vector<uint16_t> surfaces;
    surfaces.reserve(block.palette.size());
    for (const Surface& surface : block.palette) surfaces.push_back(result.surface_index(surface));
    std::vector<double> column(along.last - along.first + 1);
    for (int x = xs.first; x < xs.second; ++x) {
      for (int y = 0; y < std::ssize(column); ++y)
        column[y] = across.filter(columns[x], [&](int at) { return block.heights[block.index(at, y)]; });
      for (int y = ys.first; y < ys.second; ++y) {
        const size_t to = result.index(x, y);
        sums[to] += along.filter(rows[y], [&](int at) { return column[at]; });
        if (!across.holds(columns[x].nearest) || !along.holds(rows[y].nearest)) continue;
        const size_t from = block.index(columns[x].nearest - across.first, rows[y].nearest - along.first);
        result.surfaces[to] = surfaces[block.surfaces[from]];
        result.liquids[to] = block.liquids[from];
        result.liquid_heights[to] = block.liquid_heights[from];
        result.holes[to] = block.holes[from];
      }
    }
  }

  TerrainSourceRef source_;
  GridSize cells_;
  std::vector<Taps> columns_;
  std::vector<Taps> rows_;
};

}  // namespace

TerrainSourceRef resampled(TerrainSourceRef source, const GridWindow& window, GridSize cells) {
  if (window.cells == cells && cells == source->cells()) return source;
  return std::make_shared<ResampledTerrain>(std::move(source), window, cells);
}

}  // namespace orogen
