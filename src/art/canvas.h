// A seamless picture in the making: colour and relief, with brushes that lay down both.
#pragma once

#include "art/field.h"
#include "art/look.h"
#include "core/parallel.h"
#include "image/image.h"

namespace orogen::art {

// One end of a brush stroke.
struct Dab {
  Vec2 at{0};
  float width = 1;
  Vec3 color{0};
  float height = 0;
};

// How the relief is lit when a painting is finished.
struct Finish {
  float relief = 0.5F;  // Strength of the light from one side.
  float cavity = 0.1F;  // Darkening for each pixel of depth below the surroundings.
  float gloss = 0;
};

// Heights are in pixels. Whatever is painted hides only what lies lower.
class Canvas {
 public:
  Canvas(const Look& look, uint32_t seed) : random(seed), base(rgb(look.color)), accent(rgb(look.accent)) {}

  // Calls paint(index, position) for each pixel.
  template <class Function>
  void fill(const Function& paint) {
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) paint(static_cast<size_t>(y) * side + x, Vec2(x, y));
    }
  }
  // The same on every core, for a costly `paint` that changes only its own pixel and draws no random numbers.
  template <class Function>
  void fill_in_parallel(const Function& paint) {
    parallel_for(side, [&](size_t y) {
      for (size_t x = 0; x < side; ++x) paint(y * side + x, Vec2(static_cast<int>(x), static_cast<int>(y)));
    });
  }
  Field noise(int largest, int smallest, float gain) { return fractal(largest, smallest, gain, random.seed()); }

  void stroke(const Dab& from, const Dab& to);
  // A faceted stone, half sunk into the ground.
  void stone(Vec2 at, float radius, const Vec3& tint);
  // Brightness is scaled by up to `amount` either way, and the hue shifts a little.
  Vec3 varied(const Vec3& tint, float amount);

  // Lights the relief, and evens out the largest features, which would show where the picture repeats.
  Image finish(const Finish& how);

  Random random;
  Vec3 base;
  Vec3 accent;
  std::vector<Vec3> color = std::vector<Vec3>(area);
  Field height = Field(area);
};

// Warmer for a positive amount, cooler for a negative one.
inline Vec3 warmed(const Vec3& color, float amount) { return color * Vec3(1 + amount, 1 + amount * 0.25F, 1 - amount); }

}  // namespace orogen::art
