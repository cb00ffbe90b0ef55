// A parsed, type-checked formula. Conversions are explicit, so each operation's arguments have the types it needs.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <variant>
#include <vector>

namespace orogen::formula {

using Number = std::variant<int64_t, double>;

enum class Op : uint8_t {
  // Leaves.
  literal,
  xx,
  yy,
  x,
  y,
  xn,
  yn,
  xt,
  yt,
  xtn,
  ytn,
  exact_xn,  // As floats, also between vertices.
  exact_yn,
  z,
  slope,
  depth,
  level,
  source,  // Only in a Stage: the values of another field, whose number is the node's literal.
  // Operators.
  to_float,
  to_integer,
  negate,
  bit_not,
  logical_not,
  add,
  subtract,
  multiply,
  divide,
  remainder,
  power,
  bit_or,
  bit_and,
  bit_xor,
  shift_left,
  shift_right,
  shift_right_signed,
  less,
  less_equal,
  greater_equal,
  greater,
  equal,
  not_equal,
  logical_or,
  logical_and,
  // Functions, which turn a NaN result into 0.
  select,
  abs,
  sign,
  sign0,
  min,
  max,
  clamp,
  sqrt,
  ln,
  logbase,
  cos,
  sin,
  tan,
  acos,
  asin,
  atan,
  atan2xy,
  clamp01,
  clampn11,
  lerp,
  invlerp,
  remap,
  repeat,
  smooth01,
  quadratic,
  floor,
  ceil,
  round,
  exp,
  hypot,
  noise,
  fbm,
  ridged,
  // Functions of the grid, which look at more than one vertex.
  blur,
  distance,
  flow,
  lake,
  mountains,
  erode,
};

constexpr bool is_function(Op op) { return op >= Op::select; }
constexpr bool is_grid_function(Op op) { return op >= Op::blur; }
constexpr bool is_ground_variable(Op op) { return op >= Op::z && op <= Op::level; }

inline constexpr std::size_t max_arguments = 5;

struct Node {
  Op op = Op::literal;
  bool integer = false;  // The result's type.
  uint8_t count = 0;
  std::array<int, max_arguments> arguments{};  // Earlier nodes.
  Number literal;
};

// Arguments come before their users, so one pass evaluates it and a long formula needs no recursion.
struct Expression {
  std::vector<Node> nodes;
  int root = 0;
  uint64_t seed = 0;
  int coarse_cells = 0;  // See FormulaOptions.
};

}  // namespace orogen::formula
