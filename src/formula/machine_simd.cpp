

#include <algorithm>
#include <bit>

#include "formula/arithmetic.h"
#include "formula/functions.h"
#include "formula/machine.h"
#include "formula/noise.h"

#define HWY_DISABLED_TARGETS HWY_SSSE3  // It cannot round floats, and few processors stop there.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "formula/machine_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace orogen::formula::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<double, max_lanes>;
using Integers = hn::RebindToSigned<Floats>;
using Unsigneds = hn::RebindToUnsigned<Floats>;
using V = hn::Vec<Floats>;
constexpr Floats d;

#include "formula/calls_simd.h"

HWY_INLINE hn::Vec<Integers> bits(V v) { return hn::BitCast(Integers(), v); }
HWY_INLINE V mask(hn::Mask<Floats> m) { return hn::VecFromMask(d, m); }
HWY_INLINE V integer_mask(hn::Mask<Integers> m) { return hn::BitCast(d, hn::VecFromMask(Integers(), m)); }

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4
// These instructions return their second argument for NaN and for equal zeros, just as the language wants.
HWY_INLINE V lesser(V a, V b) { return hn::Min(b, a); }
HWY_INLINE V greater(V a, V b) { return hn::Max(b, a); }
#else
HWY_INLINE V lesser(V a, V b) { return hn::IfThenElse(hn::Lt(b, a), b, a); }
HWY_INLINE V greater(V a, V b) { return hn::IfThenElse(hn::Lt(a, b), b, a); }
#endif

// For whole numbers below 2^51, which adding 1.5 * 2^52 leaves in a float's low bits.
#if HWY_ARCH_X86 && HWY_TARGET > HWY_AVX3
HWY_INLINE V small_to_integer(V a) {
  const V bias = hn::Set(d, 0x1.8p52);
  return hn::BitCast(d, hn::Sub(bits(hn::Add(a, bias)), bits(bias)));
}
HWY_INLINE V small_to_float(V a) {
  const V bias = hn::Set(d, 0x1.8p52);
  return hn::Sub(hn::BitCast(d, hn::Add(bits(a), bits(bias))), bias);
}
#else
HWY_INLINE V small_to_integer(V a) { return hn::BitCast(d, hn::ConvertTo(Integers(), a)); }
HWY_INLINE V small_to_float(V a) { return hn::ConvertTo(d, bits(a)); }
#endif

HWY_INLINE V round_away(V a) {
  return hn::CopySign(round_down(hn::Add(hn::Abs(a), hn::Set(d, 0x1.fffffffffffffp-2))), a);
}

// A ragged block repeats its last value, so that the spare lanes change no minimum or maximum.
HWY_NOINLINE void pad_block(const double* values, size_t count, double* block) {
  std::fill(std::copy_n(values, count, block), block + block_size, values[count - 1]);
}

// clang-format off
// Macros, because only separately named variables are sure to stay in registers across the switch.
#define WITH_REGISTER(index, ...) { [[maybe_unused]] const size_t k = (index) * lanes; V& a = a##index; __VA_ARGS__; }
#define EACH(...) \
  WITH_REGISTER(0, __VA_ARGS__) WITH_REGISTER(1, __VA_ARGS__) WITH_REGISTER(2, __VA_ARGS__) \
  WITH_REGISTER(3, __VA_ARGS__) WITH_REGISTER(4, __VA_ARGS__) WITH_REGISTER(5, __VA_ARGS__) \
  WITH_REGISTER(6, __VA_ARGS__) WITH_REGISTER(7, __VA_ARGS__)
#define ARRAY_OPERAND (memory + step->offset + (column & step->moving))
#define SCALAR_OPERAND (memory + step->offset + (row & step->moving))
#define UNARY(name, ...) case select_case(Code::name, false): EACH(a = __VA_ARGS__) break;
#define BINARY(name, ...) \
  case select_case(Code::name, false): { \
    const double* operand = ARRAY_OPERAND; \
    EACH(const V b = hn::Load(d, operand + k); a = __VA_ARGS__) break; \
  } \
  case select_case(Code::name, true): { \
    const V b = hn::Set(d, *SCALAR_OPERAND); \
    EACH(a = __VA_ARGS__) break; \
  }

// NOLINTNEXTLINE(readability-function-size): the accumulator lives in registers only within one function.
void execute_program(const Instruction* program, const Run& run) {
  const size_t lanes = hn::Lanes(d);
  const size_t width = 8 * lanes;
  double* const memory = run.memory;
  HWY_ALIGN double block[block_size];
  HWY_ALIGN double spread[block_size];
  V a0 = hn::Zero(d), a1 = a0, a2 = a0, a3 = a0, a4 = a0, a5 = a0, a6 = a0, a7 = a0;
  size_t row = 0;
  size_t column = 0;
  for (const Instruction* next = program;;) {
    const Instruction* step = next++;
    switch (step->selector) {
      BINARY(load, b)
      BINARY(add, hn::Add(a, b))
      BINARY(subtract, hn::Sub(a, b))
      BINARY(subtract_reversed, hn::Sub(b, a))
      BINARY(multiply, hn::Mul(a, b))
      BINARY(divide, hn::Div(a, b))
      BINARY(divide_reversed, hn::Div(b, a))
      BINARY(min, lesser(a, b))
      BINARY(min_reversed, lesser(b, a))
      BINARY(max, greater(a, b))
      BINARY(max_reversed, greater(b, a))
      BINARY(less, mask(hn::Lt(a, b)))
      BINARY(greater, mask(hn::Lt(b, a)))
      BINARY(less_equal, mask(hn::Le(a, b)))
      BINARY(greater_equal, mask(hn::Le(b, a)))
      BINARY(equal, mask(hn::Eq(a, b)))
      BINARY(bit_and, hn::And(a, b))
      BINARY(bit_or, hn::Or(a, b))
      BINARY(bit_xor, hn::Xor(a, b))
      BINARY(clear, hn::AndNot(b, a))
      BINARY(clear_reversed, hn::AndNot(a, b))
      BINARY(integer_add, hn::BitCast(d, hn::Add(bits(a), bits(b))))
      BINARY(integer_subtract, hn::BitCast(d, hn::Sub(bits(a), bits(b))))
      BINARY(integer_less, integer_mask(hn::Lt(bits(a), bits(b))))
      BINARY(integer_greater, integer_mask(hn::Lt(bits(b), bits(a))))
      BINARY(integer_equal, integer_mask(hn::Eq(bits(a), bits(b))))
      UNARY(square, hn::Mul(a, a))
      UNARY(sqrt, hn::Sqrt(a))
      UNARY(floor, round_down(a))
      UNARY(ceil, hn::Neg(round_down(hn::Neg(a))))
      UNARY(round, round_away(a))
      UNARY(truncate, hn::Add(round_to_zero(a), hn::Zero(d)))  // An integer has no negative zero.
      UNARY(zero_nan, hn::IfThenElseZero(hn::Eq(a, a), a))
      UNARY(small_to_integer, small_to_integer(a))
      UNARY(small_to_float, small_to_float(a))
      UNARY(shift_right_by, hn::BitCast(d, hn::ShiftRightSame(hn::BitCast(Unsigneds(), a), static_cast<int>(step->immediate))))
      case select_case(Code::power, false):
      case select_case(Code::power, true): {
        const bool scalar = step->selector == select_case(Code::power, true);
        EACH(hn::Store(a, d, block + k))
        if (scalar) std::fill_n(spread, width, *SCALAR_OPERAND);
        call(*step, block, scalar ? spread : ARRAY_OPERAND, width);
        EACH(a = hn::Load(d, block + k)) break;
      }
      case select_case(Code::store, false): {
        double* target = ARRAY_OPERAND;
        EACH(hn::Store(a, d, target + k)) break;
      }
      case select_case(Code::read, false): {
        const double* source = run.inputs[step->immediate] + row * run.stride + column;
        if (column + width > run.columns) {
          pad_block(source, run.columns - column, block);
          source = block;
        }
        EACH(a = hn::LoadU(d, source + k)) break;
      }
      case select_case(Code::write, false): {
        double* target = run.output + row * run.stride + column;
        if (column + width <= run.columns) {
          EACH(hn::StoreU(a, d, target + k)) goto next_block;
        }
        EACH(hn::Store(a, d, block + k))
        std::copy_n(block, run.columns - column, target);
        EACH(a = hn::Zero(d)) goto next_block;  // Nothing has to be saved across the call.
      }
      case select_case(Code::tally, false): {
        Tally& tally = *run.tally;
        double* sums = tally.sums.data() + column;
        EACH(hn::Store(hn::Add(a, hn::Load(d, sums + k)), d, sums + k))
        const V low = lesser(lesser(lesser(a0, a1), lesser(a2, a3)), lesser(lesser(a4, a5), lesser(a6, a7)));
        const V high = greater(greater(greater(a0, a1), greater(a2, a3)), greater(greater(a4, a5), greater(a6, a7)));
        hn::Store(lesser(low, hn::Load(d, tally.lows.data())), d, tally.lows.data());
        hn::Store(greater(high, hn::Load(d, tally.highs.data())), d, tally.highs.data());
        goto next_block;
      }
      default:
      next_block:
        next = program;
        column += width;
        if (column < run.columns) break;
        column = 0;
        if (++row == run.rows) return;
    }
  }
}
// clang-format on

}  // namespace orogen::formula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace orogen::formula {

HWY_EXPORT(execute_program);

void execute(const std::vector<Instruction>& program, const Run& run) {
  HWY_DYNAMIC_DISPATCH(execute_program)(program.data(), run);
}

std::vector<int64_t> instruction_sets() { return hwy::SupportedAndGeneratedTargets(); }
void use_instruction_set(int64_t set) { hwy::SetSupportedTargetsForTest(set); }

}  // namespace orogen::formula
#endif
