#include "games/mb/ground.h"

#include <mutex>
#include <numeric>

namespace orogen::mb {
namespace {

constexpr double file_precision = 1e-6;

bool has_corner(const Corners& corners, uint32_t vertex) { return std::ranges::count(corners, vertex) > 0; }

}  // namespace

// What finds the original triangles. Reading a map's figures does not need it.
struct Finder {
  FootprintIndex index;  // Of the triangles, and after them of the loose vertices.
  Numbers loose;         // Vertices of no face.
  Numbers fan_starts;    // For each vertex and one more, in `fans`.
  Numbers fans;          // The triangles around each vertex.
};

void tidy(Numbers& numbers) {
  std::ranges::sort(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
}

struct Ground::Base {
  [[nodiscard]] const Finder& finder() const {
    std::call_once(finder_made_, [&] { make_finder(); });
    return finder_;
  }

  [[nodiscard]] double usual_edge() const {
    std::call_once(edge_measured_, [&] {
      std::vector<double> areas(first.triangle_count());
      for (uint32_t i = 0; i < areas.size(); ++i) areas[i] = std::abs(first.area(i));
      const auto middle = areas.begin() + static_cast<ptrdiff_t>(areas.size() / 2);
      std::ranges::nth_element(areas, middle);
      // Where most faces are slivers, the rest would else be cut to their size. No mesh spans its plan with less.
      const double least = std::max(plan.size().x, plan.size().y) / (2 * static_cast<double>(areas.size()));
      usual_edge_ = std::max({std::sqrt(2 * *middle), least, 100 * file_precision});
    });
    return usual_edge_;
  }

  Ground first;  // Without a base of its own.
  Extent plan;
  // The faces of more than three corners, each with its first triangle.
  std::vector<std::pair<uint32_t, Numbers>> polygons;

 private:
  void make_finder() const {
    std::vector<Footprint> footprints(first.triangle_count());
    Numbers& starts = finder_.fan_starts;
    starts.resize(first.vertex_count() + 1);
    for (uint32_t i = 0; i < first.triangle_count(); ++i) {
      for (const uint32_t corner : first.corners(i)) {
        footprints[i].add(first.place(corner), file_precision);
        ++starts[corner];
      }
    }
    for (uint32_t vertex = 0; vertex < first.vertex_count(); ++vertex) {
      if (starts[vertex] > 0) continue;
      finder_.loose.push_back(vertex);
      footprints.emplace_back().add(first.place(vertex));
    }
    // Each count becomes where its fan ends, and then, as that is filled backwards, where it starts.
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    finder_.fans.resize(starts.back());
    for (uint32_t i = first.triangle_count(); i-- > 0;) {
      for (const uint32_t corner : first.corners(i)) finder_.fans[--starts[corner]] = i;
    }
    finder_.index = FootprintIndex(footprints);
  }

  mutable std::once_flag finder_made_;
  mutable Finder finder_;
  mutable std::once_flag edge_measured_;
  mutable double usual_edge_ = 1;
};

Ground::Ground(const WorldMesh& mesh) {
  auto base = std::make_shared<Base>();
  std::vector<DVec2> places;
  std::vector<double> heights;
  places.reserve(mesh.vertices.size());
  heights.reserve(mesh.vertices.size());
  for (const DVec3& vertex : mesh.vertices) {
    base->plan.add(places.emplace_back(vertex));
    heights.push_back(vertex.z);
  }
  const std::vector<Triangle> triangles = mesh.triangles();
  std::vector<Shape> shapes(triangles.size());
  std::vector<int32_t> codes(triangles.size());
  for (uint32_t i = 0; i < triangles.size(); ++i) {
    shapes[i] = {triangles[i].corners, i};
    codes[i] = triangles[i].code;
  }
  uint32_t first_triangle = 0;
  for (const Face& face : mesh.faces) {
    const std::span<const uint32_t> polygon = mesh.corners_of(face);
    if (face.count > 3) base->polygons.emplace_back(first_triangle, Numbers(polygon.begin(), polygon.end()));
    first_triangle += face.count - 2;
  }
  places_ = decltype(places_)(std::move(places));
  heights_ = decltype(heights_)(std::move(heights));
  shapes_ = decltype(shapes_)(std::move(shapes));
  codes_ = decltype(codes_)(std::move(codes));
  base->first = *this;
  base_ = std::move(base);
}

std::array<DVec3, 3> Ground::points(uint32_t triangle) const {
  const auto [a, b, c] = corners(triangle);
  return {vertex(a), vertex(b), vertex(c)};
}

DVec3 Ground::middle(uint32_t triangle) const {
  const auto [a, b, c] = points(triangle);
  return (a + b + c) / 3.0;
}

Extent Ground::extent(uint32_t triangle) const {
  Extent hull;
  for (const uint32_t corner : corners(triangle)) hull.add(place(corner));
  return hull;
}

double Ground::area(uint32_t triangle) const {
  const auto [a, b, c] = corners(triangle);
  return cross_2d(place(b) - place(a), place(c) - place(a)) / 2;
}

const Extent& Ground::plan() const { return base_->plan; }

double Ground::usual_edge() const { return base_->usual_edge(); }

Bounds Ground::bounds() const {
  Bounds all{{plan().low.x, plan().low.y, height(0)}, {plan().high.x, plan().high.y, height(0)}};
  for (uint32_t i = 1; i < vertex_count(); ++i) {
    all.min[2] = std::min(all.min[2], height(i));
    all.max[2] = std::max(all.max[2], height(i));
  }
  return all;
}

WorldMesh Ground::whole() const {
  WorldMesh mesh;
  mesh.vertices.resize(vertex_count());
  for (uint32_t i = 0; i < vertex_count(); ++i) mesh.vertices[i] = vertex(i);
  mesh.faces.reserve(triangle_count());
  mesh.corners.reserve(size_t{3} * triangle_count());
  Numbers left_over;  // Of polygons that fell apart. They come last, so that every other face keeps its number.
  auto polygon = base_->polygons.begin();
  for (uint32_t i = 0; i < triangle_count(); ++i) {
    if (polygon == base_->polygons.end() || polygon->first != i) {
      mesh.add_face(code(i), corners(i));
      continue;
    }
    Numbers parts(polygon->second.size() - 2);
    std::iota(parts.begin(), parts.end(), i);
    const auto is_as_it_was = [&](uint32_t part) { return code(part) == code(i) && !shapes_[part].refiled; };
    if (std::ranges::all_of(parts, is_as_it_was)) {
      mesh.add_face(code(i), polygon->second);
    } else {
      mesh.add_face(code(i), corners(i));
      left_over.insert(left_over.end(), parts.begin() + 1, parts.end());
    }
    i = parts.back();
    ++polygon;
  }
  for (const uint32_t triangle : left_over) mesh.add_face(code(triangle), corners(triangle));
  return mesh;
}

std::vector<Triangle> Ground::triangles() const {
  std::vector<Triangle> all(triangle_count());
  for (uint32_t i = 0; i < all.size(); ++i) all[i] = {corners(i), code(i)};
  return all;
}

std::array<glm::ivec2, 2> Ground::squares_under(const Extent& extent) const {
  constexpr int most_squares = 512;  // A side.
  const double side = std::max({2 * usual_edge(), plan().size().x / most_squares, plan().size().y / most_squares});
  const auto square_at = [&](DVec2 point) {
    const DVec2 at = (point - plan().low) / side;
    return glm::ivec2(floor_within(at.x, 0, most_squares), floor_within(at.y, 0, most_squares));
  };
  const Extent reached = extent.grown(file_precision).within(plan());
  return {square_at(reached.low), square_at(reached.high)};
}

// A triangle comes once for each of its squares.
template <class Visit>
void Ground::for_each_refiled(const Extent& extent, const Visit& visit) const {
  if (!has_refiled_) return;
  const auto [first, last] = squares_under(extent);
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      if (const Numbers* filed = refiled_.find(square_key({x, y}))) std::ranges::for_each(*filed, std::cref(visit));
    }
  }
}

void Ground::file(uint32_t triangle) {
  has_refiled_ = true;
  shapes_.edit(triangle).refiled = true;
  const auto [first, last] = squares_under(extent(triangle));
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) refiled_.edit(square_key({x, y})).push_back(triangle);
  }
}

void Ground::unfile(uint32_t triangle) {
  if (!shapes_[triangle].refiled) return;
  const auto [first, last] = squares_under(extent(triangle));
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) std::erase(refiled_.edit(square_key({x, y})), triangle);
  }
}

std::optional<GroundHit> Ground::on(uint32_t triangle, DVec2 point) const {
  const std::optional<TriangleHit> hit = hit_from_above(points(triangle), point, file_precision);
  return hit ? std::optional(GroundHit{triangle, code(triangle), hit->height}) : std::nullopt;
}

std::optional<GroundHit> Ground::at(DVec2 point, double ceiling) const {
  std::optional<GroundHit> best;
  const auto consider = [&](uint32_t triangle) {
    const std::optional<GroundHit> hit = on(triangle, point);
    if (!hit || hit->height > ceiling) return;
    // On an edge the earlier face wins, so that the answer does not hang on rounding.
    const bool level = best && std::abs(hit->height - best->height) < 10 * file_precision;
    if (!best || (level ? triangle < best->triangle : hit->height > best->height)) best = hit;
  };
  const size_t originals = codes_.first().size();
  base_->finder().index.for_each_at(point, [&](uint32_t number) {
    if (number < originals && !shapes_[number].refiled) consider(number);
  });
  for_each_refiled({point, point}, consider);
  return best;
}

Numbers Ground::triangles_in(const Extents& extents) const {
  Numbers found;
  const size_t originals = codes_.first().size();
  for (const Extent& wanted : extents) {
    const Extent reach = wanted.grown(file_precision);
    const auto consider = [&](uint32_t triangle) {
      if (extent(triangle).overlaps(reach)) found.push_back(triangle);
    };
    base_->finder().index.for_each_within({reach.low, reach.high}, [&](uint32_t number) {
      if (number < originals && !shapes_[number].refiled) consider(number);
    });
    for_each_refiled(reach, consider);
  }
  tidy(found);
  return found;
}

Numbers Ground::vertices_in(const Extents& extents) const {
  Numbers found;
  const auto covers_all = [&](const Extent& one) { return one.within(plan()) == plan(); };
  if (std::ranges::any_of(extents, covers_all)) {
    found.resize(vertex_count());
    std::iota(found.begin(), found.end(), 0);
    return found;
  }
  const Finder& finder = base_->finder();
  const size_t originals = codes_.first().size();
  for (const Extent& wanted : extents) {
    const Extent reach = wanted.grown(file_precision);
    const auto consider = [&](uint32_t vertex) {
      if (reach.contains(place(vertex))) found.push_back(vertex);
    };
    const auto consider_corners = [&](uint32_t triangle) { std::ranges::for_each(corners(triangle), consider); };
    finder.index.for_each_within({reach.low, reach.high}, [&](uint32_t number) {
      number < originals ? consider_corners(number) : consider(finder.loose[number - originals]);
    });
    for_each_refiled(reach, consider_corners);
  }
  tidy(found);
  return found;
}

void Ground::triangles_around(uint32_t vertex, Numbers& found) const {
  found.clear();
  if (vertex < places_.first().size()) {
    const Finder& finder = base_->finder();
    for (uint32_t i = finder.fan_starts[vertex]; i < finder.fan_starts[vertex + 1]; ++i) {
      if (!shapes_[finder.fans[i]].refiled) found.push_back(finder.fans[i]);
    }
  }
  for_each_refiled({place(vertex), place(vertex)}, [&](uint32_t triangle) {
    if (has_corner(corners(triangle), vertex)) found.push_back(triangle);
  });
  tidy(found);
}

Numbers Ground::triangles_around(std::span<const uint32_t> vertices) const {
  Numbers all;
  Numbers fan;
  for (const uint32_t vertex : vertices) {
    if (vertex >= vertex_count()) continue;
    triangles_around(vertex, fan);
    all.insert(all.end(), fan.begin(), fan.end());
  }
  tidy(all);
  return all;
}

Numbers Ground::triangles_along(uint32_t from, uint32_t to) const {
  Numbers found;
  triangles_around(from, found);
  std::erase_if(found, [&](uint32_t triangle) { return !has_corner(corners(triangle), to); });
  return found;
}

Numbers Ground::corners_of(std::span<const uint32_t> triangles) const {
  Numbers found;
  found.reserve(3 * triangles.size());
  for (const uint32_t triangle : triangles) {
    if (triangle < triangle_count()) std::ranges::copy(corners(triangle), std::back_inserter(found));
  }
  tidy(found);
  return found;
}

void Ground::set_height(uint32_t vertex, double height) {
  if (heights_[vertex] != height) heights_.edit(vertex) = height;
}

void Ground::set_code(uint32_t triangle, int32_t code) {
  if (codes_[triangle] != code) codes_.edit(triangle) = code;
}

uint32_t Ground::split_edge(uint32_t from, uint32_t to, const DVec3& at) {
  const Numbers along = triangles_along(from, to);
  const uint32_t added = places_.add(at);
  heights_.add(at.z);
  for (const uint32_t triangle : along) {
    unfile(triangle);
    Shape other_half = shapes_[triangle];
    std::ranges::replace(other_half.corners, from, added);
    std::ranges::replace(shapes_.edit(triangle).corners, to, added);
    codes_.add(code(triangle));
    file(shapes_.add(other_half));
    file(triangle);
  }
  return added;
}

void Ground::flip_edge(uint32_t from, uint32_t to) {
  const Numbers pair = triangles_along(from, to);
  const auto tip_of = [&](uint32_t triangle) {
    const auto [a, b, c] = corners(triangle);
    return a ^ b ^ c ^ from ^ to;
  };
  const std::array tips{tip_of(pair.at(0)), tip_of(pair.at(1))};
  for (const uint32_t triangle : pair) unfile(triangle);
  std::ranges::replace(shapes_.edit(pair[0]).corners, to, tips[1]);
  std::ranges::replace(shapes_.edit(pair[1]).corners, from, tips[0]);
  for (const uint32_t triangle : pair) file(triangle);
}

void Ground::move_vertex(uint32_t vertex, const DVec3& to) {
  Numbers fan;
  triangles_around(vertex, fan);
  for (const uint32_t triangle : fan) unfile(triangle);
  places_.edit(vertex) = to;
  set_height(vertex, to.z);
  for (const uint32_t triangle : fan) file(triangle);
}

Ground Ground::original() const {
  Ground first = base_->first;
  first.base_ = base_;
  return first;
}

Ground::Difference Ground::difference(const Ground& other) const {
  Difference found;
  Numbers moved;
  const auto into = [](Numbers& numbers) { return [&numbers](uint32_t number) { numbers.push_back(number); }; };
  heights_.for_each_difference(other.heights_, into(found.heights));
  codes_.for_each_difference(other.codes_, into(found.codes));
  shapes_.for_each_difference(other.shapes_, into(found.shapes));
  places_.for_each_difference(other.places_, into(moved));
  std::ranges::copy(triangles_around(moved), std::back_inserter(found.shapes));
  tidy(found.shapes);
  return found;
}

}  // namespace orogen::mb
