// The world map's mesh. +X is east, +Y north and +Z up; faces run counter-clockwise from above.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/math.h"
#include "orogen/options.h"
#include "orogen/results.h"

namespace orogen::mb {

inline constexpr double coordinate_limit = 1e9;
// A coordinate that differs by no more is the same, and keeps its text.
inline constexpr double least_change = 1e-9;

// As the game's files hold a number.
inline double six_decimals(double value) { return std::round(value * 1e6) / 1e6 + 0.0; }

struct Face {
  int32_t code = 0;
  uint32_t first = 0;  // In WorldMesh::corners.
  uint32_t count = 0;
};

struct Triangle {
  std::array<uint32_t, 3> corners{};
  int32_t code = 0;
};

struct WorldMesh {
  std::vector<DVec3> vertices;
  std::vector<Face> faces;
  std::vector<uint32_t> corners;

  void add_face(int32_t code, std::span<const uint32_t> indices);
  [[nodiscard]] std::span<const uint32_t> corners_of(const Face& face) const {
    return std::span(corners).subspan(face.first, face.count);
  }
  [[nodiscard]] Bounds bounds() const;
  // The faces whose middles lie in the rectangle.
  [[nodiscard]] WorldMesh within(const Area& area) const;
  // Twice the face's area, along its normal.
  [[nodiscard]] DVec3 area_vector(std::span<const uint32_t> polygon) const;
  [[nodiscard]] DVec3 middle(std::span<const uint32_t> polygon) const;
  // Larger polygons are cut up, concave ones too. Each triangle keeps its face's direction.
  [[nodiscard]] std::vector<Triangle> triangles() const;
};

// The same for either direction.
inline uint64_t edge_key(uint32_t a, uint32_t b) { return uint64_t{std::min(a, b)} << 32 | std::max(a, b); }

// Numbers the groups of triangles that share edges, among those that `belongs` accepts; the others get -1.
std::vector<int> connected_groups(std::span<const Triangle> triangles, bool (*belongs)(int32_t code));

}  // namespace orogen::mb
