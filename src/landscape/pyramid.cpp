#include "landscape/pyramid.h"

namespace orogen::landscape {
namespace {

// What one vertex of a new line takes from the old line.
struct Taps {
  std::vector<int> places;  // `count` for each new vertex, as are the weights.
  std::vector<float> weights;
  int count = 0;
};

Taps taps_between(int old_cells, int new_cells) {
  const double ratio = static_cast<double>(old_cells) / new_cells;
  const bool shrinks = ratio > 1;
  Taps taps{.count = shrinks ? 2 * static_cast<int>(std::ceil(ratio)) : 4};
  for (int vertex = 0; vertex <= new_cells; ++vertex) {
    const double place = static_cast<double>(vertex) * old_cells / new_cells;
    const int first = static_cast<int>(place) - taps.count / 2 + 1;
    const auto weight_at = [&](int old) {
      const double t = std::abs(old - place);
      if (shrinks) return std::max(ratio - t, 0.0);
      return t < 1 ? 1 + t * t * (1.5 * t - 2.5) : 2 - t * (4 - t * (2.5 - 0.5 * t));  // Catmull-Rom.
    };
    double total = 0;
    for (int old = first; old < first + taps.count; ++old) total += weight_at(old);
    for (int old = first; old < first + taps.count; ++old) {
      taps.places.push_back(std::clamp(old, 0, old_cells));
      taps.weights.push_back(static_cast<float>(weight_at(old) / total));
    }
  }
  return taps;
}

}  // namespace

std::vector<GridSize> pyramid_levels(GridSize cells, int coarsest) {
  const int longest = std::max(cells.width, cells.height);
  std::vector<GridSize> levels;
  // A last step of less than a quarter would add nothing but cost.
  for (int side = coarsest; side + side / 4 < longest; side *= 2) {
    const auto scaled = [&](int own) { return std::max((own * side + longest / 2) / longest, std::min(own, 2)); };
    levels.push_back({scaled(cells.width), scaled(cells.height)});
  }
  levels.push_back(cells);
  return levels;
}

PyramidProgress::PyramidProgress(std::string_view task, std::span<const GridSize> levels, Report& report)
    : task_(task), levels_(levels), report_(report) {
  for (const GridSize cells : levels) total_ += static_cast<double>(cells.vertex_count());
}

void PyramidProgress::finish_pass(size_t level, int passes) {
  done_ += static_cast<double>(levels_[level].vertex_count()) / passes;
  report_.progress(task_, std::min(done_ / total_, 1.0));
}

Raster regridded(const Raster& raster, GridSize cells) {
  if (cells == raster.cells) return raster;
  const Taps across = taps_between(raster.cells.width, cells.width);
  Raster stretched({cells.width, raster.cells.height});
  for_each_band(raster.rows(), [&](int first, int end) {
    for (int y = first; y < end; ++y) {
      const float* old = &raster.values[raster.index(0, y)];
      size_t tap = 0;
      for (int x = 0; x <= cells.width; ++x) {
        float sum = 0;
        for (int i = 0; i < across.count; ++i, ++tap) sum += old[across.places[tap]] * across.weights[tap];
        stretched.at(x, y) = sum;
      }
    }
  });
  const Taps up = taps_between(raster.cells.height, cells.height);
  Raster result(cells);
  for_each_band(result.rows(), [&](int first, int end) {
    for (size_t tap = static_cast<size_t>(first) * up.count; tap < static_cast<size_t>(end) * up.count; ++tap) {
      const float* old = &stretched.at(0, up.places[tap]);
      float* row = &result.at(0, static_cast<int>(tap / up.count));
      const float weight = up.weights[tap];
      for (int x = 0; x <= cells.width; ++x) row[x] += old[x] * weight;
    }
  });
  return result;
}

Raster white_noise(GridSize cells, uint32_t seed) {
  const uint32_t salt = hash(cells.width, cells.height, seed);
  Raster noise(cells);
  for_each_band(noise.rows(), [&](int first, int end) {
    for (int y = first; y < end; ++y) {
      for (int x = 0; x <= cells.width; ++x) noise.at(x, y) = 2 * hash01(x, y, salt) - 1;
    }
  });
  return noise;
}

Raster smooth_noise(GridSize cells, int width, uint32_t seed) {
  return regridded(white_noise({std::max(cells.width / width, 1), std::max(cells.height / width, 1)}, seed), cells);
}

Raster warped(const Raster& raster, float reach, uint32_t seed) {
  constexpr int bend_cells = 5;
  const Raster east = smooth_noise(raster.cells, bend_cells, seed);
  Raster result = smooth_noise(raster.cells, bend_cells, seed + 1);  // First the shift to the north.
  const Vec2 last(raster.cells.width, raster.cells.height);
  for_each_band(raster.rows(), [&](int first, int end) {
    for (int y = first; y < end; ++y) {
      for (int x = 0; x < raster.columns(); ++x) {
        const Vec2 place = glm::clamp(Vec2(x, y) + Vec2(east.at(x, y), result.at(x, y)) * reach, Vec2(0), last);
        const glm::ivec2 cell = glm::min(glm::ivec2(place), glm::ivec2(last) - 1);
        const Vec2 share = place - Vec2(cell);
        const float* south = &raster.values[raster.index(cell.x, cell.y)];
        const float* north = south + raster.columns();
        const float low = south[0] + (south[1] - south[0]) * share.x;
        const float high = north[0] + (north[1] - north[0]) * share.x;
        result.at(x, y) = low + (high - low) * share.y;
      }
    }
  });
  return result;
}

Raster softened(const Raster& raster) {
  Raster result(raster.cells);
  const int width = raster.cells.width;
  for_each_band(raster.rows(), [&](int first, int end) {
    std::vector<float> sums(width + 3);  // Of three rows, with one mirrored entry at each end.
    for (int y = first; y < end; ++y) {
      const float* own = &raster.values[raster.index(0, y)];
      const float* south = &raster.values[raster.index(0, y > 0 ? y - 1 : 1)];
      const float* north = &raster.values[raster.index(0, y < raster.cells.height ? y + 1 : y - 1)];
      for (int x = 0; x <= width; ++x) sums[x + 1] = (south[x] + north[x]) + 2 * own[x];
      sums.front() = sums[2];
      sums.back() = sums[width];
      float* row = &result.at(0, y);
      for (int x = 0; x <= width; ++x) row[x] = ((sums[x] + sums[x + 2]) + 2 * sums[x + 1]) * (1.0F / 16);
    }
  });
  return result;
}

}  // namespace orogen::landscape
