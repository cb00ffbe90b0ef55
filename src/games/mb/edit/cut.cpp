#include "games/mb/edit/cut.h"

#include <map>
#include <set>

#include "games/mb/edit/sites.h"

namespace orogen::mb {
namespace {

constexpr double near_end = 0.35;      // Of an edge: a crossing nearer to an end than this pulls that end onto it.
constexpr double at_end = 0.12;        // Of an edge: an end that cannot move counts as being on a crossing this near.
constexpr double least_quality = 0.3;  // No vertex slides so far that a triangle's falls below this.

// 1 for an equilateral triangle, 0 for a line, and negative for one that runs clockwise.
double quality_of(DVec2 a, DVec2 b, DVec2 c) {
  const double squares = glm::dot(b - a, b - a) + glm::dot(c - b, c - b) + glm::dot(a - c, a - c);
  return squares > 0 ? 2 * std::numbers::sqrt3 * cross_2d(b - a, c - a) / squares : 0;
}

double distance_left_of(DVec2 from, DVec2 to, DVec2 point) {
  return cross_2d(to - from, point - from) / glm::distance(from, to);
}

// The part of an edge between two shares of its length, with the zone's edge somewhere on it.
struct Crossing {
  uint32_t from = 0;
  uint32_t to = 0;
  double low = 0;
  double high = 1;
  bool starts_inside = false;

  [[nodiscard]] double share() const { return (low + high) / 2; }
};

class Cutter {
 public:
  Cutter(Ground& ground, const Zone& zone) : ground_(ground), zone_(zone), scale_(ground.usual_edge()) {
    // A zone that is smaller than a face still comes out round.
    double across = 0;
    for (const Extent& extent : zone.support) across = std::max({across, extent.size().x, extent.size().y});
    scale_ = std::clamp(across / 3, scale_ / 8, scale_);
    tolerance_ = scale_ / 20;
  }

  void run() {
    constexpr int most_rounds = 40;
    Numbers waiting = ground_.triangles_in(zone_.support);
    for (int round = 0; round < most_rounds && !waiting.empty(); ++round) waiting = refine(waiting);
    if (crossed_.empty()) return;
    slide_vertices(crossings_of(crossed()));
    split_edges(crossings_of(crossed()));
  }

 private:
  [[nodiscard]] double length_of(uint32_t from, uint32_t to) const {
    return glm::distance(ground_.place(from), ground_.place(to));
  }

  [[nodiscard]] DVec3 along(uint32_t from, uint32_t to, double share) const {
    const DVec3 at = glm::mix(ground_.vertex(from), ground_.vertex(to), share);
    return {six_decimals(at.x), six_decimals(at.y), six_decimals(at.z)};
  }

  [[nodiscard]] std::pair<uint32_t, uint32_t> longest_edge(uint32_t triangle) const {
    const auto [a, b, c] = ground_.corners(triangle);
    const auto length = [&](const std::pair<uint32_t, uint32_t>& edge) { return length_of(edge.first, edge.second); };
    return std::ranges::max({std::pair(a, b), std::pair(b, c), std::pair(c, a)}, {}, length);
  }

  [[nodiscard]] bool can_cut(uint32_t triangle) const {
    const auto [from, to] = longest_edge(triangle);
    const double width = 2 * std::abs(ground_.area(triangle)) / length_of(from, to);
    return zone_.cuts(ground_.code(triangle)) && width > tolerance_ / 4;
  }

  [[nodiscard]] Numbers crossed() const { return {crossed_.begin(), crossed_.end()}; }

  // ---- Finding the faces that the zone's edge crosses

  // Points spread over the triangle. They keep off its edges, where the zone's own may already run.
  void add_samples(uint32_t triangle, PointList& samples) const {
    constexpr double most_steps = 48;  // Each way.
    const std::array<DVec3, 3> corners = ground_.points(triangle);
    const auto add = [&](DVec2 point) {
      samples.add(point);
      samples.sites.push_back(triangle_site(triangle));
    };
    const double facing = ground_.area(triangle) < 0 ? -1 : 1;
    const auto add_if_within = [&](DVec2 point) {
      for (int i = 0; i < 3; ++i) {
        if (facing * distance_left_of(corners[i], corners[(i + 1) % 3], point) < tolerance_) return;
      }
      add(point);
    };
    const DVec2 middle = ground_.middle(triangle);
    add(middle);
    for (int i = 0; i < 3; ++i) {
      add_if_within(glm::mix(middle, DVec2(corners[i]), 0.7));
      add_if_within(glm::mix(middle, DVec2(corners[i] + corners[(i + 1) % 3]) / 2.0, 0.7));
    }
    const Extent whole = ground_.extent(triangle);
    Extent reached;
    for (const Extent& extent : zone_.support) {
      if (extent.overlaps(whole)) reached.add(extent.within(whole));
    }
    if (reached.empty()) return;
    const DVec2 steps = glm::clamp(glm::ceil(reached.size() / (scale_ / 3)), 1.0, most_steps);
    for (int y = 0; y < steps.y; ++y) {
      for (int x = 0; x < steps.x; ++x) add_if_within(reached.low + reached.size() * (DVec2(x, y) + 0.5) / steps);
    }
  }

  void learn_sides(const Numbers& triangles) {
    Numbers vertices = ground_.corners_of(triangles);
    std::erase_if(vertices, [&](uint32_t vertex) { return inside_.contains(vertex); });
    PointList places;
    for (const uint32_t vertex : vertices) places.add(ground_.place(vertex));
    const std::vector<bool> inside = zone_.holds(places);
    for (size_t i = 0; i < vertices.size(); ++i) inside_[vertices[i]] = inside[i];
  }

  // By edge_key. An end that lies on the zone's edge is on neither side, so the search starts a little way off it.
  std::map<uint64_t, Crossing> crossings_of(const Numbers& triangles) {
    constexpr int halvings = 14;
    learn_sides(triangles);
    std::map<uint64_t, Crossing> found;
    PointList off_edge;
    for (const uint32_t triangle : triangles) {
      const Corners corners = ground_.corners(triangle);
      for (int i = 0; i < 3; ++i) {
        auto [from, to] = std::pair(corners[i], corners[(i + 1) % 3]);
        if (std::pair(on_edge_.contains(to), to) > std::pair(on_edge_.contains(from), from)) std::swap(from, to);
        if (on_edge_.contains(to)) continue;
        found[edge_key(from, to)] = {from, to, on_edge_.contains(from) ? near_end : 0, 1, inside_.at(from)};
      }
    }
    for (const auto& [key, edge] : found) {
      if (edge.low > 0) off_edge.add(along(edge.from, edge.to, edge.low));
    }
    const std::vector<bool> starts = zone_.holds(off_edge);
    size_t next = 0;
    for (auto& [key, edge] : found) {
      if (edge.low > 0) edge.starts_inside = starts[next++];
    }
    std::erase_if(found, [&](const auto& entry) { return entry.second.starts_inside == inside_.at(entry.second.to); });
    for (int i = 0; i < halvings && !found.empty(); ++i) halve(found);
    return found;
  }

  void halve(std::map<uint64_t, Crossing>& crossings) const {
    PointList places;
    for (const auto& [key, edge] : crossings) places.add(along(edge.from, edge.to, edge.share()));
    const std::vector<bool> inside = zone_.holds(places);
    size_t next = 0;
    for (auto& [key, edge] : crossings) {
      const double share = edge.share();
      (inside[next++] == edge.starts_inside ? edge.low : edge.high) = share;
    }
  }

  // The samples of a triangle, and whether the zone holds each.
  using Samples = std::vector<std::pair<DVec2, bool>>;

  // Those of the triangles that are partly in the zone.
  [[nodiscard]] std::map<uint32_t, Samples> mixed_among(std::span<const uint32_t> triangles) const {
    constexpr size_t batch = 16384;  // Points.
    std::map<uint32_t, Samples> mixed;
    for (size_t next = 0; next < triangles.size();) {
      PointList places;
      for (; next < triangles.size() && places.size() < batch; ++next) {
        if (can_cut(triangles[next])) add_samples(triangles[next], places);
      }
      const std::vector<bool> inside = zone_.holds(places);
      for (size_t first = 0, end = 0; first < places.size(); first = end) {
        bool differs = false;
        for (; end < places.size() && places.sites[end] == places.sites[first]; ++end)
          differs = differs || inside[end] != inside[first];
        const auto triangle = static_cast<uint32_t>(places.sites[first]);
        if (!differs && !crossed_.contains(triangle)) continue;
        for (size_t i = first; i < end; ++i) mixed[triangle].emplace_back(DVec2(places.x[i], places.y[i]), inside[i]);
      }
    }
    return mixed;
  }

  // Whether the line between the crossings of its edges, if it has any, parts its samples as the zone does.
  [[nodiscard]] bool is_simple(uint32_t triangle, const Samples& samples,
                               const std::map<uint64_t, Crossing>& crossings) const {
    const Corners corners = ground_.corners(triangle);
    std::vector<DVec2> line;
    uint32_t lone = corners[0];  // The corner that the line cuts off.
    for (int i = 0; i < 3; ++i) {
      const auto found = crossings.find(edge_key(corners[i], corners[(i + 1) % 3]));
      if (found == crossings.end()) {
        lone = corners[(i + 2) % 3];
      } else {
        line.emplace_back(along(found->second.from, found->second.to, found->second.share()));
      }
    }
    const bool lone_inside = inside_.at(lone);
    if (line.size() < 2 || glm::distance(line[0], line[1]) < tolerance_) {
      const bool rest_inside = line.size() < 2 ? lone_inside : !lone_inside;
      return std::ranges::all_of(samples, [&](const auto& sample) { return sample.second == rest_inside; });
    }
    // A sample that is surely on one side tells which that is, also when the line runs through the lone corner.
    const auto offset_of = [&](DVec2 point) { return distance_left_of(line[0], line[1], point); };
    const uint32_t farthest =
        std::ranges::max(corners, {}, [&](uint32_t corner) { return std::abs(offset_of(ground_.place(corner))); });
    const bool left_inside = inside_.at(farthest) == (offset_of(ground_.place(farthest)) > 0);
    return std::ranges::all_of(samples, [&](const auto& sample) {
      const double offset = offset_of(sample.first);
      return std::abs(offset) < tolerance_ || sample.second == (left_inside == (offset > 0));
    });
  }

  // ---- Halving faces

  // At its longest edge. A neighbour with a longer one is halved first, which keeps the angles of both.
  void halve_triangle(uint32_t triangle, Numbers& touched) {
    constexpr int most_neighbours = 3;  // In a chain, so that the change stays near.
    auto [from, to] = longest_edge(triangle);
    for (int step = 0; step < most_neighbours; ++step) {
      for (const uint32_t other : ground_.triangles_along(from, to)) {
        const auto [start, end] = longest_edge(other);
        if (length_of(start, end) > 1.25 * length_of(from, to)) std::tie(from, to) = std::pair(start, end);
      }
    }
    const uint32_t added = ground_.split_edge(from, to, along(from, to, 0.5));
    for (const uint32_t half : ground_.triangles_around({&added, 1})) {
      crossed_.erase(half);
      touched.push_back(half);
    }
    touched.push_back(triangle);
  }

  // One round. Returns the triangles that must be looked at again.
  Numbers refine(const Numbers& triangles) {
    const std::map<uint32_t, Samples> mixed = mixed_among(triangles);
    Numbers numbers;
    for (const auto& [triangle, samples] : mixed) numbers.push_back(triangle);
    const std::map<uint64_t, Crossing> crossings = crossings_of(numbers);
    std::vector<std::pair<uint32_t, Corners>> too_coarse;
    for (const auto& [triangle, samples] : mixed) {
      crossed_.insert(triangle);
      const auto [from, to] = longest_edge(triangle);
      const double length = length_of(from, to);
      const bool is_vast = length > 3 * ground_.usual_edge();
      if (is_vast || (length > scale_ / 3 && !is_simple(triangle, samples, crossings)))
        too_coarse.emplace_back(triangle, ground_.corners(triangle));
    }
    // The zone's edge goes on into the next face, even if no sample of that one has met it.
    Numbers again;
    for (const auto& [key, edge] : crossings) {
      const double from_end = std::min(edge.share(), 1 - edge.share()) * length_of(edge.from, edge.to);
      if (from_end < tolerance_) continue;
      for (const uint32_t next : ground_.triangles_along(edge.from, edge.to)) {
        if (can_cut(next) && crossed_.insert(next).second) again.push_back(next);
      }
    }
    for (const auto& [triangle, corners] : too_coarse) {
      if (ground_.corners(triangle) == corners) halve_triangle(triangle, again);
    }
    tidy(again);
    return again;
  }

  // ---- Cutting

  [[nodiscard]] bool can_slide(uint32_t vertex, DVec2 to) const {
    std::map<uint32_t, int> spokes;
    for (const uint32_t triangle : ground_.triangles_around({&vertex, 1})) {
      if (!zone_.cuts(ground_.code(triangle))) return false;
      Corners corners = ground_.corners(triangle);
      std::ranges::rotate(corners, std::ranges::find(corners, vertex));
      ++spokes[corners[1]];
      --spokes[corners[2]];
      const DVec2 b = ground_.place(corners[1]);
      const DVec2 c = ground_.place(corners[2]);
      const double before = quality_of(ground_.place(vertex), b, c);
      if (before <= 0 || quality_of(to, b, c) < std::min(least_quality, 0.8 * before)) return false;
    }
    // A fan that does not close is on the outline, or on a seam.
    return std::ranges::all_of(spokes, [](const auto& spoke) { return spoke.second == 0; });
  }

  // The nearest first.
  void slide_vertices(const std::map<uint64_t, Crossing>& crossings) {
    std::vector<std::tuple<double, uint32_t, uint32_t, double>> slides;  // Distance, vertex, other end and share.
    for (const auto& [key, edge] : crossings) {
      const bool is_first = edge.share() < 0.5;
      const double share = is_first ? edge.share() : 1 - edge.share();
      if (share >= near_end) continue;
      slides.emplace_back(share * length_of(edge.from, edge.to), is_first ? edge.from : edge.to,
                          is_first ? edge.to : edge.from, share);
    }
    std::ranges::sort(slides);
    for (const auto& [distance, vertex, other, share] : slides) {
      if (on_edge_.contains(vertex) || on_edge_.contains(other)) continue;
      const DVec3 to = along(vertex, other, share);
      if (distance > tolerance_ / 4 && can_slide(vertex, to)) {
        ground_.move_vertex(vertex, to);
        for (const uint32_t triangle : ground_.triangles_around({&vertex, 1})) crossed_.insert(triangle);
      } else if (distance > tolerance_ && share > at_end) {
        continue;
      }
      on_edge_.insert(vertex);
    }
  }

  // The longest first, which gives the better diagonal where a face is cut in three.
  void split_edges(const std::map<uint64_t, Crossing>& crossings) {
    std::vector<Crossing> edges;
    for (const auto& [key, edge] : crossings) {
      if (edge.share() > at_end && edge.share() < 1 - at_end) edges.push_back(edge);
    }
    std::ranges::stable_sort(edges, std::greater(),
                             [&](const Crossing& edge) { return length_of(edge.from, edge.to); });
    for (const Crossing& edge : edges) ground_.split_edge(edge.from, edge.to, along(edge.from, edge.to, edge.share()));
  }

  Ground& ground_;
  const Zone& zone_;
  double scale_;                     // The usual edge, or less for a small zone.
  double tolerance_ = 0;             // How far the cut may stray from the zone's edge.
  std::set<uint32_t> crossed_;       // Triangles.
  std::map<uint32_t, bool> inside_;  // By vertex.
  std::set<uint32_t> on_edge_;       // Vertices.
};

}  // namespace

void cut_along_edge(Ground& ground, const Zone& zone) { Cutter(ground, zone).run(); }

}  // namespace orogen::mb
