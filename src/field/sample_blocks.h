// A field's values over a window, a block at a time, so that little memory is needed beside the result.
#pragma once

#include <atomic>

#include "core/parallel.h"
#include "field/raster.h"

namespace orogen {

// Calls store(x, y, value) for each vertex, counted from the window's corner, on several threads. A block has `side`
// vertices each way. `report`, which may be null, hears of the progress of `task`.
template <class T, class Store>
void sample_blocks(const FieldOf<T>& field, const GridWindow& window, int side, Report* report, std::string_view task,
                   const Store& store) {
  const size_t across = window.cells.width / side + 1;
  const size_t count = across * (window.cells.height / side + 1);
  std::atomic<size_t> done = 0;
  parallel_for(count, [&](size_t block) {
    const int left = static_cast<int>(block % across) * side;
    const int bottom = static_cast<int>(block / across) * side;
    const GridSize cells{std::min(side - 1, window.cells.width - left),
                         std::min(side - 1, window.cells.height - bottom)};
    const std::vector<T> values = field.values(PointList::of({window.x + left, window.y + bottom, cells}));
    auto value = values.begin();
    for (int y = 0; y <= cells.height; ++y) {
      for (int x = 0; x <= cells.width; ++x) store(left + x, bottom + y, *value++);
    }
    if (report != nullptr && count > 1)
      report->progress(task, static_cast<double>(++done) / static_cast<double>(count));
  });
}

}  // namespace orogen
