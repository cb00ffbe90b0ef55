// The machine's long operations, which work on a block in memory. machine_simd.cpp includes this file once for each
// instruction set, inside that set's namespace.
// NOLINTBEGIN(misc-definitions-in-headers)

#undef SLEEF_NAME
#ifndef OROGEN_SLEEF
// One number at a time, below.
#elif HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX3_DL
#define SLEEF_NAME(name, ulp) Sleef_cinz_##name##d8_##ulp##avx512fnofma
#elif HWY_TARGET == HWY_AVX2
#define SLEEF_NAME(name, ulp) Sleef_cinz_##name##d4_##ulp##avx
#elif HWY_TARGET == HWY_SSE4
#define SLEEF_NAME(name, ulp) Sleef_cinz_##name##d2_##ulp##sse4
#endif

#undef SLEEF_UNARY
#undef SLEEF_BINARY
#ifdef SLEEF_NAME
// sleef.h declares only the instruction sets that the whole file is compiled for, and for Clang with other types.
using Raw = decltype(V().raw);
#define SLEEF_UNARY(name, ulp)                                               \
  extern "C" Raw SLEEF_NAME(name, ulp)(Raw);                                 \
  void block_##name(double* a, size_t count) {                               \
    for (size_t i = 0; i < count; i += hn::Lanes(d))                         \
      hn::Store(V{SLEEF_NAME(name, ulp)(hn::Load(d, a + i).raw)}, d, a + i); \
  }
#define SLEEF_BINARY(name, ulp)                                                                            \
  extern "C" Raw SLEEF_NAME(name, ulp)(Raw, Raw);                                                          \
  void block_##name(const double* a, const double* b, double* result, size_t count) {                      \
    for (size_t i = 0; i < count; i += hn::Lanes(d)) {                                                     \
      hn::StoreU(V{SLEEF_NAME(name, ulp)(hn::Load(d, a + i).raw, hn::Load(d, b + i).raw)}, d, result + i); \
    }                                                                                                      \
  }
#else
#define SLEEF_UNARY(name, ulp)                                    \
  void block_##name(double* a, size_t count) {                    \
    for (size_t i = 0; i < count; ++i) a[i] = scalar::name(a[i]); \
  }
#define SLEEF_BINARY(name, ulp)                                                       \
  void block_##name(const double* a, const double* b, double* result, size_t count) { \
    for (size_t i = 0; i < count; ++i) result[i] = scalar::name(a[i], b[i]);          \
  }
#endif

SLEEF_UNARY(log, u10)
SLEEF_UNARY(exp, u10)
SLEEF_UNARY(cos, u35)
SLEEF_UNARY(sin, u35)
SLEEF_UNARY(tan, u10)
SLEEF_UNARY(acos, u10)
SLEEF_UNARY(asin, u10)
SLEEF_UNARY(atan, u35)
SLEEF_BINARY(atan2, u35)
SLEEF_BINARY(pow, u10)

#if HWY_TARGET == HWY_SCALAR
// Highway's own versions for this target mishandle the sign of zero.
HWY_INLINE V round_down(V a) { return hn::Set(d, std::floor(hn::GetLane(a))); }
HWY_INLINE V round_to_zero(V a) { return hn::Set(d, std::trunc(hn::GetLane(a))); }
#elif HWY_TARGET == HWY_EMU128
// So do these.
HWY_INLINE V round_down(V a) { return hn::CopySign(hn::Floor(a), a); }
HWY_INLINE V round_to_zero(V a) { return hn::CopySign(hn::Trunc(a), a); }
#else
HWY_INLINE V round_down(V a) { return hn::Floor(a); }
HWY_INLINE V round_to_zero(V a) { return hn::Trunc(a); }
#endif

#include "formula/noise_simd.h"

void block_power(double* a, const double* b, size_t count) {
  std::array<double, block_size> general;
  block_pow(a, b, general.data(), count);
  for (size_t i = 0; i < count; ++i) a[i] = is_small_exponent(b[i]) ? small_power(a[i], b[i]) : general[i];
}

void block_hypot(double* a, const double* b, size_t count) {
  for (size_t i = 0; i < count; i += hn::Lanes(d)) {
    const V x = hn::Load(d, a + i);
    const V y = hn::Load(d, b + i);
    const V square = hn::Add(hn::Mul(x, x), hn::Mul(y, y));
    if (hn::AllTrue(d, hn::And(hn::Gt(square, hn::Set(d, least_safe_square)),
                               hn::Lt(square, hn::Set(d, greatest_safe_square))))) {
      hn::Store(hn::Sqrt(square), d, a + i);
    } else {
      for (size_t k = i; k < i + hn::Lanes(d); ++k) a[k] = careful_hypot(a[k], b[k]);
    }
  }
}

template <int64_t (*Operation)(int64_t, int64_t)>
void block_integers(double* a, const double* b, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    a[i] = std::bit_cast<double>(Operation(std::bit_cast<int64_t>(a[i]), std::bit_cast<int64_t>(b[i])));
  }
}

// Replaces each a[i] with the result for a[i] and b[i].
HWY_NOINLINE void call(const Instruction& step, double* a, const double* b, size_t count) {
  switch (step.code) {
    case Code::power: return block_power(a, b, count);
    case Code::hypot: return block_hypot(a, b, count);
    case Code::atan2xy: return block_atan2(b, a, a, count);
    case Code::noise: return block_noise(a, b, count, step.immediate);
    case Code::integer_multiply: return block_integers<wrapping_multiply>(a, b, count);
    case Code::integer_divide: return block_integers<integer_quotient>(a, b, count);
    case Code::integer_remainder: return block_integers<integer_remainder>(a, b, count);
    case Code::integer_power: return block_integers<integer_power>(a, b, count);
    case Code::shift_left: return block_integers<shifted_left>(a, b, count);
    case Code::shift_right: return block_integers<shifted_right>(a, b, count);
    case Code::shift_right_signed: return block_integers<shifted_right_signed>(a, b, count);
    case Code::ln: return block_log(a, count);
    case Code::exp: return block_exp(a, count);
    case Code::cos: return block_cos(a, count);
    case Code::sin: return block_sin(a, count);
    case Code::tan: return block_tan(a, count);
    case Code::acos: return block_acos(a, count);
    case Code::asin: return block_asin(a, count);
    case Code::atan: return block_atan(a, count);
    case Code::fmod:
      for (size_t i = 0; i < count; ++i) a[i] = std::fmod(a[i], b[i]);
      return;
    case Code::saturate_to_integer:
      for (size_t i = 0; i < count; ++i) a[i] = std::bit_cast<double>(saturating_integer(a[i]));
      return;
    default:
      for (size_t i = 0; i < count; ++i) a[i] = static_cast<double>(std::bit_cast<int64_t>(a[i]));
  }
}

// NOLINTEND(misc-definitions-in-headers)
