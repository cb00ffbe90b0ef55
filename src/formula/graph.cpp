#include "formula/graph.h"

#include <algorithm>

namespace orogen::formula {
namespace {

Range spanning(std::initializer_list<double> values) { return {std::min(values), std::max(values), false}; }

}  // namespace

Range hull(const Range& a, const Range& b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high), a.nan || b.nan};
}

Range range_of(Code code, const Range& a, const Range& b) {
  const bool nan = a.nan || b.nan;
  switch (code) {
    case Code::min: return nan ? hull(a, b) : Range{std::min(a.low, b.low), std::min(a.high, b.high), false};
    case Code::max: return nan ? hull(a, b) : Range{std::max(a.low, b.low), std::max(a.high, b.high), false};
    case Code::zero_nan: return {std::min(a.low, 0.0), std::max(a.high, 0.0), false};
    case Code::sqrt: return {std::sqrt(std::max(a.low, 0.0)), std::sqrt(std::max(a.high, 0.0)), a.nan || a.low < 0};
    case Code::floor: return {std::floor(a.low), std::floor(a.high), a.nan};
    case Code::ceil:
    case Code::round: return {std::floor(a.low), std::ceil(a.high), a.nan};
    case Code::truncate: return {std::trunc(a.low), std::trunc(a.high), a.nan};
    case Code::noise: return {-1, 1, false};
    case Code::atan:
    case Code::atan2xy: return {-4, 4, nan};
    default: break;
  }
  if (!a.finite() || !b.finite()) return {};
  switch (code) {
    case Code::add: return spanning({a.low + b.low, a.high + b.high});
    case Code::subtract: return spanning({a.low - b.high, a.high - b.low});
    case Code::multiply: return spanning({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    case Code::square: return spanning({a.contains(0) ? 0 : a.low * a.low, a.low * a.low, a.high * a.high});
    case Code::divide:
      return b.contains(0) ? Range{} : spanning({a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high});
    case Code::hypot: return spanning({0, 2 * std::max({-a.low, a.high, -b.low, b.high})});
    case Code::cos:
    case Code::sin: return {-1.001, 1.001, false};
    default: return {};
  }
}

TermId Graph::apply(Code code, TermId a, TermId b, uint64_t immediate) {
  return add(
      {code, a, b, immediate, static_cast<Varies>(terms_[a].varies | (b == no_term ? never : terms_[b].varies))});
}

TermId Graph::add(const Term& term) {
  const auto [entry, added] = known_.try_emplace({term.code, term.a, term.b, term.immediate}, terms_.size());
  if (added) terms_.push_back(term);
  return entry->second;
}

}  // namespace orogen::formula
