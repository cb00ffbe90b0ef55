#include "terrain/triangulate.h"

#include <array>
#include <bit>
#include <queue>

namespace orogen {
namespace {

using GridPoint = glm::ivec2;

int64_t doubled_area(GridPoint a, GridPoint b, GridPoint c) {
  return int64_t{b.x - a.x} * (c.y - a.y) - int64_t{b.y - a.y} * (c.x - a.x);
}

// The bits of a float that is not negative order it as an integer, whose maximum the compiler can vectorise.
int32_t error_bits(float height, float start, float step, int i) {
  return std::bit_cast<int32_t>(height - (start + step * static_cast<float>(i))) & INT32_MAX;
}

class Refinement {
 public:
  Refinement(std::span<const float> heights, GridSize cells, float max_error)
      : heights_(heights),
        stride_(cells.width + 1),
        max_error_(max_error),
        points_{{0, 0}, {cells.width, 0}, {cells.width, cells.height}, {0, cells.height}},
        facets_{{{0, 1, 2}, {none, none, 1}}, {{0, 2, 3}, {0, none, none}}} {
    measure(0);
    measure(1);
  }

  GridMesh run(size_t max_triangles) {
    while (!queue_.empty() && facets_.size() + 2 <= max_triangles) {
      const auto facet = static_cast<int>(queue_.top() & UINT32_MAX);
      const bool current = queue_.top() == entry_of(facet);
      queue_.pop();
      if (current) insert(facet);
    }
    GridMesh mesh{std::move(points_)};
    mesh.indices.reserve(3 * facets_.size());
    for (const Facet& facet : facets_) {
      mesh.indices.insert(mesh.indices.end(), facet.corners.begin(), facet.corners.end());
      mesh.error = std::max(mesh.error, facet.error);
    }
    return mesh;
  }

 private:
  static constexpr int none = -1;

  struct Facet {
    std::array<uint32_t, 3> corners;
    std::array<int, 3> neighbours;  // Across the edge that starts at each corner.
    float error = 0;
    int worst = 0;  // The index of the height that is so far off.
  };
  struct RimEdge {
    uint32_t from;
    uint32_t to;
    int outside;
  };

  [[nodiscard]] float height(GridPoint at) const { return heights_[at.y * stride_ + at.x]; }
  // An entry whose facet has changed since no longer equals this, and is skipped.
  [[nodiscard]] uint64_t entry_of(int facet) const {
    return uint64_t{std::bit_cast<uint32_t>(facets_[facet].error)} << 32 | facet;
  }

  [[nodiscard]] bool circle_holds(const Facet& facet, GridPoint point) const {
    const auto term = [&](int i) {
      const GridPoint from = points_[facet.corners[i]] - point;
      return (int64_t{from.x} * from.x + int64_t{from.y} * from.y) *
             doubled_area(point, points_[facet.corners[(i + 1) % 3]], points_[facet.corners[(i + 2) % 3]]);
    };
    return term(0) + term(1) + term(2) > 0;
  }

  // Bowyer and Watson's step: the facets whose circles hold the new point give way to a fan around it.
  void insert(int first) {
    const GridPoint point(facets_[first].worst % stride_, facets_[first].worst / stride_);
    const auto apex = static_cast<uint32_t>(points_.size());
    points_.push_back(point);
    cavity_.assign(1, first);
    rim_.clear();
    for (size_t i = 0; i < cavity_.size(); ++i) {
      const Facet& facet = facets_[cavity_[i]];
      for (int edge = 0; edge < 3; ++edge) {
        const RimEdge side{facet.corners[edge], facet.corners[(edge + 1) % 3], facet.neighbours[edge]};
        if (std::ranges::find(cavity_, side.outside) != cavity_.end()) continue;
        if (side.outside != none && circle_holds(facets_[side.outside], point)) {
          cavity_.push_back(side.outside);
        } else if (doubled_area(points_[side.from], points_[side.to], point) > 0) {  // Else it splits the grid's edge.
          rim_.push_back(side);
        }
      }
    }
    while (cavity_.size() < rim_.size()) {
      cavity_.push_back(static_cast<int>(facets_.size()));
      facets_.emplace_back();
    }
    for (size_t i = 0; i < rim_.size(); ++i) {
      const RimEdge& side = rim_[i];
      Facet& facet = facets_[cavity_[i]] = {{side.from, side.to, apex}, {side.outside, none, none}};
      for (size_t other = 0; other < rim_.size(); ++other) {
        if (rim_[other].from == side.to) facet.neighbours[1] = cavity_[other];
        if (rim_[other].to == side.from) facet.neighbours[2] = cavity_[other];
      }
      if (side.outside != none) {
        Facet& outside = facets_[side.outside];
        outside.neighbours[std::ranges::find(outside.corners, side.to) - outside.corners.begin()] = cavity_[i];
      }
      measure(cavity_[i]);
    }
  }

  void measure(int index) {
    Facet& facet = facets_[index];
    std::array<GridPoint, 3> corners{points_[facet.corners[0]], points_[facet.corners[1]], points_[facet.corners[2]]};
    const auto sort_pair = [&](int i) {
      if (corners[i].y > corners[i + 1].y) std::swap(corners[i], corners[i + 1]);
    };
    for (const int i : {0, 1, 0}) sort_pair(i);
    const auto [a, b, c] = corners;
    const auto area = static_cast<double>(doubled_area(a, b, c));
    if (std::abs(area) == 1) return;  // It holds no vertex but its own.
    const DVec2 rise(height(b) - double{height(a)}, height(c) - double{height(a)});
    const DVec2 slope(rise.x * (c.y - a.y) - rise.y * (b.y - a.y), rise.y * (b.x - a.x) - rise.x * (c.x - a.x));
    const auto step = static_cast<float>(slope.x / area);
    const double row_step = slope.y / area;
    const auto lean = [](GridPoint from, GridPoint to) {
      return to.y > from.y ? static_cast<double>(to.x - from.x) / (to.y - from.y) : 0;
    };
    const DVec3 leans(lean(a, c), lean(a, b), lean(b, c));

    int32_t worst = 0;
    for (int y = a.y; y <= c.y; ++y) {
      const double along = a.x + leans[0] * (y - a.y);
      const double around = b.x + leans[y < b.y ? 1 : 2] * (y - b.y);
      // A crossing is at a vertex or at least 1/16384 from one.
      int first = static_cast<int>(std::min(along, around) + (1 - 1e-6));
      int last = static_cast<int>(std::max(along, around) + 1e-6);
      for (const GridPoint corner : corners) first += corner == GridPoint(first, y) ? 1 : 0;
      for (const GridPoint corner : corners) last -= corner == GridPoint(last, y) ? 1 : 0;
      const auto start = static_cast<float>(height(a) + slope.x / area * (first - a.x) + row_step * (y - a.y));
      const float* row = heights_.data() + y * stride_ + first;
      int32_t most = 0;
      for (int i = 0; i <= last - first; ++i) most = std::max(most, error_bits(row[i], start, step, i));
      if (most <= worst) continue;
      worst = most;
      int at = 0;
      while (error_bits(row[at], start, step, at) != most) ++at;
      facet.worst = y * stride_ + first + at;
    }
    facet.error = std::bit_cast<float>(worst);
    if (facet.error > max_error_) queue_.push(entry_of(index));
  }

  std::span<const float> heights_;
  int stride_;
  float max_error_;
  std::vector<GridPoint> points_;
  std::vector<Facet> facets_;
  std::priority_queue<uint64_t> queue_;
  std::vector<int> cavity_;
  std::vector<RimEdge> rim_;
};

}  // namespace

GridMesh triangulate(std::span<const float> heights, GridSize cells, float max_error, size_t max_triangles) {
  return Refinement(heights, cells, std::max(max_error, 0.0F)).run(max_triangles);
}

GridMesh whole_grid(GridSize cells) {
  GridMesh mesh;
  for (int y = 0; y <= cells.height; ++y) {
    for (int x = 0; x <= cells.width; ++x) {
      const auto here = static_cast<uint32_t>(mesh.vertices.size());
      const uint32_t north = here + cells.width + 1;
      mesh.vertices.emplace_back(x, y);
      if (x < cells.width && y < cells.height)
        mesh.indices.insert(mesh.indices.end(), {here, here + 1, north + 1, here, north + 1, north});
    }
  }
  return mesh;
}

}  // namespace orogen
