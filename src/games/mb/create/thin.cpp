#include "games/mb/create/thin.h"

#include <queue>

#include "core/fail.h"
#include "games/mb/codes.h"

namespace orogen::mb {
namespace {

// The error in height that is as bad as moving a border sideways by one unit.
constexpr double paint_weight = 0.1;
constexpr double barrier_weight = 0.25;  // Coasts, banks, fords and the feet of mountains.

bool is_barrier_between(int32_t a, int32_t b) {
  return blocks_parties(a) != blocks_parties(b) || is_wet(a) != is_wet(b);
}

// Collapses a vertex into a neighbour, the cheapest first. Each face remembers the dropped vertices that lie over it,
// so a cost is the true error against the fine mesh.
class Thinner {
 public:
  explicit Thinner(const WorldMesh& mesh)
      : points_(mesh.vertices), faces_(mesh.triangles()), dropped_(faces_.size()), knots_(points_.size()) {
    for (uint32_t face = 0; face < faces_.size(); ++face) {
      for (const uint32_t corner : faces_[face].corners) knots_[corner].faces.push_back(face);
    }
    is_gone_.resize(faces_.size());
    face_count_ = faces_.size();
  }

  WorldMesh run(size_t max_faces, Report& report) {
    for (uint32_t vertex = 0; vertex < knots_.size(); ++vertex) enqueue(vertex, best_collapse(vertex).cost);
    for (size_t turn = 0; face_count_ > max_faces; ++turn) {
      if (queue_.empty())
        fail(ErrorCode::limit, "the mesh cannot be thinned to {} faces; it needs {}", max_faces, face_count_);
      if (turn % 4096 == 0)
        report.progress("Thinning the mesh", 1 - static_cast<double>(face_count_) / static_cast<double>(faces_.size()));
      const auto [queued_cost, vertex] = queue_.top();
      queue_.pop();
      if (queued_cost != knots_[vertex].queued_cost) continue;
      knots_[vertex].queued_cost = INFINITY;
      const Collapse best = best_collapse(vertex);
      if (best.cost > queued_cost) {
        enqueue(vertex, best.cost);
      } else {
        collapse(vertex, best);
      }
    }
    return what_is_left();
  }

 private:
  struct Knot {
    std::vector<uint32_t> faces;
    double queued_cost = INFINITY;
    double drift = 0;  // How far its borders have moved already.
  };
  // A face around a vertex, by its far edge.
  struct Wedge {
    uint32_t from;
    uint32_t to;
    uint32_t face;
  };
  struct Collapse {
    double cost = INFINITY;
    uint32_t into = 0;
    double drift = 0;
  };
  // The far ends of the edges of a vertex along which the code changes, or the mesh ends.
  struct Borders {
    std::vector<uint32_t> ends;
    int outline_edges = 0;
    bool has_barrier = false;
  };

  void enqueue(uint32_t vertex, double cost) {
    if (cost >= knots_[vertex].queued_cost) return;
    knots_[vertex].queued_cost = cost;
    queue_.emplace(cost, vertex);
  }

  [[nodiscard]] DVec2 plan(uint32_t vertex) const { return points_[vertex]; }

  void look_around(uint32_t vertex) {
    star_.clear();
    over_star_.assign(1, vertex);
    for (const uint32_t face : knots_[vertex].faces) {
      const auto& corners = faces_[face].corners;
      const size_t own = std::ranges::find(corners, vertex) - corners.begin();
      star_.push_back({corners[(own + 1) % 3], corners[(own + 2) % 3], face});
      over_star_.insert(over_star_.end(), dropped_[face].begin(), dropped_[face].end());
    }
  }

  [[nodiscard]] Borders borders_of_star() const {
    Borders borders;
    for (const Wedge& wedge : star_) {
      const auto next = std::ranges::find(star_, wedge.to, &Wedge::from);
      if (next == star_.end()) {
        borders.ends.push_back(wedge.to);
        ++borders.outline_edges;
      } else if (faces_[next->face].code != faces_[wedge.face].code) {
        borders.ends.push_back(wedge.to);
        borders.has_barrier |= is_barrier_between(faces_[next->face].code, faces_[wedge.face].code);
      }
      if (std::ranges::find(star_, wedge.from, &Wedge::to) != star_.end()) continue;
      borders.ends.push_back(wedge.from);
      ++borders.outline_edges;
    }
    return borders;
  }

  // 0.87 for an equilateral triangle, near 0 for a sliver, and negative for one that is turned over.
  [[nodiscard]] double plumpness(uint32_t a, uint32_t b, uint32_t c) const {
    const std::array sides{plan(b) - plan(a), plan(c) - plan(b), plan(a) - plan(c)};
    double longest = 1e-18;
    for (const DVec2 side : sides) longest = std::max(longest, glm::dot(side, side));
    return cross_2d(sides[0], sides[1]) / longest;
  }

  // The faces that are left of the star once its vertex is at `into`. False if one would be a sliver or turned over.
  bool make_fan(uint32_t vertex, uint32_t into) {
    constexpr double thinnest = 0.04;
    fan_.clear();
    for (const Wedge& wedge : star_) {
      const double before = plumpness(vertex, wedge.from, wedge.to);
      if (before <= 0) return false;
      if (wedge.from == into || wedge.to == into) continue;
      if (plumpness(into, wedge.from, wedge.to) < std::clamp(before, 1e-4, thinnest)) return false;
      fan_.push_back(wedge);
    }
    return !fan_.empty();
  }

  // Open water has no error of height, but long, thin faces there show as streaks, and mislead a search for a way.
  [[nodiscard]] double streakiness_of_fan(uint32_t into) const {
    double worst = 0;
    for (const Wedge& wedge : fan_) {
      if (!is_sea(faces_[wedge.face].code)) continue;
      const double length =
          std::max(glm::distance(plan(into), plan(wedge.from)), glm::distance(plan(into), plan(wedge.to)));
      worst = std::max(worst, length * (plumpness(into, wedge.from, wedge.to) < 0.2 ? 0.04 : 0.001));
    }
    return worst;
  }

  // The face of the fan that a point lies over, or most nearly so, and the point's height above it.
  [[nodiscard]] std::pair<uint32_t, double> locate(uint32_t into, uint32_t point) const {
    const DVec3 offset = points_[point] - points_[into];
    std::pair<uint32_t, double> found;
    double deepest = -INFINITY;
    for (const Wedge& wedge : fan_) {
      const DVec3 a = points_[wedge.from] - points_[into];
      const DVec3 b = points_[wedge.to] - points_[into];
      const DVec2 shares =
          DVec2(cross_2d(DVec2(offset), DVec2(b)), cross_2d(DVec2(a), DVec2(offset))) / cross_2d(DVec2(a), DVec2(b));
      const double depth = std::min({shares.x, shares.y, 1 - shares.x - shares.y});
      if (depth <= deepest) continue;
      deepest = depth;
      found = {wedge.face, offset.z - shares.x * a.z - shares.y * b.z};
      if (depth >= 0) break;
    }
    return found;
  }

  // What a collapse costs before heights are looked at.
  [[nodiscard]] Collapse sideways(uint32_t vertex, uint32_t into, const Borders& borders) const {
    const double length = glm::distance(plan(vertex), plan(into));
    const double tie_break = 1e-4 * length;  // Level ground thins evenly.
    if (borders.ends.empty()) return {tie_break, into};
    const double weight = borders.has_barrier ? barrier_weight : paint_weight;
    if (borders.ends.size() == 2 && std::ranges::count(borders.ends, into) == 1) {
      const DVec2 start = plan(borders.ends[0]);
      const DVec2 chord = plan(borders.ends[1]) - start;
      const double along = glm::dot(plan(vertex) - start, chord) / std::max(glm::dot(chord, chord), 1e-18);
      const double away = glm::distance(plan(vertex), start + chord * std::clamp(along, 0.0, 1.0));
      if (borders.outline_edges > 0 && away > 1e-5) return {};
      const double drift = std::max(away, knots_[vertex].drift) + std::min(away, knots_[vertex].drift) / 4;
      return {tie_break + weight * drift, into, drift};
    }
    if (borders.outline_edges > 0) return {};
    // This may swallow a patch, which is the last thing to do to one that parties care about.
    return {length * weight * (borders.has_barrier ? 1e4 : 2), into, length};
  }

  Collapse best_collapse(uint32_t vertex) {
    look_around(vertex);
    const Borders borders = borders_of_star();
    Collapse best;
    if (borders.outline_edges > 2) return best;
    const auto consider = [&](uint32_t into) {
      Collapse one = sideways(vertex, into, borders);
      if (one.cost >= best.cost || !make_fan(vertex, into)) return;
      one.cost = std::max(one.cost, streakiness_of_fan(into));
      for (const uint32_t point : over_star_) {
        one.cost = std::max(one.cost, std::abs(locate(into, point).second));
        if (one.cost >= best.cost) return;
      }
      best = one;
    };
    for (const Wedge& wedge : star_) consider(wedge.from);
    if (borders.outline_edges > 0) std::ranges::for_each(borders.ends, consider);
    return best;
  }

  // The star is still that of best_collapse.
  void collapse(uint32_t vertex, const Collapse& how) {
    make_fan(vertex, how.into);
    for (const Wedge& wedge : star_) dropped_[wedge.face].clear();
    for (const uint32_t point : over_star_) dropped_[locate(how.into, point).first].push_back(point);
    for (const Wedge& wedge : star_) {
      if (wedge.from == how.into || wedge.to == how.into) {
        std::erase(knots_[wedge.from].faces, wedge.face);
        std::erase(knots_[wedge.to].faces, wedge.face);
        is_gone_[wedge.face] = true;
        --face_count_;
      } else {
        std::ranges::replace(faces_[wedge.face].corners, vertex, how.into);
        knots_[how.into].faces.push_back(wedge.face);
      }
      // Their true costs are found when their turn comes.
      enqueue(wedge.from, how.cost);
      enqueue(wedge.to, how.cost);
    }
    knots_[how.into].drift = std::max(knots_[how.into].drift, how.drift);
    knots_[vertex] = {};
  }

  [[nodiscard]] WorldMesh what_is_left() const {
    WorldMesh mesh;
    std::vector<uint32_t> numbers(points_.size());
    for (uint32_t vertex = 0; vertex < points_.size(); ++vertex) {
      numbers[vertex] = static_cast<uint32_t>(mesh.vertices.size());
      if (!knots_[vertex].faces.empty()) mesh.vertices.push_back(points_[vertex]);
    }
    for (size_t face = 0; face < faces_.size(); ++face) {
      const auto [a, b, c] = faces_[face].corners;
      if (!is_gone_[face]) mesh.add_face(faces_[face].code, std::array{numbers[a], numbers[b], numbers[c]});
    }
    return mesh;
  }

  using Entry = std::pair<double, uint32_t>;

  const std::vector<DVec3>& points_;
  std::vector<Triangle> faces_;
  std::vector<std::vector<uint32_t>> dropped_;  // By face.
  std::vector<Knot> knots_;                     // By vertex.
  std::vector<bool> is_gone_;
  size_t face_count_ = 0;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
  std::vector<Wedge> star_;
  std::vector<Wedge> fan_;
  std::vector<uint32_t> over_star_;
};

}  // namespace

WorldMesh thinned(const WorldMesh& mesh, size_t max_faces, Report& report) {
  return Thinner(mesh).run(max_faces, report);
}

}  // namespace orogen::mb
