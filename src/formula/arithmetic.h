// The scalar operations whose meaning the language fixes where C++ leaves it open.
#pragma once

#include <cmath>
#include <cstdint>

namespace orogen::formula {

inline int64_t wrapping_add(int64_t a, int64_t b) { return static_cast<int64_t>(static_cast<uint64_t>(a) + b); }
inline int64_t wrapping_subtract(int64_t a, int64_t b) { return static_cast<int64_t>(static_cast<uint64_t>(a) - b); }
inline int64_t wrapping_multiply(int64_t a, int64_t b) { return static_cast<int64_t>(static_cast<uint64_t>(a) * b); }
inline int64_t integer_quotient(int64_t a, int64_t b) { return b == 0 ? 0 : b == -1 ? wrapping_subtract(0, a) : a / b; }
inline int64_t integer_remainder(int64_t a, int64_t b) { return b == 0 || b == -1 ? 0 : a % b; }
inline int64_t shifted_left(int64_t a, int64_t b) { return static_cast<int64_t>(static_cast<uint64_t>(a) << (b & 63)); }
inline int64_t shifted_right(int64_t a, int64_t b) {
  return static_cast<int64_t>(static_cast<uint64_t>(a) >> (b & 63));
}
inline int64_t shifted_right_signed(int64_t a, int64_t b) { return a >> (b & 63); }

inline int64_t integer_power(int64_t base, int64_t exponent) {
  if (exponent < 0 && base != 1 && base != -1) return 0;
  int64_t result = 1;
  for (auto bits = static_cast<uint64_t>(exponent); bits != 0; bits >>= 1) {
    if ((bits & 1) != 0) result = wrapping_multiply(result, base);
    base = wrapping_multiply(base, base);
  }
  return result;
}

inline int64_t saturating_integer(double value) {
  if (std::isnan(value)) return 0;
  return value >= 0x1p63 ? INT64_MAX : value <= -0x1p63 ? INT64_MIN : static_cast<int64_t>(value);
}

// These exponents multiply, which is both quicker and what people check results against.
inline bool is_small_exponent(double exponent) { return exponent == 2 || exponent == 3 || exponent == 4; }
inline double small_power(double base, double exponent) {
  const double square = base * base;
  return exponent == 2 ? square : square * (exponent == 3 ? base : square);
}

// Between these, a sum of squares has neither overflowed nor lost digits.
inline constexpr double least_safe_square = 1e-290;
inline constexpr double greatest_safe_square = 1e290;
double careful_hypot(double a, double b);

}  // namespace orogen::formula
