// Vectors, boxes and a few scalar helpers.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <glm/glm.hpp>
#include <limits>
#include <numbers>

namespace orogen {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using DVec2 = glm::dvec2;
using DVec3 = glm::dvec3;
using Mat4 = glm::mat4;
using Rgba = glm::u8vec4;

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr float infinity = std::numeric_limits<float>::infinity();

// Axis-aligned; empty until something is added.
struct Box {
  Vec3 min{infinity};
  Vec3 max{-infinity};

  void add(const Vec3& point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }
  void add(const Box& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
  }
  [[nodiscard]] bool empty() const { return !(min.x <= max.x); }
  [[nodiscard]] Vec3 centre() const { return (min + max) * 0.5F; }
  [[nodiscard]] Vec3 size() const { return max - min; }
  [[nodiscard]] Vec3 corner(int index) const {
    return {(index & 1) != 0 ? max.x : min.x, (index & 2) != 0 ? max.y : min.y, (index & 4) != 0 ? max.z : min.z};
  }
  [[nodiscard]] Box grown(float margin) const { return {min - margin, max + margin}; }
  // 0 inside.
  [[nodiscard]] float distance_to(const Vec3& point) const {
    return glm::length(point - glm::min(glm::max(point, min), max));
  }
  [[nodiscard]] Box transformed(const Mat4& transform) const {
    Box result;
    for (int i = 0; i < 8 && !empty(); ++i) result.add(Vec3(transform * Vec4(corner(i), 1)));
    return result;
  }
};

// NaN gives 0.
inline float saturate(float value) { return value > 0 ? std::min(value, 1.0F) : 0.0F; }

inline float smoothstep(float from, float to, float value) {
  const float t = saturate((value - from) / (to - from));
  return t * t * (3 - 2 * t);
}

// 0..1 to 0..255, rounded.
inline uint8_t to_byte(float value) { return static_cast<uint8_t>(static_cast<int>(saturate(value) * 510 + 1) / 2); }
inline Rgba to_rgba(const Vec4& color) {
  return {to_byte(color.r), to_byte(color.g), to_byte(color.b), to_byte(color.a)};
}
inline Vec4 to_color(Rgba pixel) { return Vec4(pixel) * (1.0F / 255); }

// floor(value) within low..high. Safe for any value that a file may hold; NaN gives `low`.
inline int floor_within(double value, int low, int high) {
  return value > low ? static_cast<int>(std::floor(std::min<double>(value, high))) : low;
}

// Twice the area of the triangle that they span; positive when `b` lies counter-clockwise from `a`.
inline double cross_2d(DVec2 a, DVec2 b) { return a.x * b.y - a.y * b.x; }

// The unit vector, or `fallback` for one that is zero or not finite.
inline Vec3 normalize_or(const Vec3& vector, const Vec3& fallback) {
  const float length = glm::length(vector);
  return length > 0 && length < infinity ? vector / length : fallback;
}

// Well-mixed bits for a lattice point; the same on every machine.
constexpr uint32_t hash(int x, int y, uint32_t seed = 0) {
  uint32_t h = static_cast<uint32_t>(x) * 0x8DA6B343U + static_cast<uint32_t>(y) * 0xD8163841U + seed * 0xCB1AB31FU;
  h = (h ^ (h >> 16)) * 0x7FEB352DU;
  h = (h ^ (h >> 15)) * 0x846CA68BU;
  return h ^ (h >> 16);
}
// The same, as 0 <= value < 1.
constexpr float hash01(int x, int y, uint32_t seed = 0) { return static_cast<float>(hash(x, y, seed) >> 8) * 0x1p-24F; }

// Smooth value noise in -1..1 with features one unit apart, for looks only. Formulas have their own, pinned noise.
inline float value_noise(Vec2 at, uint32_t seed = 0) {
  const Vec2 cell = glm::floor(at);
  const int x = static_cast<int>(cell.x);
  const int y = static_cast<int>(cell.y);
  const Vec2 f = at - cell;
  const Vec2 t = f * f * (3.0F - 2.0F * f);
  const float south = glm::mix(hash01(x, y, seed), hash01(x + 1, y, seed), t.x);
  const float north = glm::mix(hash01(x, y + 1, seed), hash01(x + 1, y + 1, seed), t.x);
  return glm::mix(south, north, t.y) * 2 - 1;
}

}  // namespace orogen
