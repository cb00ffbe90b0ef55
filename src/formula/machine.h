// The vector machine that evaluates formulas. Its accumulator is eight SIMD registers, so a chain of operations is
// fused: values pass from one instruction to the next without touching memory, and one dispatch serves up to 64
// vertices. Every lane is 64 bits, read as a float, an integer or a mask as the instruction says.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace orogen::formula {

inline constexpr int max_lanes = 8;
inline constexpr int block_size = 8 * max_lanes;  // The accumulator on the widest instruction set.
// The most that one run covers: the terms of its columns stay in the first-level cache.
inline constexpr int tile_columns = 512;
inline constexpr int tile_rows = 256;

// `a` is the accumulator and `b` the operand.
enum class Code : uint8_t {
  // With an operand. A `_reversed` code swaps a and b.
  load,
  add,
  subtract,
  subtract_reversed,
  multiply,
  divide,
  divide_reversed,
  min,
  min_reversed,
  max,
  max_reversed,
  less,
  greater,
  less_equal,
  greater_equal,
  equal,
  bit_and,
  bit_or,
  bit_xor,
  clear,
  clear_reversed,
  integer_add,
  integer_subtract,
  integer_less,
  integer_greater,
  integer_equal,
  // With an operand, and worth a call.
  power,
  fmod,
  hypot,
  atan2xy,
  noise,
  integer_multiply,
  integer_divide,
  integer_remainder,
  integer_power,
  shift_left,
  shift_right,
  shift_right_signed,
  // Without an operand, and worth a call.
  ln,
  exp,
  cos,
  sin,
  tan,
  acos,
  asin,
  atan,
  saturate_to_integer,
  large_to_float,
  // Without an operand.
  square,
  sqrt,
  floor,
  ceil,
  round,
  truncate,
  zero_nan,
  small_to_integer,
  small_to_float,
  shift_right_by,
  // Moving values in and out.
  store,
  read,
  write,
  tally,
  end,
  constant,  // Only in a Graph.
};

constexpr bool is_call(Code code) { return code >= Code::power && code <= Code::large_to_float; }

// The places in Run::inputs. A stage's sources follow.
enum Input : uint32_t { input_xn, input_yn, input_first_source };

struct Instruction {
  uint16_t selector = 0;  // See select_case.
  Code code = Code::end;
  uint32_t offset = 0;     // Of the operand in memory.
  uint32_t moving = 0;     // All ones if the operand moves along: an array with the column, a scalar with the row.
  uint32_t immediate = 0;  // A shift count, a seed or an Input.
};

// Calls share one case of the machine's switch.
constexpr uint16_t select_case(Code code, bool scalar_operand) {
  return static_cast<uint16_t>(static_cast<int>(is_call(code) ? Code::power : code) * 2 + (scalar_operand ? 1 : 0));
}

// Each column sums its own rows, so the order of additions is the same on every instruction set.
struct alignas(64) Tally {
  std::array<double, tile_columns> sums;
  std::array<double, max_lanes> lows;
  std::array<double, max_lanes> highs;
};

struct Run {
  double* memory = nullptr;  // Aligned to 64 bytes.
  size_t columns = 0;
  size_t rows = 1;
  size_t stride = 0;  // Between rows of the inputs and the output.
  const double* const* inputs = nullptr;
  double* output = nullptr;
  Tally* tally = nullptr;
};

void execute(const std::vector<Instruction>& program, const Run& run);

// For tests: the instruction sets that this processor has, and a way to use just one. 0 restores the best.
std::vector<int64_t> instruction_sets();
void use_instruction_set(int64_t set);

}  // namespace orogen::formula
