// The benchmark's formulas as a programmer would write them in C++. Each file that includes this one is compiled with
// different flags, so everything here is local to it.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace orogen::bench {

inline constexpr int race_count = 9;

// min + max + mean of formula number `race` over a square grid.
double plain_cpp(int race, int cells);
double fast_math_cpp(int race, int cells);

namespace {

struct Axis {
  int n;
  int centred;
  double unit;  // 0..1
  double t;     // -1..1
};

template <class Function>
double sweep(int cells, Function function) {
  const auto axis = [cells](int n) { return Axis{n, n - cells / 2, 1.0 * n / cells, 2 * (1.0 * n / cells) - 1}; };
  double low = 1e300;
  double high = -1e300;
  double sum = 0;
  for (int row = 0; row <= cells; ++row) {
    const Axis y = axis(row);
    for (int column = 0; column <= cells; ++column) {
      const auto value = static_cast<double>(function(axis(column), y));
      low = std::min(low, value);
      high = std::max(high, value);
      sum += value;
    }
  }
  return low + high + sum / ((cells + 1.0) * (cells + 1));
}

[[maybe_unused]] double run_race(int race, int cells) {
  const auto root = [](int value) { return value > 0 ? std::sqrt(static_cast<double>(value)) : 0.0; };
  switch (race) {
    case 0: return sweep(cells, [](Axis x, Axis y) { return (x.n & y.n) >> 1; });
    case 1: return sweep(cells, [&](Axis x, Axis y) { return 0.5 * cells * (x.t * x.t) + 0.5 * cells * (y.t * y.t); });
    case 2: return sweep(cells, [](Axis x, Axis y) { return 16 * std::cos(4 * x.t) * (16 * std::cos(4 * y.t)) / 16; });
    case 3:
      return sweep(cells, [](Axis x, Axis y) { return std::max(0.0, 16 - 32 * std::sqrt(x.t * x.t + y.t * y.t)); });
    case 4:
      return sweep(cells, [&](Axis x, Axis y) { return root(x.centred * y.centred) + root(-x.centred * y.centred); });
    case 5:
      return sweep(cells, [](Axis x, Axis y) {
        const auto product = static_cast<double>(x.centred * y.centred);
        return product - std::floor(product / 8) * 8;
      });
    case 6:
      return sweep(cells, [&](Axis x, Axis y) {
        const double t = std::clamp(x.unit * y.unit, 0.0, 1.0);
        return 0.75 * cells * (t * t * (3 - 2 * t));
      });
    case 7:
      return sweep(cells, [&](Axis x, Axis y) {
        return (int64_t{x.centred} * x.centred * x.centred + int64_t{y.centred} * y.centred * y.centred) /
               (cells * cells / 4);
      });
    default:
      return sweep(cells, [](Axis x, Axis y) {
        const int64_t a = int64_t{x.centred} * x.centred;
        const int64_t b = int64_t{y.centred} * y.centred;
        return std::max((a * a + b) / (1 << 14), (a + b * b) / (1 << 14));
      });
  }
}

}  // namespace
}  // namespace orogen::bench
