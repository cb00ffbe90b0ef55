// A formula as machine operations, with equal terms shared and the range of each one known.
#pragma once

#include <cmath>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "formula/machine.h"

namespace orogen::formula {

// What a term can be. The default is any float.
struct Range {
  double low = -INFINITY;
  double high = INFINITY;
  bool nan = true;

  [[nodiscard]] bool finite() const { return !nan && std::isfinite(low) && std::isfinite(high); }
  [[nodiscard]] bool contains(double value) const { return low <= value && value <= high; }
  [[nodiscard]] bool below(double magnitude) const { return !nan && low > -magnitude && high < magnitude; }
};

Range hull(const Range& a, const Range& b);
// Of a float operation. Rounding never reorders results, so the ends of a range round as its members do.
Range range_of(Code code, const Range& a, const Range& b);

// What a term changes with. Terms of one axis are computed once for each column or row.
enum Varies : uint8_t { never = 0, by_column = 1, by_row = 2, by_vertex = 3 };

using TermId = int;
inline constexpr TermId no_term = -1;

struct Term {
  Code code = Code::constant;
  TermId a = no_term;
  TermId b = no_term;
  uint64_t immediate = 0;  // A constant's bits, else as in Instruction.
  Varies varies = never;
};

// Operands come before their users.
class Graph {
 public:
  TermId constant(uint64_t bits) { return add({Code::constant, no_term, no_term, bits}); }
  TermId input(uint32_t which, Varies varies) { return add({Code::read, no_term, no_term, which, varies}); }
  TermId apply(Code code, TermId a, TermId b = no_term, uint64_t immediate = 0);

  [[nodiscard]] const std::vector<Term>& terms() const { return terms_; }

 private:
  TermId add(const Term& term);

  std::vector<Term> terms_;
  std::map<std::tuple<Code, TermId, TermId, uint64_t>, TermId> known_;
};

}  // namespace orogen::formula
