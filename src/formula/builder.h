// Arithmetic on terms of a Graph. It picks the cheapest exact form of each operation from the operands' ranges: above
// all, an integer that provably stays below 2^53 is held as a float, since every instruction set multiplies and
// divides those quickly.
#pragma once

#include "formula/expression.h"
#include "formula/graph.h"

namespace orogen::formula {

struct Operand {
  enum class Form {
    real,   // A float.
    whole,  // An integer held as a float; its zero may be negative.
    bits,   // An integer held as itself.
    mask,   // 0 or 1, held as no bits or all.
  };

  TermId term = no_term;
  Form form = Form::real;
  Range range;
  std::optional<Number> known = std::nullopt;
  bool negative_zero = false;  // Whether a `whole` zero may be.
};

class Builder {
 public:
  explicit Builder(Graph& graph) : graph_(graph) {}

  Operand real(double value);
  Operand integer(int64_t value);

  // Conversions between the language's types, and an integer's bits.
  Operand to_float(const Operand& a);
  Operand to_integer(const Operand& a);
  Operand to_bits(const Operand& a);

  // A machine operation on floats.
  Operand apply(Code code, const Operand& a);
  Operand apply(Code code, const Operand& a, const Operand& b, uint64_t immediate = 0);
  Operand zero_nan(const Operand& a) { return a.range.nan ? apply(Code::zero_nan, a) : a; }

  // These take two floats or two integers.
  Operand add(const Operand& a, const Operand& b);
  Operand subtract(const Operand& a, const Operand& b);
  Operand multiply(const Operand& a, const Operand& b);
  Operand divide(const Operand& a, const Operand& b);
  Operand remainder(const Operand& a, const Operand& b);
  Operand power(const Operand& a, const Operand& b);
  Operand min(const Operand& a, const Operand& b);
  Operand max(const Operand& a, const Operand& b);
  Operand less(const Operand& a, const Operand& b);
  Operand less_equal(const Operand& a, const Operand& b);
  Operand equal(const Operand& a, const Operand& b);
  Operand negate(const Operand& a);
  Operand abs(const Operand& a);
  Operand select(const Operand& condition, const Operand& a, const Operand& b);

  // Masks, from either type.
  Operand is_zero(const Operand& a);
  Operand is_not_zero(const Operand& a);

  // On integers.
  Operand bitwise(Code code, const Operand& a, const Operand& b);
  Operand shift(Code code, const Operand& a, const Operand& count);

 private:
  Operand to_whole(const Operand& a);
  Operand arithmetic(Code float_code, Code integer_code, const Operand& a, const Operand& b);
  Operand on_bits(Code code, const Operand& a, const Operand& b, const Range& range);
  Operand compare(Code code, const Operand& a, const Operand& b);
  Operand invert(const Operand& mask);
  Operand float_quotient(const Operand& a, const Operand& b);

  Graph& graph_;
};

}  // namespace orogen::formula
