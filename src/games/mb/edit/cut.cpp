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
  bool ends_inside = false;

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
    constexpr int passes = 4;
    constexpr int most_rounds = 40;
    Numbers waiting = ground_.triangles_in(zone_.support);
    // A slide can bring another stretch of the zone's edge into a face, such as the far bank of a brook.
    for (int pass = 0; pass < passes; ++pass) {
      for (int round = 0; round < most_rounds && !waiting.empty(); ++round) waiting = refine(waiting);
      if (crossed_.empty()) break;
      slide_vertices(crossings_of(crossed()));
      split_edges(crossings_of(crossed()));
      waiting = ground_.triangles_around(ground_.corners_of(crossed()));
      crossed_.clear();
      is_first_pass_ = false;
    }
    flip_slivers();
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
    const auto [a, b, c] = ground_.corners(triangle);
    std::array corners{ground_.place(a), ground_.place(b), ground_.place(c)};
    const auto add = [&](DVec2 point) {
      samples.add(point);
      samples.sites.push_back(triangle_site(triangle));
    };
    add(ground_.middle(triangle));
    // The triangle shrunk about the middle of its inner circle, so that each edge moves in by the tolerance.
    const DVec3 sides(glm::distance(corners[1], corners[2]), glm::distance(corners[2], corners[0]),
                      glm::distance(corners[0], corners[1]));
    const double girth = sides.x + sides.y + sides.z;
    const DVec2 centre = (corners[0] * sides.x + corners[1] * sides.y + corners[2] * sides.z) / girth;
    const double least_shrink = is_first_pass_ ? 0.5 : 0;  // What the cut made thin is near enough as it is.
    const double shrink = std::max(1 - tolerance_ * girth / (2 * std::abs(ground_.area(triangle))), least_shrink);
    for (DVec2& corner : corners) corner = glm::mix(centre, corner, shrink);
    const auto inner_point = [&](DVec2 shares) {
      return corners[0] + (corners[1] - corners[0]) * shares.x + (corners[2] - corners[0]) * shares.y;
    };
    const int rows = girth > 2 * scale_ ? 4 : 2;
    for (int row = 0; row <= rows; ++row) {
      for (int column = 0; column + row <= rows; ++column)
        add(inner_point(DVec2(column, row) / static_cast<double>(rows)));
    }
    if (girth < 5 * scale_) return;

    // A large one gets a grid as well, where the zone can reach it.
    const double facing = ground_.area(triangle) < 0 ? -1 : 1;
    const auto add_if_within = [&](DVec2 point) {
      for (int i = 0; i < 3; ++i) {
        if (facing * cross_2d(corners[(i + 1) % 3] - corners[i], point - corners[i]) < 0) return;
      }
      add(point);
    };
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
    constexpr double clear_of_end = 1.5 * at_end;
    learn_sides(triangles);
    std::map<uint64_t, Crossing> found;
    PointList off_edge;
    for (const uint32_t triangle : triangles) {
      const Corners corners = ground_.corners(triangle);
      for (int i = 0; i < 3; ++i) {
        const auto [from, to] = std::minmax(corners[i], corners[(i + 1) % 3]);
        const bool starts_on = on_edge_.contains(from);
        const bool ends_on = on_edge_.contains(to);
        if (starts_on && ends_on && is_first_pass_) continue;  // It is the cut itself.
        found[edge_key(from, to)] = {
            from, to, starts_on ? clear_of_end : 0, ends_on ? 1 - clear_of_end : 1, inside_.at(from), inside_.at(to)};
      }
    }
    for (const auto& [key, edge] : found) {
      if (edge.low > 0) off_edge.add(along(edge.from, edge.to, edge.low));
      if (edge.high < 1) off_edge.add(along(edge.from, edge.to, edge.high));
    }
    const std::vector<bool> inside = zone_.holds(off_edge);
    size_t next = 0;
    for (auto& [key, edge] : found) {
      if (edge.low > 0) edge.starts_inside = inside[next++];
      if (edge.high < 1) edge.ends_inside = inside[next++];
    }
    std::erase_if(found, [](const auto& entry) { return entry.second.starts_inside == entry.second.ends_inside; });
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
    for (int i = 0; i < 3; ++i) {
      if (on_edge_.contains(corners[i])) line.push_back(ground_.place(corners[i]));
      const auto found = crossings.find(edge_key(corners[i], corners[(i + 1) % 3]));
      if (found != crossings.end())
        line.emplace_back(along(found->second.from, found->second.to, found->second.share()));
    }
    if (line.size() != 2 || glm::distance(line[0], line[1]) < tolerance_) {
      const auto agrees = [&](const auto& sample) { return sample.second == samples[0].second; };
      return std::ranges::all_of(samples, agrees);
    }
    // The corner that is farthest from the line tells which side is which.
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
      if (is_vast || (length > scale_ / 5 && !is_simple(triangle, samples, crossings)))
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
    std::set<uint32_t> slid;
    for (const auto& [distance, vertex, other, share] : slides) {
      // Once the other end has slid, the share is of an edge that is no more.
      if (on_edge_.contains(vertex) || slid.contains(other)) continue;
      const DVec3 to = along(vertex, other, share);
      if (distance > tolerance_ / 4 && can_slide(vertex, to)) {
        ground_.move_vertex(vertex, to);
        for (const uint32_t triangle : ground_.triangles_around({&vertex, 1})) crossed_.insert(triangle);
      } else if (distance > tolerance_ && share > at_end) {
        continue;
      }
      on_edge_.insert(vertex);
      slid.insert(vertex);
    }
  }

  // The longest first, which gives the better diagonal where a face is cut in three.
  void split_edges(const std::map<uint64_t, Crossing>& crossings) {
    std::vector<Crossing> edges;
    for (const auto& [key, edge] : crossings) {
      const double share = std::min(edge.share(), 1 - edge.share());
      if (share > at_end && share * length_of(edge.from, edge.to) > tolerance_) edges.push_back(edge);
    }
    std::ranges::stable_sort(edges, std::greater(),
                             [&](const Crossing& edge) { return length_of(edge.from, edge.to); });
    for (const Crossing& edge : edges)
      on_edge_.insert(ground_.split_edge(edge.from, edge.to, along(edge.from, edge.to, edge.share())));
  }

  // ---- Mending

  // Whether the two triangles along an edge would be better with their other diagonal.
  [[nodiscard]] bool gains_by_flip(uint32_t from, uint32_t to) const {
    constexpr double good_enough = 0.55;
    const Numbers pair = ground_.triangles_along(from, to);
    if (pair.size() != 2 || ground_.code(pair[0]) != ground_.code(pair[1])) return false;
    std::array<uint32_t, 2> tips{};  // To the left of the edge, and to its right.
    std::array<bool, 2> found{};
    for (const uint32_t triangle : pair) {
      Corners corners = ground_.corners(triangle);
      for (int i = 0; i < 3; ++i) {
        if (ground_.triangles_along(corners[i], corners[(i + 1) % 3]).size() != 2) return false;
      }
      std::ranges::rotate(corners, std::ranges::find(corners, from));
      const size_t side = corners[1] == to ? 0 : 1;
      tips.at(side) = corners.at(2 - side);
      found.at(side) = true;
    }
    if (!found[0] || !found[1] || !ground_.triangles_along(tips[0], tips[1]).empty()) return false;
    const auto quality = [&](uint32_t a, uint32_t b, uint32_t c) {
      return quality_of(ground_.place(a), ground_.place(b), ground_.place(c));
    };
    const double before = std::min(quality(from, to, tips[0]), quality(to, from, tips[1]));
    const double after = std::min(quality(from, tips[1], tips[0]), quality(to, tips[0], tips[1]));
    if (before <= 0 || before > good_enough || after < 1.05 * before) return false;
    PointList middles;
    for (const uint32_t triangle : pair) {
      middles.add(ground_.middle(triangle));
      middles.sites.push_back(triangle_site(triangle));
    }
    const std::vector<bool> inside = zone_.holds(middles);
    return inside[0] == inside[1];
  }

  // Only edges at new vertices, so that the ridges and valleys of the old mesh stay.
  void flip_slivers() {
    constexpr int sweeps = 3;
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      for (uint32_t vertex = first_new_vertex_; vertex < ground_.vertex_count(); ++vertex) {
        for (const uint32_t next : ground_.corners_of(ground_.triangles_around({&vertex, 1}))) {
          if (next < vertex && gains_by_flip(vertex, next)) ground_.flip_edge(vertex, next);
        }
      }
    }
  }

  Ground& ground_;
  const Zone& zone_;
  double scale_;          // The usual edge, or less for a small zone.
  double tolerance_ = 0;  // How far the cut may stray from the zone's edge.
  bool is_first_pass_ = true;
  uint32_t first_new_vertex_ = ground_.vertex_count();
  std::set<uint32_t> crossed_;       // Triangles.
  std::map<uint32_t, bool> inside_;  // By vertex.
  std::set<uint32_t> on_edge_;       // Vertices.
};

}  // namespace

void cut_along_edge(Ground& ground, const Zone& zone) { Cutter(ground, zone).run(); }

}  // namespace orogen::mb
