#include "formula/builder.h"

#include <algorithm>
#include <bit>

namespace orogen::formula {
namespace {

using Form = Operand::Form;

constexpr double exact_limit = 0x1p53;  // Floats hold every integer below it.
constexpr double quick_limit = 0x1p51;  // Below it, the two forms convert in two instructions.
constexpr Range any_integer{-0x1p63, 0x1p63, false};
constexpr Range zero_or_one{0, 1, false};
constexpr uint64_t sign_bit = uint64_t{1} << 63;

bool is_real(const Operand& a) { return a.form == Form::real; }
bool is_exact(const Operand& a) { return a.range.below(exact_limit); }
bool as_floats(const Operand& a, const Operand& b) { return is_real(a) || (is_exact(a) && is_exact(b)); }
Range symmetric(const Range& a) { return {std::min(a.low, -a.high), std::max(a.high, -a.low), a.nan}; }

template <class T>
std::optional<T> known_as(const Operand& a) {
  return a.known && std::holds_alternative<T>(*a.known) ? std::optional(std::get<T>(*a.known)) : std::nullopt;
}

}  // namespace

Operand Builder::real(double value) {
  return {graph_.constant(std::bit_cast<uint64_t>(value)), Form::real,
          std::isnan(value) ? Range{} : Range{value, value, false}, value};
}

Operand Builder::integer(int64_t value) {
  const auto rounded = static_cast<double>(value);
  return {graph_.constant(value), Form::bits,
          std::abs(rounded) < exact_limit ? Range{rounded, rounded, false} : any_integer, value};
}

// Leaves a float as it is.
Operand Builder::to_whole(const Operand& a) {
  if (a.form == Form::real || a.form == Form::whole) return a;
  if (const auto value = known_as<int64_t>(a)) {
    Operand result = real(static_cast<double>(*value));
    result.form = Form::whole;
    return result;
  }
  if (a.form == Form::mask) return {graph_.apply(Code::bit_and, a.term, real(1).term), Form::whole, zero_or_one};
  return {graph_.apply(a.range.below(quick_limit) ? Code::small_to_float : Code::large_to_float, a.term), Form::whole,
          a.range};
}

Operand Builder::to_float(const Operand& a) {
  const Operand whole = to_whole(a);
  const bool needs_fix = whole.negative_zero && whole.range.contains(0);
  return {needs_fix ? graph_.apply(Code::add, whole.term, real(0).term) : whole.term, Form::real, whole.range};
}

Operand Builder::to_integer(const Operand& a) {
  if (!is_exact(a)) return {graph_.apply(Code::saturate_to_integer, a.term), Form::bits, any_integer};
  Operand result = apply(Code::truncate, a);
  result.form = Form::whole;
  return result;
}

Operand Builder::to_bits(const Operand& a) {
  if (a.form == Form::bits) return a;
  if (a.form == Form::mask) return {graph_.apply(Code::bit_and, a.term, graph_.constant(1)), Form::bits, zero_or_one};
  return {graph_.apply(a.range.below(quick_limit) ? Code::small_to_integer : Code::saturate_to_integer, a.term),
          Form::bits, a.range};
}

Operand Builder::apply(Code code, const Operand& a) {
  return {graph_.apply(code, a.term), Form::real, range_of(code, a.range, a.range)};
}

Operand Builder::apply(Code code, const Operand& a, const Operand& b, uint64_t immediate) {
  if (code == Code::multiply && a.term == b.term) return apply(Code::square, a);
  if (code == Code::multiply && known_as<double>(b) == 1.0) return {a.term, Form::real, a.range};
  return {graph_.apply(code, a.term, b.term, immediate), Form::real, range_of(code, a.range, b.range)};
}

Operand Builder::on_bits(Code code, const Operand& a, const Operand& b, const Range& range) {
  return {graph_.apply(code, to_bits(a).term, to_bits(b).term), Form::bits,
          range.below(exact_limit) ? range : any_integer};
}

Operand Builder::arithmetic(Code float_code, Code integer_code, const Operand& a, const Operand& b) {
  if (is_real(a)) return apply(float_code, a, b);
  if (!as_floats(a, b) || !range_of(float_code, a.range, b.range).below(exact_limit)) {
    return on_bits(integer_code, a, b, any_integer);
  }
  Operand result = apply(float_code, to_whole(a), to_whole(b));
  result.form = Form::whole;
  result.negative_zero = a.negative_zero || b.negative_zero ||
                         (float_code == Code::multiply && a.term != b.term && (a.range.low < 0 || b.range.low < 0));
  return result;
}

Operand Builder::add(const Operand& a, const Operand& b) { return arithmetic(Code::add, Code::integer_add, a, b); }

Operand Builder::subtract(const Operand& a, const Operand& b) {
  return arithmetic(Code::subtract, Code::integer_subtract, a, b);
}

Operand Builder::multiply(const Operand& a, const Operand& b) {
  return arithmetic(Code::multiply, Code::integer_multiply, a, b);
}

// A power of two has an exact reciprocal.
Operand Builder::float_quotient(const Operand& a, const Operand& b) {
  const double divisor = known_as<double>(b).value_or(0);
  int exponent = 0;
  const bool has_reciprocal = std::abs(std::frexp(divisor, &exponent)) == 0.5 && std::abs(exponent) < 1000;
  return has_reciprocal ? apply(Code::multiply, a, real(1 / divisor)) : apply(Code::divide, a, b);
}

// Below 2^53 a float quotient never rounds up to the next whole number, so truncating it is exact.
Operand Builder::divide(const Operand& a, const Operand& b) {
  if (is_real(a)) return float_quotient(a, b);
  if (!as_floats(a, b)) return on_bits(Code::integer_divide, a, b, symmetric(a.range));
  Operand result = apply(Code::truncate, float_quotient(to_whole(a), to_whole(b)));
  result.form = Form::whole;
  if (!b.range.contains(0)) return result;
  return {graph_.apply(Code::clear, result.term, is_zero(b).term), Form::whole, symmetric(a.range)};
}

Operand Builder::remainder(const Operand& a, const Operand& b) {
  if (is_real(a)) return apply(Code::fmod, a, b);
  const double most = symmetric(b.range).high;
  const Range range{std::clamp(a.range.low, -most, 0.0), std::clamp(a.range.high, 0.0, most), false};
  if (!as_floats(a, b)) return on_bits(Code::integer_remainder, a, b, range);
  TermId rest = apply(Code::subtract, to_whole(a), apply(Code::multiply, divide(a, b), to_whole(b))).term;
  if (b.range.contains(0)) rest = graph_.apply(Code::clear, rest, is_zero(b).term);
  return {rest, Form::whole, range, std::nullopt, a.negative_zero};
}

Operand Builder::power(const Operand& a, const Operand& b) {
  if (is_real(a)) {
    const double exponent = known_as<double>(b).value_or(0);
    if (exponent == 2) return multiply(a, a);
    if (exponent == 3) return multiply(multiply(a, a), a);
    if (exponent == 4) return apply(Code::square, multiply(a, a));
    return apply(Code::power, a, b);
  }
  const int64_t exponent = known_as<int64_t>(b).value_or(0);
  if (exponent < 1 || exponent > 64) return on_bits(Code::integer_power, a, b, any_integer);
  Operand result = a;
  for (int bit = static_cast<int>(std::bit_width(static_cast<uint64_t>(exponent))) - 2; bit >= 0; --bit) {
    result = multiply(result, result);
    if ((exponent >> bit & 1) != 0) result = multiply(result, a);
  }
  return result;
}

Operand Builder::min(const Operand& a, const Operand& b) {
  if (a.range.finite() && b.range.finite() && as_floats(a, b) && a.range.high <= b.range.low) return a;
  if (is_real(a)) return apply(Code::min, a, b);
  return as_floats(a, b) ? arithmetic(Code::min, Code::min, a, b) : select(less(b, a), b, a);
}

Operand Builder::max(const Operand& a, const Operand& b) {
  if (a.range.finite() && b.range.finite() && as_floats(a, b) && a.range.low >= b.range.high) return a;
  if (is_real(a)) return apply(Code::max, a, b);
  return as_floats(a, b) ? arithmetic(Code::max, Code::max, a, b) : select(less(a, b), b, a);
}

Operand Builder::compare(Code code, const Operand& a, const Operand& b) {
  const bool on_integers = code == Code::integer_less || code == Code::integer_equal;
  return {on_integers ? on_bits(code, a, b, {}).term : graph_.apply(code, to_whole(a).term, to_whole(b).term),
          Form::mask, zero_or_one};
}

Operand Builder::invert(const Operand& mask) {
  return {graph_.apply(Code::bit_xor, mask.term, graph_.constant(UINT64_MAX)), Form::mask, zero_or_one};
}

Operand Builder::less(const Operand& a, const Operand& b) {
  return compare(as_floats(a, b) ? Code::less : Code::integer_less, a, b);
}

Operand Builder::less_equal(const Operand& a, const Operand& b) {
  return as_floats(a, b) ? compare(Code::less_equal, a, b) : invert(less(b, a));
}

Operand Builder::equal(const Operand& a, const Operand& b) {
  const bool both_bits = a.form == Form::bits && b.form == Form::bits;
  return compare(as_floats(a, b) && !both_bits ? Code::equal : Code::integer_equal, a, b);
}

Operand Builder::is_zero(const Operand& a) {
  return a.form == Form::mask ? invert(a) : equal(a, is_real(a) ? real(0) : integer(0));
}

Operand Builder::is_not_zero(const Operand& a) { return a.form == Form::mask ? a : invert(is_zero(a)); }

Operand Builder::negate(const Operand& a) {
  if (!is_real(a)) return subtract(integer(0), a);
  return {graph_.apply(Code::bit_xor, a.term, graph_.constant(sign_bit)),
          Form::real,
          {-a.range.high, -a.range.low, a.range.nan}};
}

Operand Builder::abs(const Operand& a) {
  if (!as_floats(a, a)) return select(less(a, integer(0)), negate(a), a);
  const Operand value = to_whole(a);
  return {graph_.apply(Code::clear, value.term, graph_.constant(sign_bit)),
          value.form,
          {0, symmetric(a.range).high, a.range.nan}};
}

Operand Builder::select(const Operand& condition, const Operand& a, const Operand& b) {
  const TermId mask = is_not_zero(condition).term;
  const Operand yes = as_floats(a, b) ? to_whole(a) : to_bits(a);
  const Operand no = as_floats(a, b) ? to_whole(b) : to_bits(b);
  const TermId chosen = graph_.apply(Code::bit_and, yes.term, mask);
  return {graph_.apply(Code::bit_or, chosen, graph_.apply(Code::clear, no.term, mask)), yes.form,
          hull(a.range, b.range), std::nullopt, a.negative_zero || b.negative_zero};
}

Operand Builder::bitwise(Code code, const Operand& a, const Operand& b) {
  if (a.form == Form::mask && b.form == Form::mask)
    return {graph_.apply(code, a.term, b.term), Form::mask, zero_or_one};
  const Range both = hull(a.range, b.range);
  const double ceiling = std::ldexp(1.0, std::ilogb(std::max(symmetric(both).high, 1.0)) + 1);
  Range range{both.low < 0 ? -ceiling : 0, ceiling, false};
  for (const Range& limit : {a.range, b.range}) {
    if (code == Code::bit_and && limit.low >= 0) range = {0, std::min(range.high, limit.high), false};
  }
  return on_bits(code, a, b, range);
}

Operand Builder::shift(Code code, const Operand& a, const Operand& count) {
  const auto known = known_as<int64_t>(count);
  if (!known) return on_bits(code, a, count, any_integer);
  const int places = static_cast<int>(*known & 63);
  if (places == 0) return a;
  if (code == Code::shift_left) return multiply(a, integer(static_cast<int64_t>(uint64_t{1} << places)));
  const Range scaled{std::floor(std::ldexp(a.range.low, -places)), std::floor(std::ldexp(a.range.high, -places)),
                     false};
  if (code == Code::shift_right_signed && a.range.low < 0) {
    if (a.form != Form::whole) return on_bits(code, a, count, scaled);
    const Operand halved = apply(Code::floor, apply(Code::multiply, a, real(std::ldexp(1.0, -places))));
    return {halved.term, Form::whole, scaled, std::nullopt, a.negative_zero};
  }
  const Range range = a.range.low >= 0 ? scaled : Range{0, std::ldexp(1.0, 64 - places), false};
  return {graph_.apply(Code::shift_right_by, to_bits(a).term, no_term, places), Form::bits,
          range.below(exact_limit) ? range : any_integer};
}

}  // namespace orogen::formula
