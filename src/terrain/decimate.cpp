#include "terrain/decimate.h"

#include <array>
#include <utility>

namespace orogen {
namespace {

// Slides a vertex into a neighbour. Each face remembers the removed vertices over it, so errors never add up unseen.
class Decimator {
 public:
  Decimator(std::span<const Vec3> positions, std::span<const uint32_t> indices)
      : positions_(positions), faces_(indices.size() / 3), vertices_(positions.size()) {
    for (uint32_t face = 0; face < faces_.size(); ++face) {
      for (int i = 0; i < 3; ++i) vertices_[faces_[face].corners[i] = indices[3 * face + i]].faces.push_back(face);
    }
    for (uint32_t vertex = 0; vertex < vertices_.size(); ++vertex) vertices_[vertex].movable = is_inner(vertex);
  }

  // A vertex rests for the round after a neighbour went, which keeps the triangles well shaped.
  bool thin(float limit) {
    bool any = false;
    std::vector<bool> resting(vertices_.size());
    for (uint32_t index = 0; index < vertices_.size(); ++index) {
      Vertex& vertex = vertices_[index];
      if (!vertex.movable || resting[index]) continue;
      if (!vertex.weighed) weigh(index);
      if (vertex.error > limit) continue;
      for (const uint32_t face : vertex.faces) {
        const uint32_t neighbour = corner_after(face, index, 1);
        resting[neighbour] = true;
        vertices_[neighbour].weighed = false;
      }
      collapse(index);
      any = true;
    }
    return any;
  }

  [[nodiscard]] std::vector<uint32_t> indices() const {
    std::vector<uint32_t> kept;
    for (const Face& face : faces_) {
      if (!face.removed) kept.insert(kept.end(), face.corners.begin(), face.corners.end());
    }
    return kept;
  }

 private:
  struct Face {
    std::array<uint32_t, 3> corners{};
    std::vector<uint32_t> covered;
    bool removed = false;
  };
  struct Vertex {
    std::vector<uint32_t> faces;
    bool movable = false;
    bool weighed = false;
    uint32_t target = 0;
    float error = infinity;
  };
  // A face as it would be after a collapse, with the target as its first corner.
  struct Blade {
    uint32_t face;
    DVec3 first_side;
    DVec3 second_side;
    double area;
  };

  [[nodiscard]] uint32_t corner_after(uint32_t face, uint32_t vertex, int steps) const {
    const auto& corners = faces_[face].corners;
    return corners[((corners[0] == vertex ? 0 : corners[1] == vertex ? 1 : 2) + steps) % 3];
  }

  [[nodiscard]] Blade blade_of(uint32_t face, uint32_t vertex, uint32_t target) const {
    const DVec3 origin = positions_[target];
    Blade blade{face, DVec3(positions_[corner_after(face, vertex, 1)]) - origin,
                DVec3(positions_[corner_after(face, vertex, 2)]) - origin, 0};
    blade.area = cross_2d(blade.first_side, blade.second_side);
    return blade;
  }

  // Whether the faces around it all look up and close one ring.
  [[nodiscard]] bool is_inner(uint32_t vertex) const {
    constexpr size_t most_faces = 64;
    const std::vector<uint32_t>& faces = vertices_[vertex].faces;
    if (faces.size() < 3 || faces.size() > most_faces) return false;
    uint32_t face = faces[0];
    for (size_t walked = 1; walked <= faces.size(); ++walked) {
      const auto next = std::ranges::find(faces, corner_after(face, vertex, 2),
                                          [&](uint32_t other) { return corner_after(other, vertex, 1); });
      if (next == faces.end() || !(blade_of(face, vertex, vertex).area > 0)) return false;
      face = *next;
      if (face == faces[0]) return walked == faces.size();
    }
    return false;
  }

  // False if a face would turn over or become a needle.
  bool spread_fan(uint32_t vertex, uint32_t target) {
    fan_.clear();
    for (const uint32_t face : vertices_[vertex].faces) {
      if (corner_after(face, vertex, 1) == target || corner_after(face, vertex, 2) == target) continue;
      const Blade& blade = fan_.emplace_back(blade_of(face, vertex, target));
      const auto square = [](DVec2 side) { return glm::dot(side, side); };
      if (blade.area <= 2e-3 * std::max(square(blade.first_side), square(blade.second_side))) return false;
    }
    return true;
  }

  // The face of the fan that is under a point, and how far under.
  [[nodiscard]] std::pair<uint32_t, float> locate(uint32_t point, uint32_t target) const {
    const DVec3 offset = DVec3(positions_[point]) - DVec3(positions_[target]);
    double deepest = -INFINITY;
    std::pair<uint32_t, float> found;
    for (const Blade& blade : fan_) {
      const DVec2 shares = DVec2(cross_2d(offset, blade.second_side), cross_2d(blade.first_side, offset)) / blade.area;
      const double depth = std::min({shares.x, shares.y, 1 - shares.x - shares.y});
      if (depth <= deepest) continue;
      deepest = depth;
      found = {blade.face,
               static_cast<float>(std::abs(offset.z - shares.x * blade.first_side.z - shares.y * blade.second_side.z))};
      if (depth >= 0) break;
    }
    return found;
  }

  void gather_points(uint32_t vertex) {
    points_.assign(1, vertex);
    for (const uint32_t face : vertices_[vertex].faces)
      points_.insert(points_.end(), faces_[face].covered.begin(), faces_[face].covered.end());
  }

  void weigh(uint32_t index) {
    Vertex& vertex = vertices_[index];
    vertex.weighed = true;
    vertex.error = infinity;
    gather_points(index);
    for (const uint32_t face : vertex.faces) {
      const uint32_t target = corner_after(face, index, 1);
      if (!spread_fan(index, target)) continue;
      float error = 0;
      for (size_t i = 0; i < points_.size() && error < vertex.error; ++i)
        error = std::max(error, locate(points_[i], target).second);
      if (error >= vertex.error) continue;
      vertex.error = error;
      vertex.target = target;
    }
  }

  void collapse(uint32_t index) {
    Vertex& vertex = vertices_[index];
    gather_points(index);
    spread_fan(index, vertex.target);
    for (const uint32_t number : std::exchange(vertex.faces, {})) {
      Face& face = faces_[number];
      face.covered.clear();
      face.removed = std::ranges::find(face.corners, vertex.target) != face.corners.end();
      if (face.removed) {
        for (const uint32_t corner : face.corners) std::erase(vertices_[corner].faces, number);
      } else {
        std::ranges::replace(face.corners, index, vertex.target);
        vertices_[vertex.target].faces.push_back(number);
      }
    }
    for (const uint32_t point : points_) faces_[locate(point, vertex.target).first].covered.push_back(point);
    vertex.movable = false;
  }

  std::span<const Vec3> positions_;
  std::vector<Face> faces_;
  std::vector<Vertex> vertices_;
  std::vector<Blade> fan_;
  std::vector<uint32_t> points_;
};

}  // namespace

std::vector<uint32_t> decimate(std::span<const Vec3> positions, std::span<const uint32_t> indices, float max_error) {
  Decimator decimator(positions, indices);
  // The cheapest vertices go first.
  for (const float share : {0.1F, 0.25F, 0.25F, 0.4F, 0.4F, 0.6F, 0.6F, 0.8F, 0.8F}) decimator.thin(share * max_error);
  while (decimator.thin(max_error)) {
  }
  return decimator.indices();
}

}  // namespace orogen
