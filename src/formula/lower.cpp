#include "formula/lower.h"

#include <algorithm>

#include "formula/builder.h"
#include "formula/noise.h"
#include "formula/reference.h"

namespace orogen::formula {
namespace {

class Lowering : private Builder {
 public:
  Lowering(const Expression& expression, const Domain& domain, Graph& graph)
      : Builder(graph), expression_(expression), domain_(domain), graph_(graph) {}

  TermId run() {
    for (const Node& node : expression_.nodes) {
      operands_.push_back(lower_node(node));
      constants_.push_back(operands_.back().known.value_or(Number()));
    }
    const Operand& result = operands_[expression_.root];
    if (result.form == Operand::Form::real) return zero_nan(result).term;
    return (domain_.integer_bits ? to_bits(result) : to_float(result)).term;
  }

 private:
  using Arguments = std::array<Operand, max_arguments>;

  [[nodiscard]] bool is_constant(const Node& node) const {
    if (node.count == 0) return node.op == Op::literal || node.op == Op::xx || node.op == Op::yy;
    return std::all_of(node.arguments.begin(), node.arguments.begin() + node.count,
                       [&](int argument) { return operands_[argument].known.has_value(); });
  }

  Operand lower_node(const Node& node) {
    if (is_constant(node)) {
      const Number value = evaluate_node(node, constants_, {domain_.grid}, expression_.seed);
      return node.integer ? integer(std::get<int64_t>(value)) : real(std::get<double>(value));
    }
    if (node.op == Op::source) {
      const auto number = static_cast<uint32_t>(std::get<int64_t>(node.literal));
      return {graph_.input(input_first_source + number, by_vertex)};
    }
    if (node.count == 0) return variable(node.op);
    Arguments arguments;
    for (size_t i = 0; i < node.count; ++i) arguments[i] = operands_[node.arguments[i]];
    return is_function(node.op) ? zero_nan(function(node.op, arguments))
                                : operation(node.op, arguments[0], arguments[1]);
  }

  Operand variable(Op op) {
    const bool east = op == Op::x || op == Op::xn || op == Op::xt || op == Op::xtn || op == Op::exact_xn;
    const int cells = east ? domain_.grid.width : domain_.grid.height;
    const Varies varies = domain_.scattered ? by_vertex : east ? by_column : by_row;
    const Operand position{graph_.input(east ? input_xn : input_yn, varies), Operand::Form::real,
                           east ? domain_.xn : domain_.yn};
    if (op == Op::exact_xn || op == Op::exact_yn) return position;
    const auto index = [&] { return to_integer(apply(Code::floor, position)); };
    if (op == Op::xn || op == Op::yn) return index();
    if (op == Op::x || op == Op::y) return subtract(index(), integer(cells / 2));
    const Operand fraction = divide(position, real(cells));
    return op == Op::xtn || op == Op::ytn ? fraction : subtract(multiply(fraction, real(2)), real(1));
  }

  Operand operation(Op op, const Operand& a, const Operand& b) {
    switch (op) {
      case Op::to_float: return to_float(a);
      case Op::to_integer: return to_integer(a);
      case Op::negate: return negate(a);
      case Op::bit_not: return subtract(integer(-1), a);
      case Op::logical_not: return is_zero(a);
      case Op::add: return add(a, b);
      case Op::subtract: return subtract(a, b);
      case Op::multiply: return multiply(a, b);
      case Op::divide: return divide(a, b);
      case Op::remainder: return remainder(a, b);
      case Op::power: return power(a, b);
      case Op::bit_or: return bitwise(Code::bit_or, a, b);
      case Op::bit_and: return bitwise(Code::bit_and, a, b);
      case Op::bit_xor: return bitwise(Code::bit_xor, a, b);
      case Op::shift_left: return shift(Code::shift_left, a, b);
      case Op::shift_right: return shift(Code::shift_right, a, b);
      case Op::shift_right_signed: return shift(Code::shift_right_signed, a, b);
      case Op::less: return less(a, b);
      case Op::less_equal: return less_equal(a, b);
      case Op::greater_equal: return less_equal(b, a);
      case Op::greater: return less(b, a);
      case Op::equal: return equal(a, b);
      case Op::not_equal: return is_zero(equal(a, b));
      default: return bitwise(op == Op::logical_or ? Code::bit_or : Code::bit_and, is_not_zero(a), is_not_zero(b));
    }
  }

  Operand function(Op op, const Arguments& arguments) {
    const auto& [a, b, c, d, v] = arguments;
    switch (op) {
      case Op::select: return select(a, b, c);
      case Op::abs: return abs(a);
      case Op::sign: return select(less(a, like(a, 0)), like(a, -1), like(a, 1));
      case Op::sign0: return sign0(a);
      case Op::min: return min(a, b);
      case Op::max: return max(a, b);
      case Op::clamp: return clamp(a, b, c);
      case Op::clamp01: return clamp(a, real(0), real(1));
      case Op::clampn11: return clamp(a, real(-1), real(1));
      case Op::sqrt: return apply(Code::sqrt, a);
      case Op::ln: return apply(Code::ln, a);
      case Op::logbase: return divide(apply(Code::ln, a), apply(Code::ln, b));
      case Op::cos: return apply(Code::cos, a);
      case Op::sin: return apply(Code::sin, a);
      case Op::tan: return apply(Code::tan, a);
      case Op::acos: return apply(Code::acos, a);
      case Op::asin: return apply(Code::asin, a);
      case Op::atan: return apply(Code::atan, a);
      case Op::atan2xy: return apply(Code::atan2xy, a, b);
      case Op::exp: return apply(Code::exp, a);
      case Op::floor: return apply(Code::floor, a);
      case Op::ceil: return apply(Code::ceil, a);
      case Op::round: return apply(Code::round, a);
      case Op::hypot: return apply(Code::hypot, a, b);
      case Op::lerp: return lerp(a, b, c);
      case Op::invlerp: return invlerp(a, b, c);
      case Op::remap: return lerp(c, d, zero_nan(invlerp(a, b, v)));
      case Op::repeat: return subtract(a, multiply(apply(Code::floor, divide(a, b)), b));
      case Op::smooth01: return smooth01(a);
      case Op::quadratic: return quadratic(a, b, c, d);
      case Op::noise: return noise(a, b, 0);
      default: return fractal(op == Op::ridged, a, b, c);
    }
  }

  // A constant of the same type as `model`.
  Operand like(const Operand& model, int value) {
    return model.form == Operand::Form::real ? real(value) : integer(value);
  }

  Operand sign0(const Operand& a) {
    const Operand sign = subtract(less(like(a, 0), a), less(a, like(a, 0)));
    return a.form == Operand::Form::real ? to_float(sign) : sign;
  }

  Operand clamp(const Operand& value, const Operand& low, const Operand& high) {
    const bool ordered = !low.range.nan && !high.range.nan && low.range.high <= high.range.low;
    return ordered ? min(max(value, low), high) : select(less(value, low), low, min(value, high));
  }

  Operand lerp(const Operand& a, const Operand& b, const Operand& t) { return add(a, multiply(subtract(b, a), t)); }
  Operand invlerp(const Operand& a, const Operand& b, const Operand& v) {
    return divide(subtract(v, a), subtract(b, a));
  }

  Operand smooth01(const Operand& value) {
    const Operand t = clamp(value, real(0), real(1));
    return multiply(multiply(t, t), subtract(real(3), multiply(t, real(2))));
  }

  Operand quadratic(const Operand& a, const Operand& b, const Operand& c, const Operand& which) {
    const Operand root = apply(Code::sqrt, subtract(multiply(b, b), multiply(multiply(real(4), a), c)));
    const Operand chosen = add(negate(b), select(is_zero(which), root, negate(root)));
    const Operand linear = is_zero(a);
    const Operand quotient = divide(select(linear, negate(c), chosen), select(linear, b, multiply(real(2), a)));
    return select(bitwise(Code::bit_and, linear, is_zero(b)), real(0), quotient);
  }

  Operand noise(const Operand& x, const Operand& y, int octave) {
    return apply(Code::noise, x, y, simplex::octave_seed(expression_.seed, octave));
  }

  Operand fractal(bool ridged, Operand x, Operand y, const Operand& octaves) {
    using namespace simplex;
    Operand sum = real(0);
    Operand total = real(0);
    Operand crest = real(1);
    for (int octave = 0; octave < std::clamp<double>(octaves.range.high, 1, max_octaves); ++octave) {
      Operand amplitude = real(std::ldexp(1.0, -octave));
      if (octave > 0 && octave >= octaves.range.low)
        amplitude = select(less(integer(octave), octaves), amplitude, real(0));
      Operand value = noise(x, y, octave);
      if (ridged) {
        const Operand ridge = subtract(real(1), abs(value));
        value = multiply(multiply(ridge, ridge), crest);
        crest = min(multiply(value, real(2)), real(1));
      }
      sum = add(sum, multiply(value, amplitude));
      total = add(total, amplitude);
      const Operand turned = subtract(multiply(x, real(turn_cos)), multiply(y, real(turn_sin)));
      y = add(multiply(x, real(turn_sin)), multiply(y, real(turn_cos)));
      x = turned;
    }
    return ridged ? subtract(multiply(divide(sum, total), real(2)), real(1)) : divide(sum, total);
  }

  const Expression& expression_;
  const Domain& domain_;
  Graph& graph_;
  std::vector<Operand> operands_;
  std::vector<Number> constants_;
};

}  // namespace

TermId lower(const Expression& expression, const Domain& domain, Graph& graph) {
  return Lowering(expression, domain, graph).run();
}

}  // namespace orogen::formula
