// A field has a value at every point of the ground plan, worked out when asked.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "field/extent.h"

namespace orogen {

// Places in cells from the grid's south-west corner. Each span but the first two may be empty.
struct Points {
  std::span<const double> x;
  std::span<const double> y;
  // The ground's height in cells, from one who has it at hand. Where a mesh has several vertices over one point, or two
  // tiles disagree along their seam, this tells them apart.
  std::span<const double> z;
  // A game's own numbers for these sites of the layer that is being edited. They too tell such twins apart, when the
  // same layer of another version of the map is read. A reader must check that the site does lie at x, y.
  std::span<const uint64_t> sites;

  [[nodiscard]] size_t size() const { return x.size(); }
  DVec2 operator[](size_t index) const { return {x[index], y[index]}; }
  [[nodiscard]] Extent hull() const;
  [[nodiscard]] Points part(size_t first, size_t count) const;
};

// Owns what Points refers to.
struct PointList {
  std::vector<double> x;
  std::vector<double> y;
  std::vector<double> z;
  std::vector<uint64_t> sites;

  // The vertices of a window, row by row from the south-west.
  static PointList of(const GridWindow& window);
  static PointList chosen(const Points& all, std::span<const uint32_t> indices);

  void add(DVec2 point) {
    x.push_back(point.x);
    y.push_back(point.y);
  }
  [[nodiscard]] size_t size() const { return x.size(); }
  operator Points() const { return {x, y, z, sites}; }
};

// Immutable and safe on any thread. A point has the same value in whichever batch it comes. Give it many points at
// once, and near each other: some fields work out a raster that covers the batch.
template <class T>
class FieldOf {
 public:
  virtual ~FieldOf() = default;

  // Of a weight: it is 0 outside these, so an edit need look nowhere else.
  [[nodiscard]] virtual Extents support() const { return {Extent::everywhere()}; }
  virtual void sample(const Points& points, std::span<T> out) const = 0;

  [[nodiscard]] std::vector<T> values(const Points& points) const {
    std::vector<T> out(points.size());
    if (!out.empty()) sample(points, out);
    return out;
  }
  [[nodiscard]] T at(DVec2 point) const { return values({{&point.x, 1}, {&point.y, 1}})[0]; }
};

template <class T>
using FieldRefOf = std::shared_ptr<const FieldOf<T>>;
// Of numbers. NaN stands for no value, as off the map.
using FieldRef = FieldRefOf<double>;

inline constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

// A field from a function that fills a batch.
template <class T>
FieldRefOf<T> make_field(std::function<void(const Points&, std::span<T>)> fill,
                         Extents support = {Extent::everywhere()}) {
  struct Made final : FieldOf<T> {
    [[nodiscard]] Extents support() const override { return extents; }
    void sample(const Points& points, std::span<T> out) const override { function(points, out); }

    std::function<void(const Points&, std::span<T>)> function;
    Extents extents;
  };
  auto field = std::make_shared<Made>();
  field->function = std::move(fill);
  field->extents = std::move(support);
  return field;
}

// A field from a function of one point.
template <class Function, class T = std::invoke_result_t<Function, DVec2>>
FieldRefOf<T> field_by_point(Function function, Extents support = {Extent::everywhere()}) {
  const auto fill = [function = std::move(function)](const Points& points, std::span<T> out) {
    for (size_t i = 0; i < out.size(); ++i) out[i] = function(points[i]);
  };
  return make_field<T>(fill, std::move(support));
}

template <class T>
FieldRefOf<T> constant_field(T value) {
  return make_field<T>([value](const Points& /*points*/, std::span<T> out) { std::ranges::fill(out, value); });
}

// Calls `visit` for groups of the points that each span at most `side` cells: for a field that works on a
// raster, and must not cover a continent to answer for two corners of it.
void for_each_cluster(const Points& points, double side,
                      const std::function<void(const Points& cluster, std::span<const uint32_t> indices)>& visit);

}  // namespace orogen
