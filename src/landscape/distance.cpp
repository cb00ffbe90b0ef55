// Felzenszwalb and Huttenlocher's transform: exact, and linear in the vertices.
#include "landscape/distance.h"

#include "core/parallel.h"

namespace orogen::landscape {
namespace {

// Each vertex's distance to a mark in its own column.
Raster column_distances(const Raster& marks, float far) {
  Raster result(marks.cells);
  for (int y = 0; y < marks.rows(); ++y) {
    for (int x = 0; x < marks.columns(); ++x) {
      const float from_below = y == 0 ? far : std::min(result.at(x, y - 1) + 1, far);
      result.at(x, y) = std::abs(marks.at(x, y)) > 0 ? 0 : from_below;
    }
  }
  for (int y = marks.rows() - 2; y >= 0; --y) {
    for (int x = 0; x < marks.columns(); ++x) result.at(x, y) = std::min(result.at(x, y), result.at(x, y + 1) + 1);
  }
  return result;
}

// Each column offers a parabola of squared distances along the row; the answer is the lowest of them.
void finish_row(std::span<float> row, float far) {
  struct Parabola {
    double column;
    double depth;  // At its own column.
    double start;  // From where on it is the lowest so far.
  };
  std::vector<Parabola> lowest;
  for (size_t x = 0; x < row.size(); ++x) {
    if (row[x] >= far) continue;
    Parabola next{static_cast<double>(x), double{row[x]} * row[x], -infinity};
    while (!lowest.empty()) {
      const Parabola& last = lowest.back();
      const double lead = (next.depth + next.column * next.column) - (last.depth + last.column * last.column);
      next.start = lead / (2 * (next.column - last.column));
      if (next.start > last.start) break;
      lowest.pop_back();
    }
    lowest.push_back(next);
  }
  if (lowest.empty()) return;
  size_t current = 0;
  for (size_t x = 0; x < row.size(); ++x) {
    const auto column = static_cast<double>(x);
    while (current + 1 < lowest.size() && lowest[current + 1].start < column) ++current;
    const double across = column - lowest[current].column;
    row[x] = static_cast<float>(std::sqrt(across * across + lowest[current].depth));
  }
}

}  // namespace

Raster distances(const Raster& marks) {
  const auto far = static_cast<float>(marks.cells.width + marks.cells.height);
  Raster result = column_distances(marks, far);
  parallel_for(result.rows(), [&](size_t y) {
    finish_row({&result.at(0, static_cast<int>(y)), static_cast<size_t>(result.columns())}, far);
  });
  return result;
}

}  // namespace orogen::landscape
