#include "formula/reference.h"

#include <algorithm>
#include <utility>

#include "formula/arithmetic.h"
#include "formula/functions.h"
#include "formula/noise.h"

namespace orogen::formula {
namespace {

double zero_if_nan(double value) { return std::isnan(value) ? 0 : value; }

double corner_contribution(uint32_t h, double dx, double dy) {
  using namespace simplex;
  h = (h ^ h >> 16) * mix_first;
  h = (h ^ h >> 15) * mix_second;
  const bool wide = (h >> 28 & 1) != 0;
  double gx = wide ? cos_wide : cos_narrow;
  double gy = wide ? sin_wide : sin_narrow;
  if ((h >> 29 & 1) != 0) std::swap(gx, gy);
  if ((h >> 30 & 1) != 0) gx = -gx;
  if ((h >> 31) != 0) gy = -gy;
  const double falloff = std::max(0.5 - dx * dx - dy * dy, 0.0);
  return (falloff * falloff) * (falloff * falloff) * (gx * dx + gy * dy);
}

double fractal_noise(bool ridged, double x, double y, int64_t octaves, uint64_t seed) {
  using namespace simplex;
  double sum = 0;
  double total = 0;
  double amplitude = 1;
  double crest = 1;
  for (int octave = 0; octave < std::clamp<int64_t>(octaves, 1, max_octaves); ++octave) {
    double value = simplex_noise(x, y, octave_seed(seed, octave));
    if (ridged) {
      const double ridge = 1 - std::abs(value);
      value = ridge * ridge * crest;
      crest = std::min(value * 2, 1.0);
    }
    sum += value * amplitude;
    total += amplitude;
    amplitude /= 2;
    y = std::exchange(x, x * turn_cos - y * turn_sin) * turn_sin + y * turn_cos;
  }
  return ridged ? sum / total * 2 - 1 : sum / total;
}

double quadratic_root(double a, double b, double c, int64_t which) {
  if (a == 0) return b == 0 ? 0 : -c / b;
  const double root = std::sqrt(b * b - 4 * a * c);
  return (which == 0 ? -b + root : -b - root) / (2 * a);
}

template <class T>
T clamped(T value, T low, T high) {
  return value < low ? low : high < value ? high : value;
}

// What integers and floats do alike.
template <class T>
Number evaluate_either(Op op, T a, T b, T c) {
  switch (op) {
    case Op::less: return int64_t{a < b};
    case Op::less_equal: return int64_t{a <= b};
    case Op::greater_equal: return int64_t{a >= b};
    case Op::greater: return int64_t{a > b};
    case Op::equal: return int64_t{a == b};
    case Op::not_equal: return int64_t{a != b};
    case Op::select: return a != 0 ? b : c;
    case Op::sign: return static_cast<T>(a < 0 ? -1 : 1);
    case Op::sign0: return static_cast<T>(a < 0 ? -1 : a > 0 ? 1 : 0);
    case Op::min: return b < a ? b : a;
    case Op::max: return a < b ? b : a;
    default: return clamped(a, b, c);
  }
}

Number evaluate_integers(Op op, int64_t a, int64_t b, int64_t c) {
  switch (op) {
    case Op::to_float: return static_cast<double>(a);
    case Op::negate: return wrapping_subtract(0, a);
    case Op::bit_not: return ~a;
    case Op::logical_not: return int64_t{a == 0};
    case Op::add: return wrapping_add(a, b);
    case Op::subtract: return wrapping_subtract(a, b);
    case Op::multiply: return wrapping_multiply(a, b);
    case Op::divide: return integer_quotient(a, b);
    case Op::remainder: return integer_remainder(a, b);
    case Op::power: return integer_power(a, b);
    case Op::bit_or: return a | b;
    case Op::bit_and: return a & b;
    case Op::bit_xor: return a ^ b;
    case Op::shift_left: return shifted_left(a, b);
    case Op::shift_right: return shifted_right(a, b);
    case Op::shift_right_signed: return shifted_right_signed(a, b);
    case Op::abs: return a < 0 ? wrapping_subtract(0, a) : a;
    default: return evaluate_either(op, a, b, c);
  }
}

Number evaluate_floats(Op op, const std::array<double, max_arguments>& arguments, int64_t last, uint64_t seed) {
  const auto [a, b, c, d, v] = arguments;
  switch (op) {
    case Op::to_integer: return saturating_integer(a);
    case Op::negate: return -a;
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return a / b;
    case Op::remainder: return std::fmod(a, b);
    case Op::power: return is_small_exponent(b) ? small_power(a, b) : scalar::pow(a, b);
    case Op::abs: return std::abs(a);
    case Op::sqrt: return std::sqrt(a);
    case Op::ln: return scalar::log(a);
    case Op::logbase: return scalar::log(a) / scalar::log(b);
    case Op::cos: return scalar::cos(a);
    case Op::sin: return scalar::sin(a);
    case Op::tan: return scalar::tan(a);
    case Op::acos: return scalar::acos(a);
    case Op::asin: return scalar::asin(a);
    case Op::atan: return scalar::atan(a);
    case Op::atan2xy: return scalar::atan2(b, a);
    case Op::exp: return scalar::exp(a);
    case Op::clamp01: return clamped(a, 0.0, 1.0);
    case Op::clampn11: return clamped(a, -1.0, 1.0);
    case Op::lerp: return a + (b - a) * c;
    case Op::invlerp: return (c - a) / (b - a);
    case Op::remap: return c + (d - c) * zero_if_nan((v - a) / (b - a));
    case Op::repeat: return a - std::floor(a / b) * b;
    case Op::smooth01: {
      const double t = clamped(a, 0.0, 1.0);
      return t * t * (3 - 2 * t);
    }
    case Op::quadratic: return quadratic_root(a, b, c, last);
    case Op::floor: return std::floor(a);
    case Op::ceil: return std::ceil(a);
    case Op::round: return std::round(a);
    case Op::hypot: return careful_hypot(a, b);
    case Op::noise: return simplex::simplex_noise(a, b, simplex::octave_seed(seed, 0));
    case Op::fbm:
    case Op::ridged: return fractal_noise(op == Op::ridged, a, b, last, seed);
    default: return evaluate_either(op, a, b, c);
  }
}

Number evaluate_leaf(const Node& node, const Place& place) {
  const int64_t xn = saturating_integer(std::floor(place.xn));
  const int64_t yn = saturating_integer(std::floor(place.yn));
  switch (node.op) {
    case Op::xx: return int64_t{place.grid.width};
    case Op::yy: return int64_t{place.grid.height};
    case Op::x: return xn - place.grid.width / 2;
    case Op::y: return yn - place.grid.height / 2;
    case Op::xn: return xn;
    case Op::yn: return yn;
    case Op::xt: return 2 * (place.xn / place.grid.width) - 1;
    case Op::yt: return 2 * (place.yn / place.grid.height) - 1;
    case Op::xtn: return place.xn / place.grid.width;
    case Op::ytn: return place.yn / place.grid.height;
    case Op::exact_xn: return place.xn;
    case Op::exact_yn: return place.yn;
    case Op::z: return place.z;
    case Op::slope: return place.slope;
    default: return node.literal;
  }
}

Number without_nan(Number value) {
  if (const double* real = std::get_if<double>(&value)) return zero_if_nan(*real);
  return value;
}

}  // namespace

double simplex::simplex_noise(double x, double y, uint32_t seed) {
  const double slant = (x + y) * skew;
  const double u = x + slant + shift_x;
  const double v = y + slant + shift_y;
  if (!(std::abs(u) + std::abs(v) < 0x1p52)) return 0;
  const auto wrapped = [](double cell) { return static_cast<uint32_t>(cell - std::floor(cell / period) * period); };
  // Each corner's own cell is wrapped, so that the cells on both sides of the period's end agree about it.
  const auto hash_at = [&](double east, double north) {
    return wrapped(std::floor(u) + east) * hash_x + wrapped(std::floor(v) + north) * hash_y + seed;
  };
  const double fu = u - std::floor(u);
  const double fv = v - std::floor(v);
  const double dx = fu - (fu + fv) * unskew;
  const double dy = fv - (fu + fv) * unskew;
  const double middle = fu > fv ? corner_contribution(hash_at(1, 0), dx + (unskew - 1), dy + unskew)
                                : corner_contribution(hash_at(0, 1), dx + unskew, dy + (unskew - 1));
  const double last = corner_contribution(hash_at(1, 1), dx + (2 * unskew - 1), dy + (2 * unskew - 1));
  return (corner_contribution(hash_at(0, 0), dx, dy) + middle + last) * gain;
}

double careful_hypot(double a, double b) {
  const double square = a * a + b * b;
  if (square > least_safe_square && square < greatest_safe_square) return std::sqrt(square);
  if (std::isinf(a) || std::isinf(b)) return INFINITY;
  const double scale = square < 1 ? 0x1p600 : 0x1p-600;
  return std::sqrt((a * scale) * (a * scale) + (b * scale) * (b * scale)) / scale;
}

Number evaluate_node(const Node& node, std::span<const Number> values, const Place& place, uint64_t seed) {
  if (node.count == 0) return evaluate_leaf(node, place);
  std::array<int64_t, max_arguments> integers{};
  std::array<double, max_arguments> floats{};
  for (size_t i = 0; i < node.count; ++i) {
    const Number& value = values[node.arguments[i]];
    if (const auto* integer = std::get_if<int64_t>(&value)) integers[i] = *integer;
    if (const auto* real = std::get_if<double>(&value)) floats[i] = *real;
  }
  const auto holds = [&](size_t i) { return integers[i] != 0 || floats[i] != 0; };
  if (node.op == Op::logical_or) return int64_t{holds(0) || holds(1)};
  if (node.op == Op::logical_and) return int64_t{holds(0) && holds(1)};
  if (std::holds_alternative<int64_t>(values[node.arguments[0]])) {
    return evaluate_integers(node.op, integers[0], integers[1], integers[2]);
  }
  const Number result = evaluate_floats(node.op, floats, integers[node.count - 1], seed);
  return is_function(node.op) ? without_nan(result) : result;
}

Number evaluate_plainly(const Expression& expression, const Place& place) {
  std::vector<Number> values;
  values.reserve(expression.nodes.size());
  for (const Node& node : expression.nodes) values.push_back(evaluate_node(node, values, place, expression.seed));
  return without_nan(values[expression.root]);
}

}  // namespace orogen::formula
