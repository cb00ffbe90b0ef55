// The mesh as triangles that can be found by place and changed. Its versions share all that they have in common.
#pragma once

#include <optional>

#include "field/extent.h"
#include "games/mb/mesh.h"
#include "games/mb/shared_array.h"
#include "terrain/footprints.h"

namespace orogen::mb {

using Corners = std::array<uint32_t, 3>;
// Of vertices or triangles.
using Numbers = std::vector<uint32_t>;

// Sorts, and drops repeats.
void tidy(Numbers& numbers);

struct GroundHit {
  uint32_t triangle = 0;
  int32_t code = 0;
  double height = 0;
};

// Places are in the game's units. Vertices and triangles keep their numbers for good, and new ones come last. A copy
// costs nothing, and a change costs nothing for the size of the mesh. Threads are as for SharedTable.
class Ground {
 public:
  // It must have a face.
  explicit Ground(const WorldMesh& mesh);

  // ---- Reading

  [[nodiscard]] uint32_t vertex_count() const { return heights_.size(); }
  [[nodiscard]] uint32_t triangle_count() const { return codes_.size(); }
  [[nodiscard]] DVec2 place(uint32_t vertex) const { return places_[vertex]; }
  [[nodiscard]] double height(uint32_t vertex) const { return heights_[vertex]; }
  [[nodiscard]] DVec3 vertex(uint32_t number) const { return {place(number), height(number)}; }
  [[nodiscard]] Corners corners(uint32_t triangle) const { return shapes_[triangle].corners; }
  [[nodiscard]] int32_t code(uint32_t triangle) const { return codes_[triangle]; }
  [[nodiscard]] std::array<DVec3, 3> points(uint32_t triangle) const;
  [[nodiscard]] DVec3 middle(uint32_t triangle) const;
  [[nodiscard]] Extent extent(uint32_t triangle) const;
  // Seen from above; negative for one that runs clockwise.
  [[nodiscard]] double area(uint32_t triangle) const;
  // The triangle of original() that it is, or was cut from.
  [[nodiscard]] uint32_t root(uint32_t triangle) const { return shapes_[triangle].root; }

  // The plan of the whole mesh, which no change moves.
  [[nodiscard]] const Extent& plan() const;
  // Half of the original triangles are smaller than this across.
  [[nodiscard]] double usual_edge() const;
  // These cost the whole mesh. A polygon that no change has cut up stays one face.
  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] WorldMesh whole() const;
  [[nodiscard]] std::vector<Triangle> triangles() const;

  // ---- Finding. Lists are by rising number.

  // The highest that is not above `ceiling`; faces may overlap. A point on the outline is on the map.
  [[nodiscard]] std::optional<GroundHit> at(DVec2 point, double ceiling = INFINITY) const;
  [[nodiscard]] std::optional<GroundHit> on(uint32_t triangle, DVec2 point) const;
  // Those whose extents touch any of these.
  [[nodiscard]] Numbers triangles_in(const Extents& extents) const;
  [[nodiscard]] Numbers vertices_in(const Extents& extents) const;
  // Those with this corner. `found` is overwritten.
  void triangles_around(uint32_t vertex, Numbers& found) const;
  [[nodiscard]] Numbers triangles_around(std::span<const uint32_t> vertices) const;
  [[nodiscard]] Numbers triangles_along(uint32_t from, uint32_t to) const;
  [[nodiscard]] Numbers corners_of(std::span<const uint32_t> triangles) const;

  // ---- Changing

  void set_height(uint32_t vertex, double height);
  void set_code(uint32_t triangle, int32_t code);
  // Cuts every triangle along an edge in two, at a new vertex, whose number it returns.
  uint32_t split_edge(uint32_t from, uint32_t to, const DVec3& at);
  // Gives the two triangles along an edge their other diagonal. Neither may touch the outline with an edge.
  void flip_edge(uint32_t from, uint32_t to);
  // Not for a vertex of the outline.
  void move_vertex(uint32_t vertex, const DVec3& to);

  // ---- Versions

  // As it was before any change.
  [[nodiscard]] Ground original() const;
  [[nodiscard]] bool is_version_of(const Ground& other) const { return base_ == other.base_; }

  // Some of the triangles may be in only one of the two.
  struct Difference {
    Numbers heights;  // Vertices.
    Numbers codes;    // Triangles.
    Numbers shapes;   // Triangles that differ as seen from above.
  };
  // From another version. It costs what differs.
  [[nodiscard]] Difference difference(const Ground& other) const;

 private:
  struct Base;
  struct Shape {
    Corners corners{};
    uint32_t root = 0;
    bool refiled = false;  // It is found through `refiled_`, and no longer through the base's index.

    bool operator==(const Shape& other) const { return corners == other.corners && root == other.root; }
  };

  Ground() = default;
  [[nodiscard]] std::array<glm::ivec2, 2> squares_under(const Extent& extent) const;
  template <class Visit>
  void for_each_refiled(const Extent& extent, const Visit& visit) const;
  void file(uint32_t triangle);
  void unfile(uint32_t triangle);

  std::shared_ptr<const Base> base_;
  SharedArray<DVec2, 8> places_;
  SharedArray<double, 16> heights_;
  SharedArray<Shape, 8> shapes_;
  SharedArray<int32_t, 32> codes_;
  SharedTable<Numbers> refiled_;  // By the squares of the plan that they touch.
  bool has_refiled_ = false;
};

}  // namespace orogen::mb
