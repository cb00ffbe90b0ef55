// Square grids of numbers that wrap at their edges, and the noises that fill them.
#pragma once

#include <array>
#include <vector>

#include "core/math.h"

namespace orogen::art {

inline constexpr int side = 512;  // Pixels of a painting.
inline constexpr size_t area = size_t{side} * side;

using Field = std::vector<float>;

inline size_t wrapped(int x, int y) { return static_cast<size_t>(y & (side - 1)) * side + (x & (side - 1)); }

// Noise with a deviation of about 1. Its features run from `largest` down to `smallest` pixels, both powers of two, and
// each octave is `gain` times as strong as the one before.
Field fractal(int largest, int smallest, float gain, uint32_t seed);

// Box-filtered over 2 * radius + 1 pixels each way.
Field blurred(const Field& field, int radius);

// Which of a set of scattered sites a point is nearest to.
struct Plate {
  float random = 0;  // 0..1, the same all over one plate.
  float edge = 0;    // About the pixels to the next plate.
  Vec2 offset{0};    // Pixels from its site.
};

// A Voronoi diagram over the painting.
class Plates {
 public:
  // At most 100 columns. `jitter` runs from 0, a honeycomb, to 1.
  Plates(int columns, int rows, float jitter, uint32_t seed);
  [[nodiscard]] Plate at(Vec2 pixel) const;

 private:
  glm::ivec2 count_;
  std::vector<Vec3> sites_;  // Position in cells, and a random number. A border repeats those of the far side.
};

// A sequence that is the same on every machine, if no call takes two of it as arguments: compilers order those freely.
class Random {
 public:
  explicit Random(uint32_t seed) : seed_(seed) {}
  float unit() { return hash01(count_++, 0, seed_); }
  float between(float low, float high) { return low + (high - low) * unit(); }
  uint32_t seed() { return hash(count_++, 1, seed_); }
  Vec2 pixel() { return Vec2{unit(), unit()} * float{side}; }
  Vec2 direction() { return heading(between(0, 2 * pi)); }
  // In doubles, since libraries differ in a float's last bit.
  static Vec2 heading(double angle) { return {std::cos(angle), std::sin(angle)}; }

 private:
  uint32_t seed_;
  int count_ = 0;
};

}  // namespace orogen::art
