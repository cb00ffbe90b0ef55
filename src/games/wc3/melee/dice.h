// Chance that is the same on every machine.
#pragma once

#include <span>
#include <utility>

#include "core/math.h"

namespace orogen::wc3 {

class Dice {
 public:
  Dice(uint64_t seed, int stream) : seed_(hash(static_cast<int>(seed), static_cast<int>(seed >> 32), stream)) {}

  uint32_t bits() { return hash(++count_, 0x51ED, seed_); }
  double between(double low, double high) { return low + (high - low) * (bits() * 0x1p-32); }
  // Both ends included.
  int whole(int low, int high) { return low + static_cast<int>(bits() % static_cast<uint32_t>(high - low + 1)); }
  bool chance(double share) { return between(0, 1) < share; }
  // In the rectangle about the origin.
  DVec2 within(DVec2 half) {
    const double x = between(-half.x, half.x);
    return {x, between(-half.y, half.y)};
  }

  template <class T>
  void shuffle(std::vector<T>& list) {
    for (size_t i = list.size(); i > 1; --i) std::swap(list[i - 1], list[bits() % i]);
  }

 private:
  uint32_t seed_;
  int count_ = 0;
};

}  // namespace orogen::wc3
