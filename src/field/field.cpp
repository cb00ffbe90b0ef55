#include "field/field.h"

#include <map>
#include <numeric>

namespace orogen {
namespace {

template <class T>
std::span<const T> part_of(std::span<const T> values, size_t first, size_t count) {
  return values.empty() ? values : values.subspan(first, count);
}

template <class T>
std::vector<T> gathered(std::span<const T> values, std::span<const uint32_t> indices) {
  std::vector<T> chosen(values.empty() ? 0 : indices.size());
  for (size_t i = 0; i < chosen.size(); ++i) chosen[i] = values[indices[i]];
  return chosen;
}

}  // namespace

Extent Points::hull() const {
  Extent extent;
  for (size_t i = 0; i < size(); ++i) extent.add((*this)[i]);
  return extent;
}

Points Points::part(size_t first, size_t count) const {
  return {part_of(x, first, count), part_of(y, first, count), part_of(z, first, count), part_of(sites, first, count)};
}

PointList PointList::of(const GridWindow& window) {
  PointList list;
  list.x.reserve(window.cells.vertex_count());
  list.y.reserve(window.cells.vertex_count());
  for (int y = 0; y <= window.cells.height; ++y) {
    for (int x = 0; x <= window.cells.width; ++x) list.add(DVec2(window.x + x, window.y + y));
  }
  return list;
}

PointList PointList::chosen(const Points& all, std::span<const uint32_t> indices) {
  return {gathered(all.x, indices), gathered(all.y, indices), gathered(all.z, indices), gathered(all.sites, indices)};
}

void for_each_cluster(const Points& points, double side,
                      const std::function<void(const Points& cluster, std::span<const uint32_t> indices)>& visit) {
  if (points.size() == 0) return;
  const DVec2 span = points.hull().size();
  if (span.x <= side && span.y <= side) {
    std::vector<uint32_t> all(points.size());
    std::iota(all.begin(), all.end(), 0);
    visit(points, all);
    return;
  }
  constexpr int farthest = 1 << 20;  // Squares from the origin; what lies further is on no map.
  std::map<std::pair<int, int>, std::vector<uint32_t>> squares;
  for (uint32_t i = 0; i < points.size(); ++i) {
    const DVec2 square = points[i] / side;
    squares[{floor_within(square.y, -farthest, farthest), floor_within(square.x, -farthest, farthest)}].push_back(i);
  }
  for (const auto& [square, indices] : squares) visit(PointList::chosen(points, indices), indices);
}

}  // namespace orogen
