// Editors renumber, and so do two sides that each add vertices. So a triangle is known here by where its corners lie.
#include <map>
#include <set>

#include "core/disjoint_sets.h"
#include "games/mb/edit/sites.h"
#include "games/mb/edit/versions.h"

namespace orogen::mb {
namespace {

using PlanPoint = std::pair<double, double>;
using Outline = std::array<PlanPoint, 3>;

PlanPoint plan_point(const Ground& ground, uint32_t vertex) {
  return {six_decimals(ground.place(vertex).x), six_decimals(ground.place(vertex).y)};
}

Outline outline_of(const Ground& ground, uint32_t triangle) {
  const auto [a, b, c] = ground.corners(triangle);
  Outline outline{plan_point(ground, a), plan_point(ground, b), plan_point(ground, c)};
  std::ranges::sort(outline);
  return outline;
}

std::multimap<Outline, uint32_t> outlines_of(const Ground& ground) {
  std::multimap<Outline, uint32_t> outlines;
  for (uint32_t i = 0; i < ground.triangle_count(); ++i) outlines.emplace(outline_of(ground, i), i);
  return outlines;
}

bool is_same_mesh(const Ground& a, const Ground& b, bool with_layers) {
  if (a.vertex_count() != b.vertex_count() || a.triangle_count() != b.triangle_count()) return false;
  for (uint32_t i = 0; i < a.vertex_count(); ++i) {
    if (a.place(i) != b.place(i) || (with_layers && a.height(i) != b.height(i))) return false;
  }
  for (uint32_t i = 0; i < a.triangle_count(); ++i) {
    if (a.corners(i) != b.corners(i) || (with_layers && a.code(i) != b.code(i))) return false;
  }
  return true;
}

// A connected piece of the mesh that one side made anew.
struct Recut {
  std::vector<Outline> removed;
  std::vector<std::pair<Outline, uint32_t>> added;  // With their numbers on that side.
  Extent extent;
};

std::vector<Recut> recuts_of(const Ground& base, const Ground& theirs) {
  const std::multimap<Outline, uint32_t> before = outlines_of(base);
  const std::multimap<Outline, uint32_t> after = outlines_of(theirs);
  std::vector<std::pair<Outline, std::optional<uint32_t>>> changes;
  for (const auto& [outline, triangle] : before) {
    if (!after.contains(outline)) changes.emplace_back(outline, std::nullopt);
  }
  for (const auto& [outline, triangle] : after) {
    if (!before.contains(outline)) changes.emplace_back(outline, triangle);
  }
  DisjointSets pieces(changes.size());
  std::map<PlanPoint, size_t> first_at;
  for (size_t i = 0; i < changes.size(); ++i) {
    for (const PlanPoint& corner : changes[i].first) pieces.join(i, first_at.try_emplace(corner, i).first->second);
  }
  std::vector<Recut> recuts;
  std::map<size_t, size_t> numbers;
  for (size_t i = 0; i < changes.size(); ++i) {
    const auto [entry, is_new] = numbers.try_emplace(pieces.first_of(i), recuts.size());
    Recut& recut = is_new ? recuts.emplace_back() : recuts[entry->second];
    const auto& [outline, triangle] = changes[i];
    if (triangle) {
      recut.added.emplace_back(outline, *triangle);
    } else {
      recut.removed.push_back(outline);
    }
    for (const auto& [x, y] : outline) recut.extent.add(DVec2(x, y));
  }
  return recuts;
}

class FaceMerger {
 public:
  FaceMerger(const Ground& base, const Ground& ours, const Ground& theirs)
      : base_(base), ours_(ours), theirs_(theirs), outlines_(outlines_of(ours)), triangles_(ours.triangles()) {
    for (uint32_t i = 0; i < ours.vertex_count(); ++i) {
      vertices_.push_back(ours.vertex(i));
      vertex_at_.emplace(plan_point(ours, i), i);
    }
  }

  // False if our side has cut the same faces in another way.
  bool take(const Recut& recut) {
    const auto we_have = [&](const Outline& outline) { return outlines_.contains(outline); };
    if (std::ranges::none_of(recut.removed, we_have) &&
        std::ranges::all_of(recut.added, we_have, &std::pair<Outline, uint32_t>::first))
      return true;
    if (!std::ranges::all_of(recut.removed, we_have)) return false;

    Numbers removed;
    for (const Outline& outline : recut.removed) {
      const auto [first, end] = outlines_.equal_range(outline);
      for (auto entry = first; entry != end; ++entry) removed.push_back(entry->second);
    }
    tidy(removed);
    free_triangles_.insert(removed.begin(), removed.end());
    free_vertices_of(removed, recut);
    for (const auto& [outline, triangle] : recut.added) add_triangle(triangle);
    return true;
  }

  [[nodiscard]] WorldMesh finish() {
    // The last faces fill what gaps are left, so that the others keep their lines.
    for (auto gap = free_triangles_.rbegin(); gap != free_triangles_.rend(); ++gap) {
      triangles_[*gap] = triangles_.back();
      triangles_.pop_back();
    }
    WorldMesh mesh{std::move(vertices_)};
    for (const Triangle& triangle : triangles_) mesh.add_face(triangle.code, triangle.corners);
    return mesh;
  }

 private:
  static uint32_t take_first(std::set<uint32_t>& numbers) { return numbers.extract(numbers.begin()).value(); }

  // Those that slid away on their side leave their numbers to the new ones.
  void free_vertices_of(const Numbers& removed, const Recut& recut) {
    std::set<PlanPoint> kept;
    for (const auto& [outline, triangle] : recut.added) kept.insert(outline.begin(), outline.end());
    for (const uint32_t vertex : ours_.corners_of(removed)) {
      if (kept.contains(plan_point(ours_, vertex))) continue;
      if (!std::ranges::includes(removed, ours_.triangles_around({&vertex, 1}))) continue;
      vertex_at_.erase(plan_point(ours_, vertex));
      free_vertices_.insert(vertex);
    }
  }

  uint32_t vertex_for(uint32_t their_vertex) {
    const auto [entry, is_new] = vertex_at_.try_emplace(plan_point(theirs_, their_vertex));
    if (!is_new) return entry->second;
    DVec3 vertex = theirs_.vertex(their_vertex);
    const std::optional<GroundHit> was = base_.at(vertex);
    const std::optional<GroundHit> is = ours_.at(vertex);
    if (was && is && std::abs(is->height - was->height) > height_precision) vertex.z = six_decimals(is->height);
    entry->second = free_vertices_.empty() ? static_cast<uint32_t>(vertices_.size()) : take_first(free_vertices_);
    vertices_.resize(std::max<size_t>(vertices_.size(), entry->second + 1));
    vertices_[entry->second] = vertex;
    return entry->second;
  }

  void add_triangle(uint32_t their_triangle) {
    const auto [a, b, c] = theirs_.corners(their_triangle);
    Triangle triangle{{vertex_for(a), vertex_for(b), vertex_for(c)}, theirs_.code(their_triangle)};
    const std::optional<GroundHit> was = base_.at(theirs_.middle(their_triangle));
    const std::optional<GroundHit> is = ours_.at(theirs_.middle(their_triangle));
    if (was && is && is->code != was->code) triangle.code = is->code;
    if (free_triangles_.empty()) {
      triangles_.push_back(triangle);
    } else {
      triangles_[take_first(free_triangles_)] = triangle;
    }
  }

  const Ground& base_;
  const Ground& ours_;
  const Ground& theirs_;
  std::multimap<Outline, uint32_t> outlines_;  // Ours.
  std::map<PlanPoint, uint32_t> vertex_at_;
  std::vector<DVec3> vertices_;
  std::vector<Triangle> triangles_;
  std::set<uint32_t> free_vertices_;
  std::set<uint32_t> free_triangles_;
};

}  // namespace

Ground merged_faces(const Ground& base, const Ground& ours, const Ground& theirs, Extents& clashes) {
  if (is_same_mesh(base, ours, true)) return theirs;
  if (is_same_mesh(base, theirs, false)) return ours;
  FaceMerger merger(base, ours, theirs);
  for (const Recut& recut : recuts_of(base, theirs)) {
    if (!merger.take(recut)) clashes.push_back(recut.extent);
  }
  const WorldMesh mesh = merger.finish();
  return mesh.faces.empty() ? ours : Ground(mesh);
}

}  // namespace orogen::mb
