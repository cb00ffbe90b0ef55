// The constants of the language's simplex noise. A released formula keeps its meaning, so none of them may change.
#pragma once

#include <cstdint>

namespace orogen::formula::simplex {

inline constexpr double skew = 0.36602540378443865;    // (sqrt(3) - 1) / 2
inline constexpr double unskew = 0.21132486540518713;  // (3 - sqrt(3)) / 6
inline constexpr double period = 0x1p30;               // Lattice cells.
inline constexpr double gain = 99;                     // The sum of three corners stays below 1 / 99.2.
// Keeps the origin, which is the middle of every map, off the lattice, where noise is 0 for any seed.
inline constexpr double shift_x = 0.31;
inline constexpr double shift_y = 0.67;

inline constexpr uint32_t hash_x = 0x8DA6B343;
inline constexpr uint32_t hash_y = 0xD8163841;
inline constexpr uint32_t mix_first = 0x7FEB352D;
inline constexpr uint32_t mix_second = 0x846CA68B;

// A hash's top four bits pick one of 16 unit gradients: the angle, a swap of the axes, and two signs.
inline constexpr double cos_narrow = 0.9807852804032304;  // 11.25 degrees
inline constexpr double sin_narrow = 0.19509032201612825;
inline constexpr double cos_wide = 0.8314696123025452;  // 33.75 degrees
inline constexpr double sin_wide = 0.5555702330196022;

// Each octave is the last one turned by 36.87 degrees and made twice as fine, so that no direction stands out.
inline constexpr int max_octaves = 16;
inline constexpr double turn_cos = 1.6;
inline constexpr double turn_sin = 1.2;

// The SplitMix64 finaliser.
constexpr uint32_t octave_seed(uint64_t seed, int octave) {
  uint64_t h = (seed * max_octaves + (seed >> 60) + octave + 1) * 0x9E3779B97F4A7C15U;
  h = (h ^ h >> 30) * 0xBF58476D1CE4E5B9U;
  h = (h ^ h >> 27) * 0x94D049BB133111EBU;
  return static_cast<uint32_t>(h ^ h >> 31);
}

// Written plainly, in reference.cpp. The tuned one in noise_simd.h gives the same bits.
double simplex_noise(double x, double y, uint32_t seed);

}  // namespace orogen::formula::simplex
